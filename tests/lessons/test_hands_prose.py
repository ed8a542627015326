"""What lesson 02 says about hands."""

import itertools
import re
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import game
from blackjack_reference.hands import hidden as hands
from support.prose import Prose
from support.worked import given_cell, worked

prose = Prose("02-hands")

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


def total_of(hand):
    return game.hand_total(hand.split())


@prose.claims
def test_the_totals_in_the_text():
    names = worked("02-hands")
    exec(given_cell("02-hands", "def sum_up_to"), names)
    prose.examples(names)
    prose.table(
        "Cards", lambda rows: all(game.hand_total(eval(cards)) == int(total) for cards, total in rows)
    )
    prose.says("the second makes {}", total_of("10 A") + 1)
    prose.says("Yet the hand is worth {}", total_of("10 A A"))
    prose.says("A, A, A, 6 has a low total of {}", hands.low_total([*"AAA6"]))
    prose.says("That hand is worth {}", total_of("A A A 6"))
    prose.says("two aces are worth {}, and A, A, A, 6 is worth {}", total_of("10 A A"), total_of("A A A 6"))
    prose.says("both total {}", total_of("A 6"))
    prose.says("a 9. The second busts, with {}", total_of("K 7 9"))
    prose.says("the hand is worth {}", total_of("A 6 9"))


@prose.claims
def test_what_an_ace_is_worth():
    high, low = total_of("A"), hands.low_total(["A"])
    prose.says("worth {} or {}", high, low)
    prose.says("{} if that fits, otherwise {}", high, low)
    prose.says("from {} to {} adds {}", low, high, high - low)
    prose.says("already make {}", 2 * high)
    prose.says("room for {} more", high - low)
    prose.says("all count {}", low)


@prose.claims
def test_the_bug_report():
    low = hands.low_total(["A", "4", "6"])
    prose.says("low total of {}, such as A, K or A, 4, 6: it returns {}", low, low)
    prose.says("the boundary at {}", low)
    tested = map(eval, re.findall(r'\[[^][]*"A"[^][]*\]', given_cell("02-hands", "tests = ")))
    prose.says("low totals of {}, {}, {} and {}", *map(hands.low_total, tested))


@prose.claims
def test_the_other_figures():
    prose.says("the numbers {}, {}, {} and {}", *range(4))
    prose.quotes(
        "from index 1 up to, *but not including*, index 3", "the number 7", "at most 20", "tries a 5"
    )
    prose.given("counts from 0, so the last of four items has index 3", "the first is 0", "is 2, 3, 4 or 5")
    prose.quotes("at most 3 items", "greater than 10", "from 1 to `last`")
