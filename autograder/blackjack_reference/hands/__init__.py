"""Lesson 02's hidden tests."""

from blackjack_reference.hands.hidden import grade

__all__ = ["grade"]
