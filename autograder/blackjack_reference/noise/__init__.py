"""Lesson 07's hidden tests."""

from blackjack_reference.noise.hidden import grade

__all__ = ["grade"]
