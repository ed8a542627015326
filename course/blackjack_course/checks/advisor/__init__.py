"""Lesson 01's visible checks."""

from blackjack_course.checks.advisor.warm_ups import check

__all__ = ["check"]
