import itertools
import random

import numpy as np
import pytest

from blackjack_course.engine import compare, house_edge, simulate
from blackjack_course.errors import InputError
from blackjack_course.game import Chart, named_chart


def coin(total, upcard):
    return random.choice(["Hit", "Stand"])


@pytest.fixture(autouse=True)
def seeded():
    random.seed(1)


@pytest.mark.parametrize("use", [Chart.from_function, house_edge, simulate, compare])
def test_a_strategy_that_tosses_a_coin_is_refused(use):
    with pytest.raises(InputError, match="coin gave different answers .* must always give one answer"):
        use(coin)


def test_a_rare_whim_on_one_hand_is_named():
    def whim(total, upcard, soft):
        return "Hit" if (total, upcard, soft) == (18, 9, True) and random.random() < 0.05 else "Stand"

    with pytest.raises(InputError, match="soft total 18 against upcard 9"):
        Chart.from_function(whim)


def test_other_generators_and_memory_are_noticed():
    rng, calls = np.random.default_rng(1), itertools.count()
    for strategy in (
        lambda total, upcard: "Hit" if total == 16 and rng.random() < 0.5 else "Stand",
        lambda total, upcard: "Hit" if next(calls) < 1000 else "Stand",
    ):
        with pytest.raises(InputError, match="must always give one answer"):
            Chart.from_function(strategy)


def test_random_numbers_that_change_no_play_are_welcome():
    def mimic(total, upcard):
        return random.choice(["Hit", "hit"]) if total < 17 else "Stand"

    assert Chart.from_function(mimic) == named_chart("mimic")
