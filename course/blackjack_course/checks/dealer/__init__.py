"""Lesson 03's visible checks."""

from blackjack_course.checks.dealer.exercises import check

__all__ = ["check"]
