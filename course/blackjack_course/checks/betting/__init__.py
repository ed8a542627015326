"""Lesson 10's visible checks."""

from blackjack_course.checks.betting import warm_ups  # noqa: F401
from blackjack_course.checks.betting.exercises import check

__all__ = ["check"]
