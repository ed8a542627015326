"""Lesson 12's visible checks."""

from blackjack_course.checks.shuffles import warm_ups  # noqa: F401
from blackjack_course.checks.shuffles.exercises import check

__all__ = ["check"]
