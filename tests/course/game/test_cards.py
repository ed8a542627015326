import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_course.game import RANKS, Rules, card_value, hand_total, is_natural, is_soft, shuffled_shoe


def by_trying_every_ace(cards):
    choices = [(1, 11) if card == "A" else (10,) if card in "JQK" else (int(card),) for card in cards]
    ways = [(sum(values), 11 in values) for values in product(*choices)]
    return max((way for way in ways if way[0] <= 21), default=min(ways))


def test_every_hand_of_up_to_four_cards():
    for size in range(5):
        for cards in product(RANKS[:9] + ("A",), repeat=size):
            assert (hand_total(cards), is_soft(cards)) == by_trying_every_ace(cards)


@given(st.lists(st.sampled_from(RANKS), max_size=12))
def test_long_hands(cards):
    assert (hand_total(cards), is_soft(cards)) == by_trying_every_ace(cards)


def test_a_natural_is_two_cards():
    assert is_natural(["A", "K"]) and is_natural(["10", "A"])
    assert not any(map(is_natural, (["A", "5", "5"], ["K", "Q"], ["A", "A"], ["A"])))


@pytest.mark.parametrize("card", ["1", "Z", "", 7, None, ["A"]])
def test_what_is_no_card(card):
    with pytest.raises(InputError, match="is not a card"):
        card_value(card)


@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng])
def test_a_shoe_is_whole_decks_in_the_generators_order(generator):
    shoe = shuffled_shoe(2, generator(1))
    assert Counter(shoe) == dict.fromkeys(RANKS, 8)
    assert shoe == shuffled_shoe(2, generator(1)) != shuffled_shoe(2, generator(2))


@pytest.mark.parametrize(
    ("rule", "values", "named"),
    [
        ("decks", [0, 17, 1.5, "6", True, None, float("nan"), 10**400], "--decks"),
        ("max_hands", [0, 5], "--max-hands"),
        ("payout", [0, -1, 150, "3:0", "2:3", "much", "3:", float("inf"), "nan", None], "--payout"),
        ("penetration", [0, 1, 75, "deep", float("nan")], "--penetration"),
        ("surrender", ["no", None, 2], "surrender"),
    ],
)
def test_an_impossible_rule_names_its_flag_only_to_a_command(rule, values, named):
    for value in values:
        with pytest.raises(InputError, match=rule) as refusal:
            Rules(**{rule: value})
        assert named in refusal.value.with_flags and "--" not in str(refusal.value)


def test_a_shoe_of_52_is_explained_without_a_flag():
    with pytest.raises(InputError, match=r"^the number of decks is 52: give a whole number from 1 to 16\.$"):
        shuffled_shoe(52)


def test_rules_from_other_types_are_the_same_rules():
    assert repr(Rules(decks=np.int64(6), payout="3:2", surrender=np.False_, max_hands=4.0)) == repr(Rules())
    assert {Rules(payout=text).payout for text in ("6:5", "6/5", "6 to 5", " 1.2")} == {1.2}


def test_the_seed_that_lessons_teach_repeats_a_shoe():
    shoes = []
    for seed in (1, 1, 2):
        random.seed(seed)
        shoes.append(shuffled_shoe())
    assert shoes[0] == shoes[1] != shoes[2]
