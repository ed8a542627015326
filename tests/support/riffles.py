"""The exact distribution of a deck's pairs in order. `times` is a number of riffles, or None for a fair shuffle."""

from functools import cache
from math import comb, factorial


@cache
def orders_by_rising_sequences(size):
    """The Eulerian numbers."""
    row = [1]
    for cards in range(2, size + 1):
        padded = [0, *row, 0]
        row = [(k + 1) * padded[k + 1] + (cards - k) * padded[k] for k in range(cards)]
    return dict(enumerate(row, start=1))


def pairs_after(times, size=52):
    chances = {
        size - rising: orders / factorial(size)
        if times is None
        else orders * comb(2**times + size - rising, size) / 2 ** (times * size)
        for rising, orders in orders_by_rising_sequences(size).items()
    }
    return {pairs: chance for pairs, chance in chances.items() if chance}


def mean_pairs(times, size=52):
    return sum(pairs * chance for pairs, chance in pairs_after(times, size).items())


def chance_of_at_least(observed, times, size=52):
    return sum(chance for pairs, chance in pairs_after(times, size).items() if pairs >= observed)
