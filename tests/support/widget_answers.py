"""Functions such as a student would give to the widgets."""

import random

import numpy as np

from blackjack_course.game import card_value, hand_total, shuffled_shoe


def unwritten(*args):
    raise NotImplementedError


def advise(total, upcard):
    stands_from = 17 if upcard >= 7 else 12 if upcard >= 4 else 13
    return "Stand" if total >= stands_from else "Hit"


def stands_on_16(total, upcard):
    return "Stand" if total == 16 else advise(total, upcard)


def aces_always_high(cards):
    return sum(map(card_value, cards))


def dealer_turn(cards, stands_from=17):
    count = 2
    while hand_total(cards[:count]) < stands_from:
        count += 1
    return cards[:count]


def seeded_bust_rate(seed):
    rng = random.Random(seed)

    def bust_rate(trials):
        return sum(hand_total(dealer_turn(shuffled_shoe(1, rng))) > 21 for _ in range(trials)) / trials

    return bust_rate


def card_values(cards):
    return np.vectorize(lambda rank: 1 if rank == "A" else card_value(str(rank)))(cards)


def running_sums(values):
    return values.cumsum(axis=1)[:, 1:]


def best_totals(values, sums):
    return sums + 10 * (((values == 1).cumsum(axis=1)[:, 1:] > 0) & (sums <= 11))


def ignores_aces(values, sums):
    return sums


def reached_totals(totals):
    stops = totals >= 17
    return totals * (stops.cumsum(axis=1) - stops == 0)


def final_results(reached):
    count = (reached > 0).sum(axis=1)
    return reached[np.arange(len(reached)), count - 1], count + 1


class UnwrittenGame:
    def __init__(self, deck):
        raise NotImplementedError


# Enough to open each widget that has a frame.
ARGUMENTS = {
    "advice_tool": [advise],
    "bankroll_paths": [],
    "card_advice": [],
    "casino_table": [],
    "chart_editor": [],
    "dealer_steps": [dealer_turn],
    "decision_grid": [advise],
    "game_table": [UnwrittenGame],
    "hand_builder": [hand_total],
    "hundred_intervals": [lambda results: (-0.03, 0.09)],
    "my_casino": ["sample-01", "example"],
    "null_distribution": [[3, 1, 2], lambda values: values[0]],
    "play_a_hand": [],
    "riffle_steps": [],
    "settling_estimate": [seeded_bust_rate(1)],
    "split_explorer": [lambda value, upcard: value == 8],
    "strategy_comparison": [{"mine": advise}],
    "table_stages": [card_values, running_sums, best_totals, reached_totals, final_results],
}
