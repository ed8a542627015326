"""Lesson 00's visible checks."""

from blackjack_course.checks.start.exercises import check

__all__ = ["check"]
