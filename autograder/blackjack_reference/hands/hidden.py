"""Reference answers and hidden cases for lesson 02."""

import functools
import itertools
import random
from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Case, Group
from blackjack_course.checks.hands import check
from blackjack_course.checks.hands.exercises import KEEPS_ITS_CARDS, exposes_the_draft
from blackjack_course.game.cards import RANKS, card_value
from blackjack_reference.scoring import Grader

grade = Grader(check)

Hand = list[str]


def low_total(cards: Hand) -> int:
    return sum(map(card_value, cards)) - 10 * cards.count("A")


def is_soft(cards: Hand) -> bool:
    return "A" in cards and low_total(cards) <= 11


def hand_total(cards: Hand) -> int:
    return low_total(cards) + 10 * is_soft(cards)


def is_natural(cards: Hand) -> bool:
    return len(cards) == 2 and hand_total(cards) == 21


@functools.cache
def _hands() -> list[Hand]:
    """Every hand of up to three cards, and longer ones that are rich in aces and low cards."""
    rng = random.Random(2)
    short = [list(hand) for size in (1, 2, 3) for hand in itertools.product(RANKS, repeat=size)]
    pool = [*RANKS, *"AAAAAAAAAA2223"]
    long = [rng.choices(pool, k=size) for size in (4, 4, 4, 5, 5, 6, 7, 8) for _ in range(25)]
    return short + long + [["A"] * size for size in range(4, 13)]


def _groups(answer: Callable[[Hand], Any], kinds: dict[str, Callable[[Hand], bool]]) -> list[Group]:
    """A group for each kind of hand. A hand may be of several kinds."""
    cases = [Case((hand,), answer(hand)) for hand in _hands()]
    return [Group(name, [case for case in cases if fits(*case.args)]) for name, fits in kinds.items()]


@grade.hidden("low_total")
def _low_total() -> list[Group]:
    return _groups(
        low_total,
        {
            "hands without an ace": lambda hand: "A" not in hand,
            "hands with one ace": lambda hand: hand.count("A") == 1,
            "hands with several aces": lambda hand: hand.count("A") > 1,
        },
    ) + [Group("leaving the cards in the list", KEEPS_ITS_CARDS, penalty=1.5)]


@grade.hidden("hand_total")
def _hand_total() -> list[Group]:
    return _groups(
        hand_total,
        {
            "hands without an ace": lambda hand: "A" not in hand,
            "one ace that counts 11": lambda hand: hand.count("A") == 1 and low_total(hand) < 11,
            "one ace that counts 1": lambda hand: hand.count("A") == 1 and low_total(hand) > 11,
            "several aces": lambda hand: hand.count("A") > 1 and low_total(hand) != 11,
            "an ace that only just fits, or only just does not": (
                lambda hand: "A" in hand and low_total(hand) in (11, 12)
            ),
        },
    ) + [Group("leaving the cards in the list", KEEPS_ITS_CARDS, penalty=3)]


@grade.hidden("is_soft")
def _is_soft() -> list[Group]:
    return _groups(
        is_soft,
        {
            "hands without an ace": lambda hand: "A" not in hand,
            "hands with one ace": lambda hand: hand.count("A") == 1 and low_total(hand) != 11,
            "hands with several aces": lambda hand: hand.count("A") > 1 and low_total(hand) != 11,
            "an ace that only just fits, or only just does not": (
                lambda hand: "A" in hand and low_total(hand) in (11, 12)
            ),
        },
    )


@grade.hidden("is_natural")
def _is_natural() -> list[Group]:
    return _groups(
        is_natural,
        {
            "hands of two cards": lambda hand: len(hand) == 2,
            "hands of other lengths": lambda hand: len(hand) != 2,
        },
    )


@grade.hidden("exposing_hand")
def _exposing_hand() -> list[Group]:
    return [Group(f"a hand of {size} cards", [exposes_the_draft(size)]) for size in range(2, 6)]


@grade.hidden("mended_total")
def _mended_total() -> list[Group]:
    # Each group holds hands that the draft gets wrong, so an unchanged copy earns nothing.
    return _groups(
        hand_total,
        {
            "hands of up to two cards": lambda hand: len(hand) <= 2,
            "hands of three or more cards": lambda hand: len(hand) > 2,
            "the hands that the draft got wrong": lambda hand: low_total(hand) == 11,
        },
    )
