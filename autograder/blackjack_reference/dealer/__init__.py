"""Lesson 03's hidden tests."""

from blackjack_reference.dealer.hidden import grade

__all__ = ["grade"]
