"""Lesson 09's hidden tests."""

from blackjack_reference.optimal.hidden import grade

__all__ = ["grade"]
