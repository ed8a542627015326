"""Lesson 04's warm-ups."""

from typing import Any

import numpy as np

from blackjack_course.checks import Case, Hint, Problem
from blackjack_course.checks.dealer_table.exercises import CHARTS, check
from blackjack_course.checks.running.comparing import same
from blackjack_course.checks.running.figures import drawn


def _if_it_is(wrong: Any, text: str) -> Hint:
    return Hint(text, lambda miss: same(miss.got, wrong))


def _mask(*rows: str) -> list[list[bool]]:
    return [[letter == "T" for letter in row] for row in rows]


_ROWS = "each child has a row, so work along the rows."

check.warm_up_value("walks_in_metres", [2000, 5000, 12000])
check.warm_up_value(
    "first_three_days",
    [[0, 4, 0], [6, 0, 2]],
    hints=[
        _if_it_is(
            [[0, 4, 0, 7, 1], [6, 0, 2, 0, 0]],
            "a slice with no comma cuts rows. Columns come after the comma.",
        ),
        _if_it_is([[0, 4], [6, 0]], "a slice stops before its end."),
        _if_it_is([[4, 0, 7], [0, 2, 0]], "the first day is column 0."),
    ],
)
check.warm_up_value("trip_fares", [[15, 40], [25, 25], [40, 15]])
check.warm_up_value(
    "leg_table",
    [4, 2, 8],
    hints=[_if_it_is([8, 4, 2], "follow the sorted order, which starts with the cat.")],
)
check.warm_up_value(
    "legs_seen",
    [[2, 8, 2], [4, 4, 8]],
    hints=[
        _if_it_is(
            [[1, 2, 1], [0, 0, 2]], "these are the positions. Now use them as the index of `leg_table`."
        )
    ],
)
check.warm_up_value(
    "saved_by_child",
    [6, 14, 7],
    hints=[
        _if_it_is([8, 7, 5, 7], f"that is one sum for each week: {_ROWS}"),
        _if_it_is(27, f"with no axis you get the sum of the whole table: {_ROWS}"),
    ],
)
check.warm_up_value(
    "saved_so_far",
    [[2, 2, 5, 6], [5, 10, 10, 14], [1, 3, 5, 7]],
    hints=[
        _if_it_is([[2, 0, 3, 1], [7, 5, 3, 5], [8, 7, 5, 7]], f"that adds one child to the next: {_ROWS}")
    ],
)
check.warm_up_value(
    "mild_days",
    _mask("TFTFT", "TFFFF"),
    hints=[_if_it_is(_mask("TFTFT", "TTFTF"), "0 and 10 themselves are not mild.")],
)
check.warm_up_value(
    "cheap_readings",
    [[3, 0, 2, 0, 5], [8, 10, 0, 0, 12]],
    hints=[
        _if_it_is([[0, -1, 0, -4, 0], [0, 0, -2, 0, 0]], "the value for where the mask is true comes first.")
    ],
)
check.warm_up_value(
    "frost_yet",
    _mask("FTTTT", "FFTTT"),
    hints=[
        _if_it_is(_mask("FTFTF", "FFTFF"), "that is the frost of each day alone. Count the frosts so far."),
        _if_it_is(
            [[0, 1, 1, 2, 2], [0, 0, 1, 1, 1]], "that is the count so far. Compare it with 0 to get a mask."
        ),
    ],
)
check.warm_up_value(
    "forecast_errors",
    [[1, 0, 3, -1], [-1, 3, 0, -2]],
    hints=[
        _if_it_is(
            [[-3, 3, -3, 8], [1, -9, 2, 10]], "it is the first day that has no forecast, and not the last."
        ),
        _if_it_is([[-1, 0, -3, 1], [1, -3, 0, 2]], "take the temperature away from the forecast."),
    ],
)
check.warm_up_value(
    "plant_lives",
    _mask("TTFFF", "TTTFF"),
    hints=[
        _if_it_is(
            _mask("TFFFF", "TTFFF"), "it still lives on the day of the frost. Take today out of the count."
        ),
        _if_it_is([[0, 0, 1, 1, 2], [0, 0, 0, 1, 1]], "that is the count of earlier frosts. Where is it 0?"),
    ],
)
check.warm_up_value(
    "face_shares",
    [0.125, 0.375, 0, 0.125, 0.125, 0.25],
    hints=[
        _if_it_is([0.125, 0.375, 0, 0.125, 0.125], "the six is missing: a range stops before its end."),
        _if_it_is([0, 0.125, 0.375, 0, 0.125, 0.125], "a die starts at 1, so give the range a start too."),
        _if_it_is([1, 3, 0, 1, 1, 2], "these are counts. The mean of a mask is the share."),
    ],
)


@check.warm_up("coldest_and_frosts")
def _coldest_and_frosts() -> list[Case]:
    return [
        Case((np.array([[3, -1, -4], [8, 0, 5]]),), ([-4, 0], [2, 0])),
        Case((np.array([[-2, 6], [1, 7], [-5, -3]]),), ([-2, 1, -5], [1, 0, 2])),
    ]


@check.warm_up("die_chart", hints=CHARTS, seconds=10)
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
