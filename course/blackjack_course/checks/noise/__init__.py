"""Lesson 07's visible checks."""

from blackjack_course.checks.noise import warm_ups  # noqa: F401
from blackjack_course.checks.noise.exercises import check

__all__ = ["check"]
