"""Lesson 05's visible checks."""

from blackjack_course.checks.game.exercises import check

__all__ = ["check"]
