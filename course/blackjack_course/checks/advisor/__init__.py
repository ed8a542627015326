"""Lesson 01's visible checks."""

from blackjack_course.checks.advisor.exercises import check

__all__ = ["check"]
