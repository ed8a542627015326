"""The final project's casinos: their rules, the placard that states them, and one round of their game."""
