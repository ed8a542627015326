"""Visible checks for lesson 10."""

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.authoring.evidence import raised
from blackjack_course.checks.authoring.intervals import Interval
from blackjack_course.checks.betting.probes import (
    SHUFFLE,
    bankroll_path,
    running_after,
    system_calls,
    true_count_after,
)
from blackjack_course.checks.running.comparing import show

check = Checker(__package__)

ONE_CARD_COUNTS = {"2": 1, "6": 1, "7": 0, "9": 0, "10": -1, "J": -1, "Q": -1, "K": -1, "A": -1}
RANK_IS_TEXT = Hint(
    "ranks are text, and J, Q, K and A are not digits: card_value knows them all.",
    lambda miss: raised("for int()")(miss) or raised("not supported", "'str' and 'int'")(miss),
)


@check.exercise(
    "running_count",
    hints=[RANK_IS_TEXT, Hint("try lists of one card: a low one, a middle one, a ten and an ace.")],
)
def _running_count() -> list[Case]:
    counts = ONE_CARD_COUNTS | {"": 0, "3 4 5 8": 3, "K 5 A 10 8": -2, "5 5 5": 3}
    return [Case((cards.split(),), count) for cards, count in counts.items()]


def counter_in_words(decks: int, events: list[str]) -> str:
    return f"CardCounter({decks}), " + (f"after {show(events)}," if events else "when new,")


def running_case(decks: int, events: list[str], running: int) -> Case:
    return Case(
        (decks, events), running, probe=running_after, says=f"`running` of {counter_in_words(decks, events)}"
    )


def true_count_case(decks: int, events: list[str], true_count: float) -> Case:
    says = f"true_count() of {counter_in_words(decks, events)}"
    return Case((decks, events), true_count, probe=true_count_after, says=says)


@check.exercise(
    "CardCounter",
    hints=[
        RANK_IS_TEXT,
        Hint(
            "whatever a method needs must first be stored on `self`, under the same name.",
            raised("'CardCounter' object has no"),
        ),
        Hint(
            'running_count takes a list. Handed the bare text "10", it reads the cards "1" and "0".',
            raised("'1' is not a card"),
        ),
        Hint(
            "make a counter in a cell of your own, show it one card at a time, and print what it remembers."
        ),
    ],
)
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


@check.exercise(
    "martingale",
    hints=[Hint("choose by `last_result`, which is of three kinds, and build the bet from `last_bet`.")],
)
def _martingale() -> list[Case]:
    bets = {(1, 0): 1, (8, 0): 8, (8, 1): 1, (4, 1.5): 1, (4, 2): 1}
    bets |= {(1, -1): 2, (8, -1): 16, (3, -2): 6, (64, -1): 128}
    return [Case((*last, 0), bet) for last, bet in bets.items()] + [Case((2, -1, 3.5), 4)]


@check.exercise(
    "count_led",
    hints=[Hint("try each column of the table, a count beyond each end, and one between two columns.")],
)
def _count_led() -> list[Case]:
    bets = {-3.5: 1, 0: 1, 1: 1, 1.9: 1, 2: 2, 2.9: 2, 3: 4, 4.5: 6, 5: 8, 6.2: 10, 7: 12, 8: 12, 15.5: 12}
    return [Case((1, 0, count), bet) for count, bet in bets.items()] + [
        Case((8, -1, 3), 4),
        Case((8, 1, 0), 1),
    ]


def bankroll_case(
    wishes: list[float], bankroll: float, limit: float, rounds: list[tuple[float, float]], path: list[float]
) -> Case:
    """Rounds that should give this path. No two true counts in a row may be equal."""
    says = f"play_bankroll(system, {bankroll}, {limit}, {show(rounds)}), where the system asks for {show(wishes)},"
    return Case((wishes, bankroll, limit, rounds), path, probe=bankroll_path, says=says)


def system_calls_case(case: Case) -> Case:
    """What the system must be told in the `bankroll_case` of a player who is not ruined."""
    wishes, _, limit, rounds = case.args
    told, last = [], (1, 0)
    for wish, bankroll, (true_count, result) in zip(wishes, case.expected, rounds, strict=False):
        told.append((*last, true_count))
        last = min(wish, limit, bankroll), result
    return Case(
        case.args, told, probe=system_calls, says=f"In {case.says} a record of the system's arguments"
    )


@check.exercise(
    "play_bankroll",
    hints=[
        Hint("the path is a list, which starts as `[bankroll]`.", raised("has no attribute 'append'")),
        Hint(
            "`rounds` is a list of tuples, not a number. Loop over the list itself.",
            raised("'list' object cannot be"),
        ),
        Hint("play this case on paper by the five steps, and find the first bankroll on which you differ."),
    ],
)
def _play_bankroll() -> list[Case]:
    evenings = [
        bankroll_case([], 10, 5, [], [10]),
        bankroll_case([2], 10, 5, [(3, -1)], [10, 8]),
        bankroll_case([2, 3], 10, 5, [(0, 1.5), (1.5, -2)], [10, 13, 7]),
        bankroll_case([8, 9, 2], 20, 5, [(0, -1), (2, 1), (-1, 0)], [20, 15, 20, 20]),
        bankroll_case([2, 4, 1], 5, 50, [(0, -1), (1, 1), (3, 1)], [5, 3, 6, 7]),
        bankroll_case([8, 9], 3, 5, [(0, 1), (1, 1)], [3, 6, 11]),
        bankroll_case([2, 1, 1], 3, 50, [(0, -1), (1, -1), (2, 1)], [3, 1, 0]),
        bankroll_case([1, 1, 1], 1.5, 50, [(0, -1), (1, 1), (2, 1)], [1.5, 0.5]),
        bankroll_case([2, 1, 1], 3, 50, [(0, -2), (1, 1), (2, 1)], [3, -1]),
        bankroll_case([4, 1, 1], 2.5, 50, [(0, 1), (1, 1), (2, 1)], [2.5, 5, 6, 7]),
        bankroll_case([1, 1, 1], 0.5, 50, [(0, 1), (1, 1), (2, 1)], [0.5]),
    ]
    return [*evenings, *(system_calls_case(case) for case in evenings if case.expected[-1] >= 1)]


@check.exercise(
    "risk_of_ruin",
    hints=[
        Hint("a path is a list. Compare the last item of each one with 1.", raised("'list' and 'int'")),
        Hint("count the paths whose last bankroll is below 1, and divide by how many paths there are."),
    ],
)
def _risk_of_ruin() -> list[Case]:
    return [
        Case(([[2, 1, 0], [2, 3]],), 0.5),
        Case(([[5, 4, 3]],), 0),
        Case(([[2, 1], [2, 0]],), 0.5),
        Case(([[1.5, 0.5], [3, -1], [2, 0], [2, 1, 2]],), 0.75),
        Case(([[2, last] for last in (1, 1, 1, 0.5, 0, -2, 0, 4, 9, 3, 6)],), 4 / 11),
        Case(([[2, 0], [2, 4, 6], [2, 3, 2]],), 1 / 3),
    ]


@check.exercise(
    "extra_cost",
    hints=[Hint("check the cost, the combined error and the margin one at a time, on the example.")],
)
def _extra_cost() -> list[Case]:
    return [
        Case((0.01, 0.003, 0.03, 0.004), Interval(0.0102, 0.0298)),
        Case((0.005, 0.0012, 0.004, 0.0005), Interval(-0.003548, 0.001548)),
        Case((-0.003, 0.0006, 0.009, 0.0008), Interval(0.01004, 0.01396)),
    ]
