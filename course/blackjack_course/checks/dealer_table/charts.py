"""Judges lesson 04's charts by what a reader would take from them, however they were drawn."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.running.figures import drawn

TOTALS, COUNTS = range(17, 27), range(2, 11)
Axes = dict[str, Any]


def _series(axes: Axes) -> Iterator[tuple[list[tuple[float, float]], bool]]:
    """Each way to read (position, length) pairs from a chart, and whether it lies on its side."""
    for sideways in (False, True):
        sets = [
            list(zip(bars["positions"], bars["lengths"], strict=True))
            for bars in axes["bars"]
            if bars["horizontal"] == sideways
        ]
        # Bars of different colours, such as the busts, are often drawn by separate calls.
        for points in (*sets, [point for one in sets for point in one]):
            yield points, sideways
    for line in axes["lines"]:
        yield line["points"], False


def _shows(axes: Axes, outcomes: range, percents: Any) -> bool:
    for points, sideways in _series(axes):
        along, up = (axes["yticks"], axes["xticks"]) if sideways else (axes["xticks"], axes["yticks"])
        # What counts is the number that a reader sees under a bar, which need not be its position.
        labels = {place: int(found[0]) for place, text in along if (found := re.search(r"\d+", text))}
        heights: dict[int, float] = {}
        for position, length in points:
            place = math.floor(position + 0.45)
            outcome = labels.get(place, place)
            heights[outcome] = heights.get(outcome, 0) + length
        shown = np.array([heights.pop(outcome, 0) for outcome in outcomes])
        scales = (1, 100) if any("%" in text for _, text in up) else (1,)
        if not any(heights.values()) and any(np.allclose(shown * k, percents, atol=0.051) for k in scales):
            return True
    return False


def _not_shown(plots: list[Axes], what: str, outcomes: range, percents: Any) -> Problem:
    text = f"drew no chart that shows the percentages for the {what}."
    places = f"the bars should stand at {outcomes[0]} to {outcomes[-1]}"
    if any(_shows(axes, outcomes, percents * scale) for axes in plots for scale in (100, 0.01)):
        return Problem(text, "the arguments are percentages already, so draw them as they are.", near=True)
    for bars in (bars for axes in plots for bars in axes["bars"] if len(bars["lengths"]) == len(outcomes)):
        if np.allclose(bars["lengths"], percents):
            return Problem(text, f"the heights are right, but {places}.", near=True)
        if np.allclose(bars["positions"], percents):
            return Problem(text, "plt.bar takes the positions first, and the heights second.", near=True)
    return Problem(text, f"{places}, and their heights are the function's own arguments.", general=True)


def _numbered(figures: list[list[Axes]]) -> list[tuple[int, Axes]]:
    """Each plot that has something on it, with the number of its figure."""
    every = [(number, axes) for number, figure in enumerate(figures) for axes in figure]
    return [(number, axes) for number, axes in every if axes["bars"] or axes["lines"]]


def chart_cases(total_percents: Any, count_percents: Any) -> dict[str, Case]:
    """What is asked of the figures, by name. The cases share one call."""
    wanted = {"final totals": (TOTALS, total_percents), "numbers of cards": (COUNTS, count_percents)}

    def find(figures: list[list[Axes]], what: str) -> list[tuple[int, Axes]]:
        return [(number, axes) for number, axes in _numbered(figures) if _shows(axes, *wanted[what])]

    def missing(figures: list[list[Axes]], what: str) -> Problem | None:
        if find(figures, what):
            return None
        if not figures:
            return Problem("drew nothing.", "draw the charts inside the function, from its two arguments.")
        return _not_shown([axes for _, axes in _numbered(figures)], what, *wanted[what])

    def charts_in(figures: list[list[Axes]]) -> list[tuple[int, Axes]]:
        """The two that were asked for or, if one has wrong numbers, all that are drawn."""
        found = [chart for what in wanted for chart in find(figures, what)[:1]]
        return found if len(found) == 2 else _numbered(figures)

    def apart(figures: list[list[Axes]]) -> Problem | None:
        totals, counts = ({number for number, _ in find(figures, what)} for what in wanted)
        if len(totals | counts if totals and counts else dict(charts_in(figures))) > 1:
            return None
        if totals and counts:
            return Problem("drew both charts in one figure.", "start a new figure before each chart.")
        return missing(figures, "final totals") or missing(figures, "numbers of cards")

    def labelled(figures: list[list[Axes]]) -> Problem | None:
        charts = charts_in(figures)
        for _, axes in charts:
            for key, part in {"title": "title", "xlabel": "x-axis label", "ylabel": "y-axis label"}.items():
                if not axes[key].strip():
                    hint = "each figure needs its own title and two labels, set before plt.show()."
                    return Problem(f"drew a chart with no {part}.", hint)
        return None if charts else missing(figures, "final totals")

    judges = {
        "the chart of final totals": lambda figures: missing(figures, "final totals"),
        "the chart of numbers of cards": lambda figures: missing(figures, "numbers of cards"),
        "a figure for each chart": apart,
        "titles and axis labels": labelled,
    }
    args, says = (total_percents, count_percents), "charts(total_percents, count_percents)"
    return {name: Case(args, judge, probe=drawn, says=says) for name, judge in judges.items()}
