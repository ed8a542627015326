"""Visible checks for lesson 02."""

from collections.abc import Mapping
from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Problem
from blackjack_course.checks.authoring.arguments import last_afterwards
from blackjack_course.checks.authoring.evidence import raised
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


def _keeps_its_cards(hand: list[str]) -> Case:
    def judge(after: list[str]) -> Problem | None:
        hint = (
            "the function that calls this one still needs the hand. Read the cards, and do not change them."
        )
        # Their order does not matter to any exercise.
        is_whole = sorted(after, key=str) == sorted(hand)
        return None if is_whole else Problem(f"changed its list to {show(after)}.", hint)

    return Case((hand,), judge, probe=last_afterwards)


# Later exercises call the two totals, and then look at the hand again.
KEEPS_ITS_CARDS = [_keeps_its_cards(hand.split()) for hand in ("A 6", "K A 5 A")]
ADDING_UP = [
    Hint("not every rank spells a number. card_value gives each one's value.", raised("ValueError", "int()")),
    Hint("card_value takes one rank at a time: not a whole list, and not an index.", raised("is not a card")),
    Hint(
        "a `for` loop over the cards gives you each rank itself, and not its index.", raised("list indices")
    ),
]
TOTAL = [
    *ADDING_UP,
    Hint("count every card first, with aces as 1. Only then decide whether one ace can be 11."),
]


@check.exercise(
    "low_total",
    hints=[*ADDING_UP, Hint("every card adds its value once, and an ace adds 1.")],
    **ONLY_CARD_VALUE,
)
def _low_total() -> list[Case]:
    short = {"9": 9, "A": 1, "K 7": 17, "2 3": 5, "8 8": 16, "A 6": 7, "10 A": 11, "A A": 2}
    return _cases(short | {"A K 5": 16, "J Q 4": 24, "K Q 5 A": 26, "A 2 A 3 A 9 A A": 19}) + KEEPS_ITS_CARDS


@check.exercise("hand_total", hints=TOTAL, **ONLY_CARD_VALUE)
def _hand_total() -> list[Case]:
    return _cases(TOTALS) + KEEPS_ITS_CARDS


@check.exercise(
    "is_soft",
    hints=[
        Hint(
            "a soft hand holds an ace, and its low total leaves room for 10 more. Try each half on this hand."
        )
    ],
    **ONLY_CARD_VALUE,
)
def _is_soft() -> list[Case]:
    soft = ["A", "A 6", "6 A", "9 A", "A K", "A A", "2 A 3", "A 4 6", "A A 9", "A A A 6", "2 2 2 3 A"]
    hard = ["9", "K 7", "2 3", "5 6", "A 6 9", "A 5 6", "10 A A", "A K Q", "7 7 7", "K Q 2", "K Q 5 A"]
    return _cases(dict.fromkeys(soft, True) | dict.fromkeys(hard, False))


@check.exercise(
    "is_natural",
    hints=[
        Hint(
            "two cards are at index 0 and index 1, and a hand may have only one. Ask about its length first.",
            raised("IndexError"),
        ),
        Hint("a natural is two cards that total 21. Print your length and total for this hand."),
    ],
    **ONLY_CARD_VALUE,
)
def _is_natural() -> list[Case]:
    naturals = ["A K", "K A", "A Q", "Q A", "A J", "J A", "A 10", "10 A"]
    others = ["A", "K", "K Q", "A 9", "A A", "5 6", "7 7 7", "A K Q", "A K 5", "A 4 6", "A A 9", "A 2 3 5"]
    return _cases(dict.fromkeys(naturals, True) | dict.fromkeys(others, False))


def _exposing_problem(hand: list[str], size: int) -> Problem | None:
    if len(hand) != size:
        return Problem(
            f"returned {show(hand)}; it should hold {size} cards.", "each size needs a hand of its own."
        )
    if hand_state(hand) == -21:
        return None
    text = f"returned {show(hand)}, for which draft_total gives {hand_total(hand)}, its true total: no bug shows."
    if "A" not in hand:
        return Problem(text, "without an ace the draft only adds up, and it adds up well.")
    return Problem(
        text, "the draft gets this ace right. Aim for the boundary between room for 11 and no room."
    )


def exposes_the_draft(size: int) -> Case:
    def judge(hand: Any) -> Problem | None:
        not_ranks = f"returned {show(hand)}, which is not a list of ranks."
        if not isinstance(hand, list | tuple):
            return Problem(not_ranks, "return the hand itself, as a list in square brackets.")
        if all(rank in RANKS for rank in hand):
            return _exposing_problem(list(hand), size)
        meant = [str(rank).upper() for rank in hand]
        near = set(meant) <= set(RANKS) and not _exposing_problem(meant, size)
        return Problem(
            not_ranks,
            'a rank is text: "2" to "10", "J", "Q", "K" or "A", with commas between them.',
            near=near,
        )

    return Case((size,), judge)


@check.exercise("exposing_hand")
def _exposing_hand() -> list[Case]:
    return [exposes_the_draft(size) for size in range(2, 6)]


@check.exercise("mended_total", hints=TOTAL, **ONLY_CARD_VALUE)
def _mended_total() -> list[Case]:
    return _cases(TOTALS)
