"""The simulator's compiled loops and the tables that drive them. Nothing here is public."""
