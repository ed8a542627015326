"""The quick round of lessons 06 and 07."""

import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import engine, toolbox
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.errors import InputError
from blackjack_course.game import RANKS, Chart, Rules, named_chart, play_round, shuffled_shoe
from blackjack_course.game.named import NAMES
from blackjack_course.toolbox import named_strategy, play_one, play_shoe

BASIC = named_strategy("basic")


@given(
    st.lists(st.sampled_from(RANKS), min_size=40, max_size=40),
    st.lists(st.integers(4, 22), min_size=10, max_size=10),
)
def test_any_strategy_plays_as_in_the_full_game(cards, limits):
    def strategy(total, upcard):
        return "Hit" if total < limits[upcard - 2] else "Stand"

    quick, full = list(cards), list(cards)
    assert play_shoe(strategy, quick) == play_round(full, Chart.from_function(strategy)).net
    assert quick == full


@pytest.mark.parametrize("name", NAMES)
def test_named_strategies_play_as_their_charts(name):
    rng, strategy, chart = random.Random(1), named_strategy(name), named_chart(name)
    assert Chart.from_function(strategy) == chart
    for _ in range(400):
        shoe = shuffled_shoe(1, rng)
        assert play_shoe(strategy, list(shoe)) == play_round(shoe, chart).net


@pytest.mark.parametrize("decks", [1, 3])
def test_no_card_is_dealt_twice(decks):
    dealt = islice(toolbox._deal(decks, random.Random(2).random), 52 * decks)
    assert Counter(dealt) == dict.fromkeys(RANKS, 4 * decks)


@pytest.mark.parametrize("decks", [1, 8])
def test_results_come_as_often_as_in_the_simulator(decks):
    rng, rounds = random.Random(decks), 60_000
    results = Counter(play_one(BASIC, decks, rng=rng) for _ in range(rounds))
    many = engine.simulate("basic", Rules(decks=decks), rounds=4_000_000, seed=1)
    assert plausible_count(results[-1], rounds, many.losses / many.rounds)
    assert plausible_count(results[0], rounds, many.ties / many.rounds)
    edge = -sum(result * count for result, count in results.items()) / rounds
    assert edge == pytest.approx(engine.house_edge("basic", Rules(decks=decks)), abs=0.01)


def test_a_seed_repeats_a_run():
    def run(decks):
        random.seed(3)
        return [play_one(BASIC, decks) for _ in range(50)]

    assert run(2) == run(np.int64(2)) != run(4)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: play_one("basic", 1), "no quotes and no brackets"),
        (lambda: play_one(BASIC, 0), "from 1 to 16"),
        (lambda: play_one(BASIC, [1, 2]), "from 1 to 16"),
        (lambda: play_one(BASIC, True), "from 1 to 16"),
        (lambda: play_shoe(BASIC, "K975"), "not a shoe"),
        (lambda: play_shoe(BASIC, [10, 9, 7, 5]), "not a card"),
        (lambda: play_shoe(lambda total, upcard: None, ["9"] * 9), r"\(18, 9\) returned None"),
        (lambda: named_strategy("bold"), "choose from"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_a_short_shoe_is_left_as_it_was():
    shoe = ["2", "9", "3", "9", "4"]
    with pytest.raises(InputError, match="too few cards"):
        play_shoe(BASIC, shoe)
    assert shoe == ["2", "9", "3", "9", "4"]
