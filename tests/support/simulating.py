"""Random charts and rules, and ways to put the compiled loops and the step-by-step game on the same cards."""

import random

import numpy as np

from blackjack_course.engine.simulator.blocks import Block
from blackjack_course.game import ROWS, Chart, Rules, card_value

NAMES = dict(enumerate(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"], start=1))


def value(rank):
    return 1 if rank == "A" else card_value(rank)


def random_chart(seed):
    rng = random.Random(seed)
    totals = ["H", "H", "H", "S", "S", "Dh", "Ds", "Rh", "Rs"]
    pairs = [*totals, *["P", "P", "Ph", "Rp", "-"] * 3]
    return Chart(tuple(tuple(rng.choices(pairs if "pair" in row else totals, k=10)) for row in ROWS))


def random_rules(seed, **fixed):
    rng = random.Random(f"rules {seed}")
    chosen = {
        "decks": rng.choice([1, 1, 2, 3, 6, 8, 16]),
        "hit_soft_17": rng.random() < 0.5,
        "payout": rng.choice([1, 1.2, 1.5, 2]),
        "double_after_split": rng.random() < 0.5,
        "max_hands": rng.choice([1, 2, 3, 4, 4]),
        "surrender": rng.random() < 0.5,
    }
    return Rules(**chosen | fixed)


def numpy_bits(seed, count):
    """The random numbers that a run's first block should draw, from NumPy's own generator."""
    generator = np.random.SFC64()
    generator.state = generator.state | {"state": {"state": Block(seed, 0, 1).random_state()}}
    return generator.random_raw(count).tolist()


def pick_cards(shoe, start, bits):
    """A copy of the shoe with the cards that these random numbers pick in order from `start` on."""
    shoe = list(shoe)
    for front, number in zip(range(start, len(shoe)), bits, strict=False):
        picked = front + ((number >> 10) * (len(shoe) - front) >> 54)
        shoe[front], shoe[picked] = shoe[picked], shoe[front]
    return shoe
