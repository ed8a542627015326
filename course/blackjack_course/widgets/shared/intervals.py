"""95% intervals for the widgets' own simulations."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from blackjack_course.confidence import Z_95


def pooled_edge(runs: Sequence[tuple[float, float, float]]) -> tuple[float, float]:
    """The edge and its margin over independent runs, each given as money bet, edge and standard error."""
    money = sum(bet for bet, _, _ in runs)
    edge = sum(edge * (bet / money) for bet, edge, _ in runs)
    return edge, Z_95 * math.hypot(*(error * (bet / money) for bet, _, error in runs))


def total_margin(values: Sequence[float]) -> float:
    """The margin of the sum of independent values."""
    return Z_95 * math.sqrt(NormalDist.from_samples(values).variance * len(values))
