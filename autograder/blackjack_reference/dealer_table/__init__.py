"""Lesson 04's hidden tests."""

from blackjack_reference.dealer_table.hidden import grade

__all__ = ["grade"]
