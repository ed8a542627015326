"""Visible checks for lesson 04."""

import re
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Checker, Hint, Miss
from blackjack_course.checks.authoring.evidence import code_of, wrote
from blackjack_course.checks.dealer_table import array_hints, pairs, rows, total_hints, value_hints
from blackjack_course.checks.dealer_table.charts import chart_cases
from blackjack_course.checks.dealer_table.stages import table_case, without_loops

check = Checker(__package__)

# Lesson 02's functions, put in a loop, would do the work of card_values and best_totals.
OWN_WORK = ["game.cards"]
# The lesson deals its own table with this, and an answer may look at that table.
DEALING = ["game.cards.shuffled_shoe"]


def _row_by_row(*tables: Any) -> list[Case]:
    """Each row alone, which is short enough to show, and then all together. The last table is the result."""
    *given, right = tables
    alone = [table_case(tuple(table[[row]] for table in given), right[[row]]) for row in range(len(right))]
    return [*alone, table_case(tuple(given), right)]


@check.exercise(
    "card_values",
    hints=value_hints.CARD_VALUES,
    near=value_hints.card_values_is_near,
    forbid=OWN_WORK,
    allow=DEALING,
)
def _card_values() -> list[Case]:
    return [*_row_by_row(rows.CARDS, rows.VALUES), without_loops("card_values", rows.CARDS)]


@check.exercise(
    "running_sums",
    hints=value_hints.RUNNING_SUMS,
    near=value_hints.running_sums_is_near,
    forbid=OWN_WORK,
    allow=DEALING,
)
def _running_sums() -> list[Case]:
    return [*_row_by_row(rows.VALUES, rows.SUMS), without_loops("running_sums", rows.VALUES)]


@check.exercise(
    "best_totals",
    hints=total_hints.BEST_TOTALS,
    near=total_hints.best_totals_is_near,
    forbid=OWN_WORK,
    allow=DEALING,
)
def _best_totals() -> list[Case]:
    given = rows.VALUES, rows.SUMS
    return [*_row_by_row(*given, rows.TOTALS), without_loops("best_totals", *given)]


@check.exercise(
    "reached_totals",
    hints=total_hints.REACHED_TOTALS,
    near=total_hints.reached_totals_is_near,
    forbid=OWN_WORK,
    allow=DEALING,
)
def _reached_totals() -> list[Case]:
    return _row_by_row(rows.TOTALS, rows.REACHED)


@check.exercise(
    "final_results",
    hints=[*array_hints.MASK_CRASHES, *pairs.FINAL_RESULTS],
    near=pairs.results_swapped,
    forbid=OWN_WORK,
    allow=DEALING,
)
def _final_results() -> list[Case]:
    return [
        pairs.final_result(rows.REACHED[some], which, right[some])
        for some in (slice(3), slice(3, 6), slice(6, 7), slice(None))
        for which, right in enumerate((rows.FINAL_TOTALS, rows.CARD_COUNTS))
    ]


@check.exercise(
    "probabilities", hints=[*array_hints.MASK_CRASHES, *pairs.PROBABILITIES], near=pairs.probabilities_is_near
)
def _probabilities() -> list[Case]:
    three = np.array([25, 18, 20]), np.array([3, 2, 5])
    seven = np.array([17, 20, 26, 20, 21, 22, 17]), np.array([2, 2, 3, 4, 10, 3, 3])
    return [
        pairs.percentages(three, pairs.TOTALS, [0, 1, 0, 1, 0, 0, 0, 0, 1, 0], rounded=True),
        pairs.percentages(three, pairs.CARDS, [1, 1, 0, 1, 0, 0, 0, 0, 0], rounded=True),
        pairs.percentages(seven, pairs.TOTALS, [2, 0, 0, 2, 1, 1, 0, 0, 0, 1], rounded=True),
        pairs.percentages(seven, pairs.CARDS, [2, 3, 1, 0, 0, 0, 0, 0, 1], rounded=True),
    ]


CHARTS = [
    Hint(
        "there must be as many positions as heights. Count both, and remember that a range stops before its end.",
        lambda miss: "shape mismatch" in miss.error or "same first dimension" in miss.error,
    ),
    Hint(
        "plt.bar needs two arguments: the positions of the bars, and their heights.",
        lambda miss: "required positional argument: 'height'" in miss.error,
    ),
    Hint(
        "plt.title and the labels are functions to call. If you have assigned text to one, restart the kernel.",
        lambda miss: "'str' object is not callable" in miss.error and "plt." in miss.error,
    ),
    Hint(
        "this draws the lesson's example. Draw the function's own arguments, so that it works for any results.",
        wrote(r"bar\(.*\bexample_(total|count)_percents"),
    ),
]


def _range_one_short(miss: Miss) -> bool:
    is_labelled = all(word in code_of(miss) for word in ("title", "xlabel", "ylabel"))
    is_short = re.search(r"range\((17, ?26|2, ?10)\)", code_of(miss))
    return bool("shape mismatch" in miss.error and is_short and is_labelled)


# Matplotlib's first figure loads its fonts.
@check.exercise("charts", hints=CHARTS, near=_range_one_short, seconds=10)
def _charts() -> list[Case]:
    totals = np.array([15.1, 13.2, 12.9, 18.4, 11.8, 7.7, 6.1, 5.9, 5.2, 3.7])
    counts = np.array([35.5, 43.1, 17.6, 3.1, 0.3, 0.1, 0.1, 0.1, 0.1])
    return list(chart_cases(totals, counts).values())
