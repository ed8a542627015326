"""What lesson 02 says about hands."""

import itertools
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import game
from blackjack_reference.hands import hidden as hands

NOTEBOOK = Path(__file__).parents[2] / "source/02-hands/hands.ipynb"
any_hand = st.lists(st.sampled_from([*game.RANKS, *"AAAA22"]), min_size=1, max_size=9)


@pytest.fixture(scope="module")
def draft_total():
    cells = nbformat.read(NOTEBOOK, 4).cells
    names = {"card_value": game.card_value}
    exec(next(cell.source for cell in cells if cell.source.startswith("def draft_total")), names)
    return names["draft_total"]


@pytest.mark.parametrize(
    ("hand", "low", "total", "soft"),
    [
        ("10 A A", 12, 12, False),
        ("A A A 6", 9, 19, True),
        ("A K 5", 16, 16, False),
        ("K 7", 17, 17, False),
        ("K 7 9", 26, 26, False),
        ("A 6", 7, 17, True),
        ("A 6 9", 16, 16, False),
        ("A A", 2, 12, True),
        ("A K", 11, 21, True),
        ("K Q 5 A", 26, 26, False),
    ],
)
def test_the_hands_that_are_quoted(hand, low, total, soft):
    cards = hand.split()
    assert (hands.low_total(cards), game.hand_total(cards), game.is_soft(cards)) == (low, total, soft)


@given(any_hand)
def test_the_total_is_the_highest_choice_that_does_not_bust_or_else_the_lowest(cards):
    choices = [hands.low_total(cards) + 10 * high for high in range(cards.count("A") + 1)]
    best = max((total for total in choices if total <= 21), default=choices[0])
    assert hands.hand_total(cards) == game.hand_total(cards) == best
    assert (hands.is_soft(cards), hands.is_natural(cards)) == (game.is_soft(cards), game.is_natural(cards))


@given(any_hand.filter(game.is_soft), st.sampled_from(game.RANKS))
def test_no_single_card_busts_a_soft_hand(cards, rank):
    assert game.hand_total([*cards, rank]) <= 21


def test_the_draft_gives_11_for_every_soft_21_and_is_otherwise_right(draft_total):
    for size in range(1, 6):
        wrong = 0
        for cards in itertools.combinations_with_replacement(game.RANKS, size):
            soft_21 = game.is_soft(cards) and game.hand_total(cards) == 21
            assert draft_total(cards) == (11 if soft_21 else game.hand_total(cards))
            wrong += soft_21
        assert wrong or size == 1
