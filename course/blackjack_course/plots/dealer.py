"""How the dealer's hand ends, simulated beside exact."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from blackjack_course.plots.style import bar_places, fills, percent_axes, share_interval

Shares = Mapping[int, float]


def dealer_totals(simulated: Shares, exact: Shares, *, trials: int, note: str = "") -> Figure:
    """Bars for the chance of each final total. `note` is a second line for the title."""
    title = f"The dealer's final total\n{note}"
    return _beside(simulated, exact, trials, title, "Final total (22 and over is bust)")


def dealer_cards(simulated: Shares, exact: Shares, *, trials: int, note: str = "") -> Figure:
    """Bars for the chance of each number of cards."""
    title = f"How many cards the dealer ends with\n{note}"
    return _beside(simulated, exact, trials, title, "Number of cards")


def _beside(simulated: Shares, exact: Shares, trials: int, title: str, across: str) -> Figure:
    figure, axes = percent_axes(title, across, "Probability", width=10)
    places, width = bar_places(len(exact), 2)
    shares = np.array([simulated.get(outcome, 0.0) for outcome in exact])
    series = {
        f"Simulated, {trials:,} trials, with 95% interval": (shares, share_interval(shares, trials)),
        "Exact": (np.array(list(exact.values())), None),
    }
    for (label, (heights, interval)), middles, fill in zip(series.items(), places, fills(2), strict=True):
        bars = axes.bar(middles, heights, width, yerr=interval, capsize=3, label=label, **fill)
        axes.bar_label(bars, [f"{height:.1%}" for height in heights], padding=2, fontsize=8)
    axes.set_xticks(range(len(exact)), map(str, exact))
    axes.legend(frameon=False, loc="upper right")
    return figure
