"""Lesson 04's visible checks."""

from blackjack_course.checks.dealer_table import warm_ups
from blackjack_course.checks.dealer_table.exercises import check

__all__ = ["check", "warm_ups"]
