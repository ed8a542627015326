"""Lesson 07's warm-ups."""

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.noise.exercises import check

check.warm_up_value(
    "evening_edge", 0.3125, hints=[Hint("the edge is a fraction: the player's mean, with the opposite sign.")]
)
check.warm_up_value(
    "walk_deviation", 2.73861278753, hints=[Hint("the sample standard deviation needs ddof=1.")]
)
check.warm_up_value(
    "minutes_late",
    [4, -1, 11, 0],
    hints=[Hint("a train that took longer than planned gets a positive number.")],
)


@check.warm_up("as_losses", hints=[Hint("both signs change, and that swaps which end is the lower.")])
def _as_losses() -> list[Case]:
    return [Case((-5, 2), (-2, 5)), Case((1, 4), (-4, -1)), Case((-7, -3), (3, 7))]


@check.warm_up("tins_needed", hints=[Hint("part of a tin means one more whole tin: use `math.ceil`.")])
def _tins_needed() -> list[Case]:
    return [Case((2.5, 2), 4), Case((4, 8), 2), Case((3, 4), 3), Case((10, 9), 12)]


@check.warm_up("rehearse")
def _rehearse() -> list[Case]:
    win, loss = ["10", "10", "4", "8", "6", "K"], ["10", "10", "7", "9", "5", "5"]
    return [Case((win,), 1), Case((loss,), -1), left_unchanged("rehearse", win)]
