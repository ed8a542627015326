"""Lesson 06's visible checks."""

from blackjack_course.checks.strategies import warm_ups
from blackjack_course.checks.strategies.exercises import check

__all__ = ["check", "warm_ups"]
