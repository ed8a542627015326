"""Lesson 00's visible checks."""

from blackjack_course.checks.start.warm_ups import check

__all__ = ["check"]
