"""Visible checks for lesson 10."""

from collections.abc import Sequence

from blackjack_course.checks import Case, Checker
from blackjack_course.checks.authoring.intervals import Interval
from blackjack_course.checks.authoring.known_results import (
    Forgiving,
    either,
    every_miss,
    rounded,
    slipped,
    times,
)
from blackjack_course.checks.betting import counting_hints, hints
from blackjack_course.checks.betting.bankroll_paths import evening
from blackjack_course.checks.betting.probes import SHUFFLE, running_after, true_count_after
from blackjack_course.checks.running.comparing import show

check = Checker(__package__)

ONE_CARD_COUNTS = {"2": 1, "6": 1, "7": 0, "9": 0, "10": -1, "J": -1, "Q": -1, "K": -1, "A": -1}


@check.exercise("running_count", hints=counting_hints.RUNNING_COUNT, near=times(-1))
def _running_count() -> list[Case]:
    counts = ONE_CARD_COUNTS | {"": 0, "3 4 5 8": 3, "K 5 A 10 8": -2, "5 5 5": 3}
    return [Case((cards.split(),), count) for cards, count in counts.items()]


def _counter(decks: int, events: list[str]) -> str:
    return f"CardCounter({decks}), " + (f"after {show(events)}," if events else "when new,")


def running_case(decks: int, events: list[str], running: int) -> Case:
    return Case((decks, events), running, probe=running_after, says=f"`running` of {_counter(decks, events)}")


def true_count_case(decks: int, events: list[str], true_count: float, slips: Sequence[float] = ()) -> Case:
    says = f"true_count() of {_counter(decks, events)}"
    return Forgiving((decks, events), true_count, probe=true_count_after, says=says, slips=slips)


@check.exercise("CardCounter", hints=counting_hints.CARD_COUNTER, near=either(rounded, times(-1), slipped))
def _card_counter() -> list[Case]:
    counters = [
        (6, [], 0, 0),
        (1, ["5"], 1, 52 / 51),
        (2, ["K", "8"], -1, -52 / 102),
        (6, ["4", "5", "8", "3"], 3, 3 * 52 / 308),
        (1, ["5", "4", "3", "8", SHUFFLE], 0, 0),
        (2, ["5", "4", "3", "8", SHUFFLE, "K"], -1, -52 / 103),
    ]
    return [
        *(running_case(1, [rank], count) for rank, count in ONE_CARD_COUNTS.items()),
        *(running_case(decks, events, running) for decks, events, running, _ in counters),
        *(true_count_case(decks, events, true_count) for decks, events, _, true_count in counters),
    ]


@check.exercise("martingale", hints=hints.MARTINGALE, near=every_miss(slipped))
def _martingale() -> list[Case]:
    bets = {
        (1, 0): 1,
        (1, -1): 2,
        (8, -1): 16,
        (3, -2): 6,
        (8, 1): 1,
        (4, 1.5): 1,
        (4, 2): 1,
        (8, 0): 8,
        (64, -1): 128,
    }
    return [Case((*last, 0), bet) for last, bet in bets.items()] + [Case((2, -1, 3.5), 4)]


@check.exercise("count_led", hints=counting_hints.COUNT_LED, near=slipped)
def _count_led() -> list[Case]:
    bets = {-3.5: 1, 0: 1, 1: 1, 1.9: 1, 2: 2, 2.9: 2, 3: 4, 4.5: 6, 5: 8, 6.2: 10, 7: 12, 8: 12, 15.5: 12}
    return [Case((1, 0, count), bet) for count, bet in bets.items()] + [
        Case((8, -1, 3), 4),
        Case((8, 1, 0), 1),
    ]


@check.exercise("play_bankroll", hints=hints.PLAY_BANKROLL)
def _play_bankroll() -> list[Case]:
    return [
        evening([], 10, 5, [], [10]),
        evening([2], 10, 5, [(3, -1)], [10, 8]),
        evening([2, 3], 10, 5, [(0, 1.5), (1.5, -2)], [10, 13, 7]),
        evening([8, 9, 2], 20, 5, [(0, -1), (2, 1), (-1, 0)], [20, 15, 20, 20]),
        evening([2, 4, 1], 5, 50, [(0, -1), (1, 1), (3, 1)], [5, 3, 6, 7]),
        evening([8, 9], 3, 5, [(0, 1), (1, 1)], [3, 6, 11]),
        evening([2, 1, 1], 3, 50, [(0, -1), (1, -1), (2, 1)], [3, 1, 0]),
        evening([1, 1, 1], 1.5, 50, [(0, -1), (1, 1), (2, 1)], [1.5, 0.5]),
        evening([2, 1, 1], 3, 50, [(0, -2), (1, 1), (2, 1)], [3, -1]),
        evening([4, 1, 1], 2.5, 50, [(0, 1), (1, 1), (2, 1)], [2.5, 5, 6, 7]),
        evening([1, 1, 1], 0.5, 50, [(0, 1), (1, 1), (2, 1)], [0.5]),
    ]


@check.exercise("risk_of_ruin", hints=hints.RISK_OF_RUIN, near=either(rounded, times(100), slipped))
def _risk_of_ruin() -> list[Case]:
    return [
        Case(([[2, 1, 0], [2, 3]],), 0.5),
        Case(([[5, 4, 3]],), 0),
        Case(([[2, 1], [2, 0]],), 0.5),
        Case(([[1.5, 0.5], [3, -1], [2, 0], [2, 1, 2]],), 0.75),
        Case(([[2, last] for last in (1, 1, 1, 0.5, 0, -2, 0, 4, 9, 3, 6)],), 4 / 11),
        Case(([[2, 0], [2, 4, 6], [2, 3, 2]],), 1 / 3),
    ]


@check.exercise("extra_cost", hints=hints.EXTRA_COST)
def _extra_cost() -> list[Case]:
    return [
        Case((0.01, 0.003, 0.03, 0.004), Interval(0.0102, 0.0298)),
        Case((0.005, 0.0012, 0.004, 0.0005), Interval(-0.003548, 0.001548)),
        Case((-0.003, 0.0006, 0.009, 0.0008), Interval(0.01004, 0.01396)),
    ]
