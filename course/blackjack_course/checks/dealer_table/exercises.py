"""Visible checks for lesson 04."""

from collections.abc import Callable
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Checker, Hint, Miss
from blackjack_course.checks.authoring.evidence import code_of, raised, wrote
from blackjack_course.checks.dealer_table import pairs, rows
from blackjack_course.checks.dealer_table.charts import chart_cases
from blackjack_course.checks.dealer_table.stages import left_unchanged, table_case, without_loops

check = Checker(__package__)

_LOOKUP = "a plain list or a dictionary takes one index at a time. Only an array takes an array of positions."
# By the words of NumPy's and Matplotlib's errors.
_CRASHES = {
    "truth value of an array": "`if`, `and` and `or` want one Boolean, and a mask holds many. "
    "Use np.where, & and |, with round brackets around each comparison.",
    "AxisError": "a table has two axes: 0 works down the columns, and 1 along the rows. One row has only axis 0.",
    "array is 1-dimensional": "this is one long row, and no longer a table. np.cumsum needs an axis to keep the rows.",
    "operands could not be broadcast": "two tables can only be combined if their shapes match. Print each .shape.",
    "arrays used as indices": "an array is indexed by positions, not by text. Find each card's position first.",
    "only integer scalar arrays": _LOOKUP,
    "unhashable type: 'numpy.ndarray'": _LOOKUP,
    "__round__": "round() takes one number. np.round rounds a whole array or list.",
    "shape mismatch: objects": "there must be as many positions as heights. A range stops before its end.",
    "argument: 'height'": "plt.bar needs two arguments: the positions of the bars, and their heights.",
}
CRASHES = [Hint(text, raised(words)) for words, text in _CRASHES.items()] + [
    Hint(
        "plt.title and the labels are functions to call. If you have assigned text to one, restart the kernel.",
        raised("'str' object is not callable", "plt."),
    )
]


def _table_exercise(name: str, advice: str) -> Callable[..., Any]:
    # Lesson 02's functions, put in a loop, would do the work. The lesson deals its own table with shuffled_shoe.
    return check.exercise(
        name, hints=[*CRASHES, Hint(advice)], forbid=["game.cards"], allow=["game.cards.shuffled_shoe"]
    )


def _row_by_row(*tables: Any) -> list[Case]:
    """Each row alone, which is short enough to show, and then all together. The last table is the result."""
    *given, right = tables
    alone = [table_case(tuple(table[[row]] for table in given), right[[row]]) for row in range(len(right))]
    return [*alone, table_case(tuple(given), right)]


@_table_exercise(
    "card_values", "print SORTED_RANKS above your lookup table. Is each value under its own rank?"
)
def _card_values() -> list[Case]:
    return [*_row_by_row(rows.CARDS, rows.VALUES), without_loops("card_values", rows.CARDS)]


@_table_exercise(
    "running_sums", "the first column is the sum of two cards, and the last is the sum of all ten."
)
def _running_sums() -> list[Case]:
    return [*_row_by_row(rows.VALUES, rows.SUMS), without_loops("running_sums", rows.VALUES)]


@_table_exercise("best_totals", "print each mask. A total gains 10 where an ace has come and there is room.")
def _best_totals() -> list[Case]:
    given = rows.VALUES, rows.SUMS
    return [*_row_by_row(*given, rows.TOTALS), without_loops("best_totals", *given)]


@_table_exercise("reached_totals", "print each mask. A total is reached if none before it is 17 or more.")
def _reached_totals() -> list[Case]:
    return [*_row_by_row(rows.TOTALS, rows.REACHED), left_unchanged(rows.TOTALS)]


@_table_exercise(
    "final_results", "the last total that is not 0 is final. Each after the first took one card."
)
def _final_results() -> list[Case]:
    return [
        pairs.final_result(rows.REACHED[some], which, right[some])
        for some in (slice(3), slice(3, 6), slice(6, 7), slice(None))
        for which, right in enumerate((rows.FINAL_TOTALS, rows.CARD_COUNTS))
    ]


@check.exercise("probabilities", hints=[*CRASHES, Hint("count the hands that have exactly each outcome.")])
def _probabilities() -> list[Case]:
    three = np.array([25, 18, 20]), np.array([3, 2, 5])
    seven = np.array([17, 20, 26, 20, 21, 22, 17]), np.array([2, 2, 3, 4, 10, 3, 3])
    return [
        *pairs.percentages(three, [0, 1, 0, 1, 0, 0, 0, 0, 1, 0], [1, 1, 0, 1, 0, 0, 0, 0, 0]),
        *pairs.percentages(seven, [2, 0, 0, 2, 1, 1, 0, 0, 0, 1], [2, 3, 1, 0, 0, 0, 0, 0, 1]),
    ]


def _range_one_short(miss: Miss) -> bool:
    """Drawing takes too many steps for a repair to find this."""
    is_labelled = all(word in code_of(miss) for word in ("title", "xlabel", "ylabel"))
    return bool("shape mismatch" in miss.error and is_labelled and wrote(r"range\((17, ?26|2, ?10)\)")(miss))


# Matplotlib's first figure loads its fonts.
@check.exercise("charts", hints=CRASHES, near=_range_one_short, seconds=10)
def _charts() -> list[Case]:
    totals = np.array([15.1, 13.2, 12.9, 18.4, 11.8, 7.7, 6.1, 5.9, 5.2, 3.7])
    counts = np.array([35.5, 43.1, 17.6, 3.1, 0.3, 0.1, 0.1, 0.1, 0.1])
    return list(chart_cases(totals, counts).values())
