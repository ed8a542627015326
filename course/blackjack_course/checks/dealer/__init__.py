"""Lesson 03's visible checks."""

from blackjack_course.checks.dealer.warm_ups import check

__all__ = ["check"]
