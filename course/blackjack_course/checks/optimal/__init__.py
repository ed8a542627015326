"""Lesson 09's visible checks."""

from blackjack_course.checks.optimal import warm_ups  # noqa: F401
from blackjack_course.checks.optimal.exercises import check

__all__ = ["check"]
