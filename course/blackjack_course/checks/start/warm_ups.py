"""Lesson 00's warm-ups."""

from blackjack_course.checks import Hint
from blackjack_course.checks.start.exercises import check

__all__ = ["check"]

check.warm_up_value(
    "chips_left",
    95,
    hints=[
        Hint("you lose three bets, not one.", lambda miss: miss.got == 115),
        Hint("the 25 chips are won, so add them.", lambda miss: miss.got in (45, 70)),
        Hint("start from 100, take away what you lose, and add what you win."),
    ],
)
check.warm_up_value(
    "lowest_total",
    14,
    hints=[
        Hint("`max` gives the largest. Its opposite is `min`.", lambda miss: miss.got == 20),
        Hint("write the function's name, and then the three totals in brackets, with commas between them."),
    ],
)
