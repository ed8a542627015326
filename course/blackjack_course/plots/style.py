"""What the charts share."""

import textwrap
from itertools import cycle, islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from blackjack_course.confidence import share_bounds

# Light tints of Okabe and Ito's colours, so that black marks show on them. Hatching repeats the signal.
_COLOURS = ("#7DB9DE", "#F0C36D", "#C8C8C8", "#7FCEB8", "#E0AFCB", "#EAA67F", "#F5EE8E")
_HATCHES = ("", "//", "..", "\\\\", "xx", "--")


def fills(count: int) -> list[dict[str, Any]]:
    """Looks for this many series, distinct without colour too."""
    pairs = islice(zip(cycle(_COLOURS), cycle(_HATCHES)), count)
    return [{"facecolor": colour, "hatch": hatch, "edgecolor": "white"} for colour, hatch in pairs]


def percent_axes(title: str, across: str, up: str, *, width: float = 9) -> tuple[Figure, Axes]:
    """A figure for bars whose heights are fractions, shown as percentages."""
    figure = Figure(figsize=(width, 5), dpi=130, layout="constrained")
    axes = figure.add_subplot(title=fill_lines(title), xlabel=across, ylabel=up, axisbelow=True)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color="#E6E6E6")
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(x=0.02, y=0.1)
    return figure, axes


def fill_lines(title: str) -> str:
    """A title whose lines fit the narrowest figure."""
    return "\n".join(textwrap.fill(line, 80) for line in title.strip().splitlines())


def bar_places(groups: int, series: int) -> tuple[np.ndarray, float]:
    """The middles of grouped bars, by series and group, and their width."""
    width = 0.84 / series
    return np.arange(groups) + width * (np.arange(series)[:, None] - (series - 1) / 2), width


def share_interval(shares: np.ndarray, trials: Any) -> np.ndarray:
    """How far Wilson's 95% interval reaches below and above each share."""
    low, high = np.vectorize(share_bounds, otypes=[float, float])(shares, trials)
    return np.maximum([shares - low, high - shares], 0)


def literal(text: object) -> str:
    """A user's label, which Matplotlib must not read as mathematics."""
    return str(text).replace("$", r"\$")
