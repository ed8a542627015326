"""Lesson 02's visible checks."""

from blackjack_course.checks.hands.exercises import check

__all__ = ["check"]
