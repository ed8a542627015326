"""The secret: reference answers, hidden cases and sample solutions, a module per lesson."""

from blackjack_course.checks import Checker
from blackjack_reference.scoring import Grader

# For an instructor's own lesson, whose test cells bring all their groups.
grade = Grader(Checker())

__all__ = ["grade"]
