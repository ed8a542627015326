"""Lesson 08's visible checks."""

from blackjack_course.checks.splits import warm_ups  # noqa: F401
from blackjack_course.checks.splits.exercises import check
from blackjack_course.checks.splits.planted_bugs import scripted_round

__all__ = ["check", "scripted_round"]
