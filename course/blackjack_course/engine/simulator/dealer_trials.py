"""The dealer alone, many times over. NumPy is quick enough here, and spares the wait for compiling."""

from collections import Counter

import numpy as np

from blackjack_course.engine.simulator import hands
from blackjack_course.engine.simulator.blocks import Progress
from blackjack_course.game.cards import RANKS, card_value
from blackjack_course.game.rules import Rules

MAX_TRIALS = 10**9
# Batches keep their size however many trials are wanted, so a seed's first trials are always the same.
FIRST_BATCH, LATER_BATCHES = 1000, 20_000
# No hand is longer, under any rules.
LONGEST_HAND = 13

_CARD = np.array([(card_value(rank) - 1) % 10 + 1 for rank in RANKS])


def top_cards(decks: int, trials: int, rng: np.random.Generator) -> np.ndarray:
    """A row for each trial: the top cards of a shuffled shoe, as positions in `RANKS`."""
    places = np.zeros((LONGEST_HAND, trials), np.int16)
    for depth, picked in enumerate(places):
        again = np.arange(trials)
        while len(again):
            picked[again] = rng.integers(52 * decks, size=len(again))
            again = again[(places[:depth].take(again, axis=1) == picked[again]).any(axis=0)]
    return places.T % len(RANKS)


def play_out(ranks: np.ndarray, hit_soft_17: bool) -> tuple[np.ndarray, np.ndarray]:
    """The dealer's final total and number of cards for each row of `top_cards`."""
    hits = hands.dealer_hits(hit_soft_17)
    hand, taken = np.zeros(len(ranks), np.uint8), np.zeros(len(ranks), np.int64)
    for cards in _CARD[ranks.T]:
        drawing = np.flatnonzero(hits[hand])
        hand[drawing] = hands.AFTER[hand[drawing], cards[drawing]]
        taken[drawing] += 1
    return hands.TOTAL[hand], taken


def dealer_trials(
    rules: Rules, trials: int, seed: int, progress: Progress | None = None
) -> tuple[Counter[int], Counter[int]]:
    """How many trials ended on each total, and with each number of cards."""
    rng, done = np.random.default_rng(seed), 0
    tallies: tuple[Counter[int], Counter[int]] = Counter(), Counter()
    while done < trials:
        ranks = top_cards(rules.decks, LATER_BATCHES if done else FIRST_BATCH, rng)[: trials - done]
        for tally, results in zip(tallies, play_out(ranks, rules.hit_soft_17), strict=True):
            tally.update(dict(enumerate(np.bincount(results).tolist())))
        done += len(ranks)
        if progress:
            progress(done, trials)
    return tallies
