"""95% confidence, for the charts and the widgets."""

import math

Z_95 = 1.96


def share_bounds(share: float, trials: int) -> tuple[float, float]:
    """Wilson's interval, which holds for rare outcomes too."""
    weight = Z_95**2 / trials
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = ((share + weight / 2 + side * reach) / (1 + weight) for side in (-1, 1))
    return max(low, 0), min(high, 1)
