"""Lesson 05's hidden tests."""

from blackjack_reference.game.hidden import grade

__all__ = ["grade"]
