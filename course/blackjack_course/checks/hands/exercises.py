"""Visible checks for lesson 02."""

from collections.abc import Mapping
from typing import Any

from blackjack_course.checks import Case, Checker, Problem
from blackjack_course.checks.authoring.evidence import boolean_in_other_words
from blackjack_course.checks.hands import hints
from blackjack_course.checks.running.comparing import show
from blackjack_course.game.cards import RANKS, hand_state, hand_total

check = Checker(__package__)

# The lesson offers card_value. The rest of its module is what the exercises ask for.
ONLY_CARD_VALUE: dict[str, Any] = {"forbid": ["game.cards"], "allow": ["game.cards.card_value"]}

TOTALS = {
    "K 7": 17, "2 3": 5, "5 6": 11, "J Q": 20, "9": 9, "A": 11, "A 6": 17, "9 A": 20, "A K": 21, "10 A": 21,
    "A A": 12, "10 A A": 12, "A A 10": 12, "A 6 9": 16, "8 4 A": 13, "A 4 6": 21, "A A 9": 21, "K Q 2": 22,
    "A K Q": 21, "7 7 7": 21, "A A A 6": 19, "K Q 5 A": 26, "A A A A K": 14, "2 2 3 2 2 A": 12,
    "2 A A A A A A A": 19, "6 A": 17, "A A A A A A A A A A A": 21, "A A A A A A A A A A A A": 12,
}  # fmt: skip


def _cases(results: Mapping[str, Any]) -> list[Case]:
    return [Case((hand.split(),), result) for hand, result in results.items()]


@check.exercise("low_total", hints=hints.LOW_TOTAL, **ONLY_CARD_VALUE)
def _low_total() -> list[Case]:
    short = {"9": 9, "A": 1, "K 7": 17, "2 3": 5, "8 8": 16, "A 6": 7, "10 A": 11, "A A": 2}
    return _cases(short | {"A K 5": 16, "J Q 4": 24, "K Q 5 A": 26, "A 2 A 3 A 9 A A": 19})


@check.exercise("hand_total", hints=hints.HAND_TOTAL, **ONLY_CARD_VALUE)
def _hand_total() -> list[Case]:
    return _cases(TOTALS)


@check.exercise(
    "is_soft", hints=hints.IS_SOFT, near=boolean_in_other_words(soft=True, hard=False), **ONLY_CARD_VALUE
)
def _is_soft() -> list[Case]:
    soft = ["A", "A 6", "6 A", "9 A", "A K", "A A", "2 A 3", "A 4 6", "A A 9", "A A A 6", "2 2 2 3 A"]
    hard = ["9", "K 7", "2 3", "5 6", "A 6 9", "A 5 6", "10 A A", "A K Q", "7 7 7", "K Q 2", "K Q 5 A"]
    return _cases(dict.fromkeys(soft, True) | dict.fromkeys(hard, False))


@check.exercise("is_natural", hints=hints.IS_NATURAL, near=hints.natural_in_other_words, **ONLY_CARD_VALUE)
def _is_natural() -> list[Case]:
    naturals = ["A K", "K A", "A Q", "Q A", "A J", "J A", "A 10", "10 A"]
    others = ["A", "K", "K Q", "A 9", "A A", "5 6", "7 7 7", "A K Q", "A K 5", "A 4 6", "A A 9", "A 2 3 5"]
    return _cases(dict.fromkeys(naturals, True) | dict.fromkeys(others, False))


def _why_no_bug_shows(hand: list[str]) -> str:
    if "A" not in hand:
        return "without an ace the draft only adds up, and it adds up well."
    side = "has room to spare" if hand_state(hand) < 0 else "has no room to be 11"
    return (
        f"the ace here {side}, and the draft gets that right. Aim for the boundary between room and no room."
    )


def _exposing_problem(hand: list[str], size: int) -> Problem | None:
    returned = f"returned {show(hand)}"
    if len(hand) != size:
        return Problem(f"{returned}; it should hold {size} cards.", "each size needs a hand of its own.")
    if hand_state(hand) == -21:
        return None
    text = f"{returned}, for which draft_total gives {hand_total(hand)}, its true total: no bug shows."
    return Problem(text, _why_no_bug_shows(hand))


def exposes_the_draft(size: int) -> Case:
    def judge(hand: Any) -> Problem | None:
        not_ranks = f"returned {show(hand)}, which is not a list of ranks."
        if not isinstance(hand, list | tuple):
            return Problem(not_ranks, "return the hand itself, as a list in square brackets.")
        if all(rank in RANKS for rank in hand):
            return _exposing_problem(list(hand), size)
        if len(hand) < size and any(first + second in hand for first in RANKS for second in RANKS):
            return Problem(not_ranks, "a comma is missing, so Python has joined two ranks into one text.")
        meant = [str(rank).upper() for rank in hand]
        near = set(meant) <= set(RANKS) and not _exposing_problem(meant, size)
        return Problem(not_ranks, 'a rank is text: "2" to "10", "J", "Q", "K" or "A".', near=near)

    return Case((size,), judge)


@check.exercise("exposing_hand")
def _exposing_hand() -> list[Case]:
    return [exposes_the_draft(size) for size in range(2, 6)]


@check.exercise("mended_total", hints=hints.HAND_TOTAL, **ONLY_CARD_VALUE)
def _mended_total() -> list[Case]:
    return _cases(TOTALS)
