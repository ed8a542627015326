"""Lesson 04's warm-ups."""

from typing import Any

import numpy as np

from blackjack_course.checks import Case, Hint, Problem
from blackjack_course.checks.dealer_table.exercises import CRASHES, check
from blackjack_course.checks.running.comparing import same
from blackjack_course.checks.running.figures import drawn


def _value(name: str, right: Any, *mistakes: tuple[Any, str]) -> None:
    """Each of the `mistakes` is a wrong value, and its hint."""

    def hint(wrong: Any, text: str) -> Hint:
        return Hint(text, lambda miss: same(miss.got, wrong))

    check.warm_up_value(name, right, hints=[hint(*mistake) for mistake in mistakes])


def _mask(*rows: str) -> list[list[bool]]:
    return [[letter == "T" for letter in row] for row in rows]


_value("walks_in_metres", [2000, 5000, 12000])
_value(
    "first_three_days",
    [[0, 4, 0], [6, 0, 2]],
    ([[0, 4, 0, 7, 1], [6, 0, 2, 0, 0]], "a slice with no comma cuts rows. Columns come after the comma."),
    ([[0, 4], [6, 0]], "a slice stops before its end."),
    ([[4, 0, 7], [0, 2, 0]], "the first day is column 0."),
)
_value("trip_fares", [[15, 40], [25, 25], [40, 15]])
_value("leg_table", [4, 2, 8], ([8, 4, 2], "follow the sorted order, which starts with the cat."))
_value(
    "legs_seen",
    [[2, 8, 2], [4, 4, 8]],
    ([[1, 2, 1], [0, 0, 2]], "these are the positions. Now use them as the index of `leg_table`."),
)
_ROWS = "each child has a row, so work along the rows."
_value("saved_by_child", [6, 14, 7], ([8, 7, 5, 7], _ROWS), (27, _ROWS))
_value(
    "saved_so_far",
    [[2, 2, 5, 6], [5, 10, 10, 14], [1, 3, 5, 7]],
    ([[2, 0, 3, 1], [7, 5, 3, 5], [8, 7, 5, 7]], _ROWS),
)
_value("mild_days", _mask("TFTFT", "TFFFF"), (_mask("TFTFT", "TTFTF"), "0 and 10 themselves are not mild."))
_value(
    "cheap_readings",
    [[3, 0, 2, 0, 5], [8, 10, 0, 0, 12]],
    ([[0, -1, 0, -4, 0], [0, 0, -2, 0, 0]], "the value for where the mask is true comes first."),
)
_value(
    "frost_yet",
    _mask("FTTTT", "FFTTT"),
    (_mask("FTFTF", "FFTFF"), "that is the frost of each day alone. Count the frosts so far."),
    ([[0, 1, 1, 2, 2], [0, 0, 1, 1, 1]], "that is the count so far. Compare it with 0 to get a mask."),
)
_value(
    "forecast_errors",
    [[1, 0, 3, -1], [-1, 3, 0, -2]],
    ([[-3, 3, -3, 8], [1, -9, 2, 10]], "it is the first day that has no forecast, and not the last."),
    ([[-1, 0, -3, 1], [1, -3, 0, 2]], "take the temperature away from the forecast."),
)
_value(
    "plant_lives",
    _mask("TTFFF", "TTTFF"),
    (_mask("TFFFF", "TTFFF"), "it still lives on the day of the frost. Take today out of the count."),
    ([[0, 0, 1, 1, 2], [0, 0, 0, 1, 1]], "that is the count of earlier frosts. Where is it 0?"),
)
_value(
    "face_shares",
    [0.125, 0.375, 0, 0.125, 0.125, 0.25],
    ([0.125, 0.375, 0, 0.125, 0.125], "the six is missing: a range stops before its end."),
    ([0, 0.125, 0.375, 0, 0.125, 0.125], "a die starts at 1, so give the range a start too."),
    ([1, 3, 0, 1, 1, 2], "these are counts. The mean of a mask is the share."),
)


@check.warm_up("coldest_and_frosts")
def _coldest_and_frosts() -> list[Case]:
    return [
        Case((np.array([[3, -1, -4], [8, 0, 5]]),), ([-4, 0], [2, 0])),
        Case((np.array([[-2, 6], [1, 7], [-5, -3]]),), ([-2, 1, -5], [1, 0, 2])),
    ]


@check.warm_up("die_chart", hints=CRASHES, seconds=10)
def _die_chart() -> list[Case]:
    heights = [3, 1, 4, 1, 5, 2]

    def judge(figures: list[list[dict[str, Any]]]) -> Problem | str | None:
        plots = [plot for figure in figures for plot in figure if plot["bars"]]
        if not plots or not same(plots[0]["bars"][0]["lengths"], heights):
            return "drew no bars with those heights."
        if not same(plots[0]["bars"][0]["positions"], [1, 2, 3, 4, 5, 6]):
            return "drew bars that do not stand at 1 to 6."
        if not plots[0]["title"]:
            return Problem("drew a chart with no title.", "call plt.title before plt.show().")
        return None

    return [Case((heights,), judge, probe=drawn, says=f"die_chart({heights})")]
