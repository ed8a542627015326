"""Many shoes at once, as NumPy arrays. `lanes` is an array of the shoes that an action is for."""

from collections.abc import Callable
from typing import Any

import numpy as np

# Gives a number from 0 up to 1 for each lane.
Uniforms = Callable[[np.ndarray], np.ndarray]


def uniforms_from(table: Any) -> Uniforms:
    """The table's own stream of random numbers, shared among the lanes."""
    bits = np.random.SFC64()
    bits.state = bits.state | {"state": {"state": table["random"]}}
    generator = np.random.Generator(bits)
    return lambda lanes: generator.random(len(lanes))


class Shoes:
    """The shoes lie end to end in `cards`. In each, the cards from `front` up to `end` are not dealt yet."""

    def __init__(self, table: Any, count: int, uniforms: Uniforms) -> None:
        self.uniforms, self.size, self.cut = uniforms, int(table["shoe_size"]), int(table["cut"])
        self.hi_lo = table["hi_lo"].astype(np.intp)
        self.cards = np.tile(table["shoe"][: self.size], count)
        self.first = np.arange(count) * self.size
        self.front, self.round_start, self.end = self.first.copy(), self.first.copy(), self.first + self.size
        self.count, self.ran_out = np.zeros(count, np.intp), np.zeros(count, bool)

    def finished(self, lanes: np.ndarray) -> np.ndarray:
        """Whether each shoe must be shuffled before its next round."""
        return (self.front[lanes] - self.first[lanes] >= self.cut) | self.ran_out[lanes]

    def shuffle(self, lanes: np.ndarray) -> None:
        """Put every card back. Each draw picks at random, so the order of the cards does not matter."""
        self.front[lanes] = first = self.first[lanes]
        self.end[lanes] = first + self.size
        self.count[lanes] = self.ran_out[lanes] = 0

    def true_counts(self, lanes: np.ndarray) -> np.ndarray:
        return 52 * self.count[lanes] // (self.end[lanes] - self.front[lanes])

    def begin_round(self, lanes: np.ndarray, cards: int) -> list[np.ndarray]:
        """The round's first cards. The cut card leaves enough for them."""
        self.round_start[lanes] = front = self.front[lanes]
        left = self.end[lanes] - front
        opening = [self.pick(front + depth, left - depth, lanes) for depth in range(cards)]
        self.front[lanes] = front + cards
        if self.cut:
            self.count[lanes] += sum(self.hi_lo[drawn] for drawn in opening)
        return opening

    def draw(self, lanes: np.ndarray) -> np.ndarray:
        front = self.front[lanes]
        left = self.end[lanes] - front
        if not left.all():
            self._take_discards(lanes[left == 0])
            return self.draw(lanes)
        drawn = self.pick(front, left, lanes)
        self.front[lanes] = front + 1
        if self.cut:
            self.count[lanes] += self.hi_lo[drawn]
        return drawn

    def pick(self, front: np.ndarray, left: np.ndarray | int, lanes: np.ndarray) -> np.ndarray:
        """Move to each `front` one of the `left` cards from there on, and return it."""
        picked = front + (self.uniforms(lanes) * left).astype(np.intp)
        drawn = self.cards[picked]
        self.cards[picked] = self.cards[front]
        self.cards[front] = drawn
        return drawn.astype(np.intp)

    def _take_discards(self, lanes: np.ndarray) -> None:
        """If every card is on the table, there are none, and a new shoe serves."""
        first, start = self.first[lanes], self.round_start[lanes]
        self.end[lanes] = np.where(start > first, start, first + self.size)
        self.front[lanes] = self.round_start[lanes] = first
        self.ran_out[lanes] = True
