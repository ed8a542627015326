"""Lesson 00's hidden tests."""

from blackjack_reference.start.hidden import grade

__all__ = ["grade"]
