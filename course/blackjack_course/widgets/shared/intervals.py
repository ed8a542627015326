"""95% intervals for the widgets' own simulations."""

import math
from collections.abc import Sequence
from statistics import NormalDist

_Z = 1.96


def pooled_edge(runs: Sequence[tuple[float, float, float]]) -> tuple[float, float]:
    """The edge and its margin over independent runs, each given as money bet, edge and standard error."""
    money = sum(bet for bet, _, _ in runs)
    edge = sum(edge * (bet / money) for bet, edge, _ in runs)
    return edge, _Z * math.hypot(*(error * (bet / money) for bet, _, error in runs))


def total_margin(values: Sequence[float]) -> float:
    """The margin of the sum of independent values."""
    return _Z * math.sqrt(NormalDist.from_samples(values).variance * len(values))


def share_bounds(share: float, trials: int) -> tuple[float, float]:
    """Wilson's interval, which holds for rare outcomes too."""
    weight = _Z**2 / trials
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = ((share + weight / 2 + side * reach) / (1 + weight) for side in (-1, 1))
    return max(low, 0), min(high, 1)
