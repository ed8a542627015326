"""Lesson 10's hidden tests."""

from blackjack_reference.betting.hidden import grade

__all__ = ["grade"]
