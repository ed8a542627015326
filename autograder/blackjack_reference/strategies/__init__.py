"""Lesson 06's hidden tests."""

from blackjack_reference.strategies.hidden import grade

__all__ = ["grade"]
