"""The project's visible checks."""

from blackjack_course.checks.project.warm_ups import check

__all__ = ["check"]
