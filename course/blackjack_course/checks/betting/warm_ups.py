"""Lesson 10's warm-ups."""

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.authoring.known_results import every_miss, times
from blackjack_course.checks.betting.exercises import check
from blackjack_course.checks.betting.probes import left_after
from blackjack_course.checks.running.comparing import same


@check.warm_up(
    "timid_bet",
    hints=[
        Hint("a lost double is -2, and that is a loss too.", every_miss(lambda miss: miss.args[1] == -2)),
        Hint("a tie is not a loss.", every_miss(lambda miss: miss.args[1] == 0)),
    ],
)
def _timid_bet() -> list[Case]:
    return [Case((2, result, 0), bet) for result, bet in {-1: 1, -2: 1, 0: 3, 1: 3, 1.5: 3}.items()]


@check.warm_up(
    "bus_log",
    hints=[
        Hint(
            "the list starts with the empty bus.", every_miss(lambda miss: same(miss.got, miss.expected[1:]))
        ),
        Hint("nobody may stand: use `min`.", lambda miss: max(miss.got) > miss.args[0]),
        Hint("a full bus makes no more stops: use `break`.", lambda miss: miss.got.count(miss.args[0]) > 1),
    ],
)
def _bus_log() -> list[Case]:
    return [
        Case((10, [4, 9, 2]), [0, 4, 10]),
        Case((20, [3, 0, 5]), [0, 3, 3, 8]),
        Case((5, [5, 1, 1]), [0, 5]),
    ]


@check.warm_up(
    "daily_changes",
    hints=[
        Hint(
            "the last depth is always 0. Set it above the loop, and update it inside.",
            every_miss(lambda miss: same(miss.got, miss.args[0])),
        ),
        Hint(
            "update the last depth only after you have used it.",
            every_miss(lambda miss: set(miss.got) == {0}),
        ),
    ],
)
def _daily_changes() -> list[Case]:
    return [Case(([3, 8, 6],), [3, 5, -2]), Case(([4],), [4]), Case(([0, 2, 2, 0],), [0, 2, 0, -2])]


check.warm_up_value(
    "practice_count",
    -1.2,
    hints=[
        Hint("without brackets, the result is divided by 52 once more.", times(1 / 52**2)),
        Hint("that is the count for each card. Divide by the number of decks.", times(1 / 52)),
    ],
)


@check.warm_up("Flask")
def _flask() -> list[Case]:
    return [
        Case((10, []), 10, probe=left_after, says="`left` of a new Flask(10)"),
        Case((10, [3, 4]), 3, probe=left_after, says="`left` of Flask(10), after pour(3) and pour(4),"),
        Case((8, [3, None]), 8, probe=left_after, says="`left` of Flask(8), after pour(3) and refill(),"),
    ]


@check.warm_up(
    "parking_fee",
    hints=[
        Hint("the fee is never more than 15.", every_miss(lambda miss: miss.got > 15)),
        Hint("round the hours down first, and then multiply.", every_miss(lambda miss: miss.args[0] % 1)),
    ],
)
def _parking_fee() -> list[Case]:
    return [Case((hours,), fee) for hours, fee in {0.5: 0, 1: 3, 2.9: 6, 5: 15, 9: 15}.items()]


check.warm_up_value(
    "journey_error",
    1.3,
    hints=[
        Hint("errors do not simply add: square each one first.", lambda miss: same(miss.got, 1.7)),
        Hint("now take the square root.", lambda miss: same(miss.got, 1.69)),
    ],
)
