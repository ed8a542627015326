"""Lesson 10's warm-ups."""

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.betting.exercises import check
from blackjack_course.checks.betting.probes import left_after


@check.warm_up(
    "timid_bet", hints=[Hint("a lost double is -2, which is a loss too, and a tie is not a loss.")]
)
def _timid_bet() -> list[Case]:
    return [Case((2, result, 0), bet) for result, bet in {-1: 1, -2: 1, 0: 3, 1: 3, 1.5: 3}.items()]


@check.warm_up(
    "bus_log",
    hints=[Hint("start with the empty bus. Use `min` so that nobody stands, and `break` when it is full.")],
)
def _bus_log() -> list[Case]:
    return [
        Case((10, [4, 9, 2]), [0, 4, 10]),
        Case((20, [3, 0, 5]), [0, 3, 3, 8]),
        Case((5, [5, 1, 1]), [0, 5]),
    ]


@check.warm_up(
    "daily_changes",
    hints=[Hint("set the last depth above the loop, and update it only after you have used it.")],
)
def _daily_changes() -> list[Case]:
    return [Case(([3, 8, 6],), [3, 5, -2]), Case(([4],), [4]), Case(([0, 2, 2, 0],), [0, 2, 0, -2])]


check.warm_up_value(
    "practice_count", -1.2, hints=[Hint("divide by the unseen decks, with brackets around cards / 52.")]
)


@check.warm_up("Flask")
def _flask() -> list[Case]:
    return [
        Case((10, []), 10, probe=left_after, says="`left` of a new Flask(10)"),
        Case((10, [3, 4]), 3, probe=left_after, says="`left` of Flask(10), after pour(3) and pour(4),"),
        Case((8, [3, None]), 8, probe=left_after, says="`left` of Flask(8), after pour(3) and refill(),"),
    ]


@check.warm_up(
    "parking_fee", hints=[Hint("round the hours down first, then multiply, and last keep the fee within 15.")]
)
def _parking_fee() -> list[Case]:
    return [Case((hours,), fee) for hours, fee in {0.5: 0, 1: 3, 2.9: 6, 5: 15, 9: 15}.items()]


check.warm_up_value(
    "journey_error", 1.3, hints=[Hint("square each error, add the squares, and take the square root.")]
)
