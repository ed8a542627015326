"""Lesson 00's warm-ups."""

from blackjack_course.checks import Hint
from blackjack_course.checks.start.exercises import check

__all__ = ["check"]

check.warm_up_value(
    "chips_left", 95, hints=[Hint("start from 100, take away all three lost bets, and add what you win.")]
)
check.warm_up_value(
    "lowest_total",
    14,
    hints=[Hint("`max` gives the largest of the values in its brackets. Its opposite is `min`.")],
)
