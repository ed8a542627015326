"""The visible checks, a module per lesson, and the words that checks and hidden tests are written in."""

from blackjack_course.checks.authoring.checker import Checker
from blackjack_course.checks.running.cases import Case, Group, Hint, Miss, Problem

__all__ = ["Case", "Checker", "Group", "Hint", "Miss", "Problem"]
