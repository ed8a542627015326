"""Lesson 07's warm-ups."""

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.authoring.known_results import every_miss, times
from blackjack_course.checks.noise.exercises import check
from blackjack_course.checks.noise.probes import shoe_afterwards
from blackjack_course.checks.running.comparing import same

check.warm_up_value(
    "evening_edge",
    0.3125,
    hints=[
        Hint("that is the player's mean. The house's has the opposite sign.", times(-1)),
        Hint("that is a percentage. Give the fraction.", times(100)),
    ],
)
check.warm_up_value(
    "walk_deviation",
    2.73861278753,
    hints=[Hint('ask NumPy for "one less" with ddof=1.', lambda miss: same(miss.got, 2.44948974278))],
)
check.warm_up_value(
    "minutes_late",
    [4, -1, 11, 0],
    hints=[Hint("a late train took longer than planned, so subtract the other way.", times(-1))],
)


@check.warm_up(
    "as_losses",
    hints=[
        Hint(
            "the signs are right, but now the first number is the higher one.",
            every_miss(lambda miss: same(miss.got[::-1], miss.expected)),
        )
    ],
)
def _as_losses() -> list[Case]:
    return [Case((-5, 2), (-2, 5)), Case((1, 4), (-4, -1)), Case((-7, -3), (3, 7))]


@check.warm_up(
    "tins_needed",
    hints=[
        Hint(
            "part of a tin means one more whole tin: round up with `math.ceil`.",
            every_miss(lambda miss: 0 < miss.expected - miss.got <= 1),
        ),
    ],
)
def _tins_needed() -> list[Case]:
    return [Case((2.5, 2), 4), Case((4, 8), 2), Case((3, 4), 3), Case((10, 9), 12)]


@check.warm_up("rehearse")
def _rehearse() -> list[Case]:
    win, loss = ["10", "10", "4", "8", "6", "K"], ["10", "10", "7", "9", "5", "5"]
    return [
        Case((win,), 1),
        Case((loss,), -1),
        Case(
            (win,),
            win,
            probe=shoe_afterwards,
            says="Afterwards, a look at the shoe",
            hint="`play_shoe` takes cards out of the list that it is given. Is that list a copy?",
        ),
    ]
