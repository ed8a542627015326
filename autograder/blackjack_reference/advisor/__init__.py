"""Lesson 01's hidden tests."""

from blackjack_reference.advisor.hidden import grade

__all__ = ["grade"]
