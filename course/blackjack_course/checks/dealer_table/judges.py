"""Lesson 04's kinds of case, which the visible checks and the hidden tests share."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.core.comparing import same, show
from blackjack_course.checks.core.figures import drawn
from blackjack_course.checks.dealer_table.probes import loops_used

LOOP_PENALTY = 5
TOTALS, COUNTS = range(17, 27), range(2, 11)
Axes = dict[str, Any]


def without_loops(name: str, *args: Any) -> Case:
    def judge(loops: list[str]) -> Problem | None:
        if not loops:
            return None
        hint = "NumPy can do this step for the whole table at once. The examples above this part show how."
        return Problem(f"uses {loops[0]}, which costs {LOOP_PENALTY} points in this part.", hint)

    return Case(args, judge, probe=loops_used, says=name)


def whole_table(args: tuple[Any, ...], right: Any) -> Case:
    """For a table too long to show: the message names its first wrong row."""

    def judge(got: Any) -> str | None:
        if same(got, right):
            return None
        if np.shape(got) != right.shape:
            return f"returned a result of shape {np.shape(got)}; it should have shape {right.shape}."
        row = next(row for row in range(len(right)) if not same(got[row], right[row]))
        return f"returned {show(got[row])} in row {row}; it should be {show(right[row])}."

    return Case(args, judge)


def _pair_problem(got: Any) -> Problem | None:
    if isinstance(got, list | tuple | np.ndarray) and len(got) == 2 and all(np.ndim(one) == 1 for one in got):
        return None
    hint = (
        "return two rows of numbers with a comma between them: that for the totals, then that for the cards."
    )
    return Problem(f"returned {show(got)}, which is not two arrays.", hint)


def final_result(reached: Any, which: int, right: Any) -> Case:
    """One of part 5's two results: 0 for the final totals, 1 for the numbers of cards."""

    def judge(got: Any) -> Problem | None:
        if problem := _pair_problem(got):
            return problem
        if same(got[which], right):
            return None
        if same(got[1 - which], right):
            hint = "the final totals come first, and the numbers of cards second."
        elif len(got[which]) != len(right):
            hint = "each row is one hand and gives one number, so work along the rows."
        elif which == 0:
            hint = (
                "the final total is the last in its row that is not 0. How does it compare with the others?"
            )
        elif same(got[which], right - 1):
            hint = "the first column already stands for two cards."
        else:
            hint = "every total that is not 0 was reached, and each after the first took one more card."
        what = ("final totals", "numbers of cards")[which]
        return Problem(f"gave {show(got[which])} as the {what}; they should be {show(right)}.", hint)

    return Case((reached,), judge)


def percentages(results: tuple[Any, Any], which: int, hands: Sequence[int], *, rounded: bool = False) -> Case:
    """One of part 6's two results. `hands` is how many hands had each outcome."""
    right = 100 * np.array(hands) / sum(hands)
    what = ("the totals 17 to 26", "2 to 10 cards")[which]

    def judge(got: Any) -> Problem | None:
        if problem := _pair_problem(got):
            return problem
        given = np.asarray(got[which])
        if given.dtype.kind not in "iuf":
            hint = "return numbers, not text. The per cent sign is added when they are printed."
        elif len(given) == 100 * len(right):
            hint = "multiplying a list repeats it. Make it an array first."
        elif len(given) != len(right):
            hint = f"there are {len(right)} outcomes here, both ends included. One that never occurs keeps its place."
        # Either way of rounding a half is right.
        elif np.allclose(given, right, rtol=0, atol=0.05001):
            if not rounded or np.allclose(given, given.round(1), rtol=0, atol=1e-5):
                return None
            hint = "round each percentage to one decimal."
        elif np.allclose(given * 100, right, rtol=0, atol=5.001):
            hint = "these are fractions of 1. A percentage is out of 100."
        elif np.allclose(given, right, rtol=0, atol=5.001):
            hint = "keep one decimal, and round last of all, once you have the percentage."
        else:
            hint = "count the hands with exactly each outcome, and divide by the number of hands that you were given."
        return Problem(f"gave {show(given)} for {what}; it should be {show(right.round(1))}.", hint)

    return Case(results, judge)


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


def chart_cases(total_percents: Any, count_percents: Any) -> dict[str, Case]:
    """What is asked of part 7's figures, by name. The cases share one call."""
    wanted = {"final totals": (TOTALS, total_percents), "numbers of cards": (COUNTS, count_percents)}

    def find(figures: list[list[Axes]], what: str) -> list[tuple[int, Axes]]:
        every = [(number, axes) for number, figure in enumerate(figures) for axes in figure]
        return [(number, axes) for number, axes in every if _shows(axes, *wanted[what])]

    def missing(figures: list[list[Axes]], what: str) -> Problem | None:
        if find(figures, what):
            return None
        if not figures:
            return Problem("drew nothing.", "draw the charts inside the function, from its two arguments.")
        outcomes = wanted[what][0]
        hint = (
            f"the bars stand at {outcomes[0]} to {outcomes[-1]}, "
            "and their heights are the percentages just as the function is given them."
        )
        return Problem(f"drew no chart that shows the percentages for the {what}.", hint)

    def apart(figures: list[list[Axes]]) -> Problem | None:
        totals, counts = ({number for number, _ in find(figures, what)} for what in wanted)
        if totals and counts and len(totals | counts) == 1:
            return Problem("drew both charts in one figure.", "start a new figure before each chart.")
        return missing(figures, "final totals") or missing(figures, "numbers of cards")

    def labelled(figures: list[list[Axes]]) -> Problem | None:
        found = [(what, axes) for what in wanted for _, axes in find(figures, what)[:1]]
        for what, axes in found:
            for key, part in {"title": "title", "xlabel": "x-axis label", "ylabel": "y-axis label"}.items():
                if not axes[key].strip():
                    hint = (
                        "each figure needs its own title and two labels, set before plt.show() finishes it."
                    )
                    return Problem(f"drew the {what} with no {part}.", hint)
        return None if found else missing(figures, "final totals")

    judges = {
        "the chart of final totals": lambda figures: missing(figures, "final totals"),
        "the chart of numbers of cards": lambda figures: missing(figures, "numbers of cards"),
        "a figure for each chart": apart,
        "titles and axis labels": labelled,
    }
    args, says = (total_percents, count_percents), "charts(total_percents, count_percents)"
    return {name: Case(args, judge, probe=drawn, says=says) for name, judge in judges.items()}
