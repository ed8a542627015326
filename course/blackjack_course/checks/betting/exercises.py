"""Visible checks and hints for lesson 10."""

import math
from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.betting.probes import SHUFFLE, counted, played_out
from blackjack_course.checks.core.comparing import same, show

check = Checker()


@check.exercise(
    "running_count",
    hints=[
        Hint(
            "ranks are text, and J, Q, K and A are no digits: card_value knows them all.",
            lambda miss: "ValueError" in miss.error,
        ),
        Hint("with no cards seen, the count is 0.", lambda miss: not miss.args[0]),
        Hint(
            "low cards count +1: once they have gone, the shoe is better for the player.",
            lambda miss: miss.got == -miss.expected,
        ),
        Hint(
            "every ten-value card counts -1, and so does the ace.",
            lambda miss: miss.args[0] in (["10"], ["J"], ["Q"], ["K"], ["A"]),
        ),
        Hint(
            "2 to 6 count +1, and 7, 8 and 9 count nothing. Mind the boundaries.",
            lambda miss: len(miss.args[0]) == 1,
        ),
        Hint("add up every card, and return only after the loop."),
    ],
)
def _running_count() -> list[Case]:
    counts = {"": 0, "2": 1, "6": 1, "7": 0, "9": 0, "10": -1, "J": -1, "Q": -1, "K": -1, "A": -1}
    counts |= {"3 4 5 8": 3, "K 5 A 10 8": -2, "5 5 5": 3}
    return [Case((cards.split(),), count) for cards, count in counts.items()]


def counter_case(decks: int, events: list[str], running: int, true_count: float) -> Case:
    """A counter that is shown these cards and shuffles."""

    def judge(got: list[Any]) -> Problem | None:
        if not same(got[0], running):
            hint = "each card changes this counter's own `self.running`, which starts at 0."
            if SHUFFLE in events:
                hint = "a shuffle puts every card back, so the running count starts again."
            return Problem(f"has running = {show(got[0])}; it should be {running}.", hint)
        if not same(got[1], true_count):
            hint = "divide by the decks still unseen: count every card off, and do not round cards left / 52."
            if SHUFFLE in events:
                hint = "after a shuffle the shoe is full again, so the number of cards left starts again too."
            return Problem(f"gives true_count() = {show(got[1])}; it should be {show(true_count)}.", hint)
        return None

    says = f"CardCounter({decks}), " + (f"after {show(events)}," if events else "when new,")
    return Case((decks, events), judge, probe=counted, says=says)


@check.exercise(
    "CardCounter",
    hints=[
        Hint(
            "whatever a method needs must first be stored on `self` in __init__, under the same name.",
            lambda miss: "AttributeError" in miss.error,
        ),
        Hint(
            'running_count takes a list. Handed the bare text "10", it reads the cards "1" and "0".',
            lambda miss: "is not a card" in miss.error,
        ),
    ],
)
def _card_counter() -> list[Case]:
    return [
        counter_case(6, [], 0, 0),
        counter_case(1, ["5"], 1, 52 / 51),
        counter_case(2, ["K", "8"], -1, -52 / 102),
        counter_case(6, ["4", "5", "8", "3"], 3, 3 * 52 / 308),
        counter_case(1, ["5", "4", "3", "8", SHUFFLE], 0, 0),
        counter_case(2, ["5", "4", "3", "8", SHUFFLE, "K"], -1, -52 / 103),
        counter_case(1, ["2", "6", "7", "9", "10", "J", "Q", "A"], -2, -2 * 52 / 44),
    ]


@check.exercise(
    "martingale",
    hints=[
        Hint("a tie is neither a win nor a loss: the bet stays as it was.", lambda miss: miss.args[1] == 0),
        Hint("any result above 0 is a win, and sends the bet back to 1.", lambda miss: miss.args[1] > 0),
        Hint("any result below 0 is one loss, and doubles the last bet. A lost double is -2."),
    ],
)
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


@check.exercise(
    "count_led",
    hints=[
        Hint("however bad the count, the bet is at least 1.", lambda miss: miss.got < 1),
        Hint("the bet never goes above 12.", lambda miss: miss.got > 12),
        Hint(
            "round the true count down first: 2.9 is still 2. `round` goes to the nearest whole number.",
            lambda miss: miss.args[2] % 1,
        ),
        Hint("from a true count of 2, the bet goes up in steps of 2. The last bet and result play no part."),
    ],
)
def _count_led() -> list[Case]:
    bets = {-3.5: 1, 0: 1, 1: 1, 1.9: 1, 2: 2, 2.9: 2, 3: 4, 4.5: 6, 5: 8, 6.2: 10, 7: 12, 8: 12, 15.5: 12}
    return [Case((1, 0, count), bet) for count, bet in bets.items()] + [
        Case((8, -1, 3), 4),
        Case((8, 1, 0), 1),
    ]


def evening(
    wishes: list[float], bankroll: float, limit: float, rounds: list[tuple[float, float]], path: list[float]
) -> Case:
    """Rounds that should give this path. No two true counts in a row may be equal, and only the last round a tie."""

    def judge(got: dict[str, Any]) -> Problem | None:
        if not same(got["path"], path):
            hint = _wrong_path(got["path"], path, wishes, limit)
            return Problem(f"returned {show(got['path'])}; it should be {show(path)}.", hint)
        last: tuple[float, float] = (1, 0)
        for (true_count, result), before, after, told in zip(
            rounds, path, path[1:], got["told"], strict=False
        ):
            if not same(told, (*last, true_count)):
                hint = "tell the system the bet really placed last time, that round's result, and this round's count."
                return Problem(
                    f"called system{show(told)}; it should be system{show((*last, true_count))}.", hint
                )
            bet = (after - before) / result if result else last[0]
            last = (int(bet) if bet % 1 == 0 else bet, result)
        return None

    says = f"play_bankroll(system, {bankroll}, {limit}, {show(rounds)}), where the system asks for {show(wishes)},"
    return Case((wishes, bankroll, limit, rounds), judge, probe=played_out, says=says)


def _wrong_path(got: Any, path: list[float], wishes: list[float], limit: float) -> str:
    if got is None or isinstance(got, int | float):
        return "return the whole list of bankrolls, after the loop."
    if len(got) == 0 or not same(got[0], path[0]):
        return "the path begins with the starting bankroll, before any round."
    agreed = next((index for index, pair in enumerate(zip(got, path, strict=False)) if not same(*pair)), None)
    if agreed is None:
        return (
            "play stops when the rounds run out, or as soon as the bankroll is below 1, and at no other time."
        )
    if wishes[agreed - 1] > min(limit, path[agreed - 1]):
        return "a bet is cut down to the table limit, and also to the money that is left."
    return "a result is in bets, so the bankroll changes by the bet times the result."


@check.exercise("play_bankroll")
def _play_bankroll() -> list[Case]:
    return [
        evening([], 10, 5, [], [10]),
        evening([1], 10, 5, [(0, -1)], [10, 9]),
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


def _ruins_only_ones(miss: Miss) -> bool:
    return all(any(path[-1] == 1 for path in other.args[0]) for other in miss.everything)


@check.exercise(
    "risk_of_ruin",
    hints=[
        Hint(
            "return a fraction of the paths, from 0 to 1: not a count, nor a percentage.",
            lambda miss: miss.got > 1,
        ),
        Hint(
            "with exactly 1 left a player can still bet.",
            lambda miss: miss.got > miss.expected and _ruins_only_ones(miss),
        ),
        Hint("ruin is a last bankroll below 1. It need not be exactly 0, and merely being down is not ruin."),
    ],
)
def _risk_of_ruin() -> list[Case]:
    return [
        Case(([[2, 1, 0], [2, 3]],), 0.5),
        Case(([[5, 4, 3]],), 0),
        Case(([[2, 1], [2, 0]],), 0.5),
        Case(([[1.5, 0.5], [3, -1], [2, 0], [2, 1, 2]],), 0.75),
        Case(([[2, 0], [2, 4, 6], [2, 3, 2]],), 1 / 3),
    ]


def _half_width(interval: Any) -> float:
    return (interval[1] - interval[0]) / 2


@check.exercise(
    "extra_cost",
    hints=[
        Hint(
            "the cost is the changed edge minus the usual one, so that a worse game costs more than 0.",
            lambda miss: not same(sum(miss.got), sum(miss.expected)),
        ),
        Hint("return the low end first.", lambda miss: miss.got[0] > miss.got[1]),
        Hint(
            "a 95% interval reaches 1.96 standard errors each way.",
            lambda miss: any(
                math.isclose(_half_width(miss.got) / _half_width(miss.expected), z / 1.96) for z in (1, 2)
            ),
        ),
        Hint("standard errors do not simply add: square them, add, and take the square root."),
    ],
)
def _extra_cost() -> list[Case]:
    return [
        Case((0.01, 0.003, 0.03, 0.004), (0.0102, 0.0298)),
        Case((0.005, 0.0012, 0.004, 0.0005), (-0.003548, 0.001548)),
        Case((-0.003, 0.0006, 0.009, 0.0008), (0.01004, 0.01396)),
    ]
