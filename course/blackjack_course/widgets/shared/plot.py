"""Small charts as SVG, which follow the notebook's theme and take a few milliseconds to draw.

A mark's `series` (0 to 5, or "ink" or "muted") sets its colour together with its dashes, marker or
hatching, so colour is never the only signal. Marks with a label appear in the legend.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from markupsafe import Markup

from blackjack_course.widgets.shared.axes import Axis, fit, percent_number
from blackjack_course.widgets.shared.rendering import render

__all__ = ["Axis", "Band", "Bars", "Intervals", "Level", "Line", "Points", "percent_number", "plot"]

Numbers = Sequence[float]


@dataclass(frozen=True)
class Line:
    """A `faint` line is thin and solid, for drawing many paths at once."""

    x: Numbers
    y: Numbers
    label: str = ""
    series: int | str = 0
    faint: bool = False


@dataclass(frozen=True)
class Points:
    x: Numbers
    y: Numbers
    label: str = ""
    series: int | str = 0


@dataclass(frozen=True)
class Bars:
    """`width` is in units of the x axis."""

    x: Numbers
    y: Numbers
    label: str = ""
    series: int | str = 0
    width: float = 0.7


@dataclass(frozen=True)
class Band:
    x: Numbers
    low: Numbers
    high: Numbers
    label: str = ""
    series: int | str = "muted"


@dataclass(frozen=True)
class Intervals:
    """Upright intervals from `low` to `high`, with a marker at `y` if that is given."""

    x: Numbers
    low: Numbers
    high: Numbers
    y: Numbers = ()
    label: str = ""
    series: int | str = 0


@dataclass(frozen=True)
class Level:
    """A line across the chart, such as an exact value."""

    y: float
    label: str = ""
    series: int | str = "ink"


Mark = Line | Points | Bars | Band | Intervals | Level


def _heights(mark: Mark) -> Numbers:
    match mark:
        case Level():
            return [mark.y]
        case Bars():
            # A little headroom above the tallest.
            return [0, *(1.1 * height for height in mark.y)]
        case Band() | Intervals():
            return [*mark.low, *mark.high]
    return mark.y


def plot(
    title: str,
    x: Axis,
    y: Axis,
    marks: Sequence[Mark],
    *,
    summary: str = "",
    width: int = 560,
    height: int = 260,
) -> Markup:
    """Draw `marks` in order. `summary` says what the chart shows, for those who cannot see it."""
    y_scale = fit(y, chain.from_iterable(map(_heights, marks)), height - 42, 10, max(3, height // 45))
    left = 30 + 7 * max((len(text) for _, text in y_scale.ticks), default=0)
    places = chain.from_iterable(mark.x for mark in marks if not isinstance(mark, Level))
    x_scale = fit(x, places, left, width - (8 if x.categories else 30), max(3, width // 80))
    return render(
        "plot.html",
        title=title,
        summary=summary or f"{y.label} against {x.label}",
        x_label=x.label,
        y_label=y.label,
        x=x_scale,
        y=y_scale,
        marks=[(type(mark).__name__, mark) for mark in marks],
        width=width,
        height=height,
        trace=lambda xs, ys: " ".join(f"{x_scale(a)},{y_scale(b)}" for a, b in zip(xs, ys, strict=True)),
    )
