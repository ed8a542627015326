"""Lesson 02's visible checks."""

from blackjack_course.checks.hands.warm_ups import check

__all__ = ["check"]
