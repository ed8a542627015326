"""Lesson 05's visible checks."""

from blackjack_course.checks.game import warm_ups
from blackjack_course.checks.game.exercises import check

__all__ = ["check", "warm_ups"]
