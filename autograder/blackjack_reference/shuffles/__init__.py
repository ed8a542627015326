"""Lesson 12's hidden tests."""

from blackjack_reference.shuffles.hidden import grade

__all__ = ["grade"]
