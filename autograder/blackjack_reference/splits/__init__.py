"""Lesson 08's hidden tests."""

from blackjack_reference.splits.hidden import grade

__all__ = ["grade"]
