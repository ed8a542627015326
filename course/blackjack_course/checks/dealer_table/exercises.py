"""Visible checks and hints for lesson 04."""

from typing import Any

import numpy as np

from blackjack_course.checks import Case, Checker, Hint, Miss
from blackjack_course.checks.dealer_table import judges as judges
from blackjack_course.checks.dealer_table import rows as rows

check = Checker()

# Lesson 02's functions, put in a loop, would do the work of parts 1 and 3.
OWN_WORK = ["game.cards"]
ANY_ROWS = (
    "each row is a hand of its own, and there can be any number of rows. Work from the arguments alone."
)
ARRAY_CRASHES = [
    Hint(
        "`if`, `and` and `or` want one Boolean, and a mask holds many. "
        "Use np.where, & and |, with brackets round each comparison.",
        lambda miss: "truth value of an array" in miss.error,
    ),
    Hint(
        "two tables can only be combined if their shapes match. Print each .shape: has one 10 columns and one 9?",
        lambda miss: "broadcast" in miss.error or "boolean index did not match" in miss.error,
    ),
]


def _row_by_row(*tables: Any) -> list[Case]:
    """Each row alone, which is short enough to show, and then all together. The last table is the result."""
    *given, right = tables
    alone = [Case(tuple(table[[row]] for table in given), right[[row]]) for row in range(len(right))]
    return [*alone, judges.whole_table(tuple(given), right)]


def _wrong_shape(miss: Miss) -> bool:
    return np.shape(miss.got) != miss.expected.shape


def _wrong(miss: Miss) -> Any:
    """The mask of the places that are wrong."""
    return np.asarray(miss.got) != miss.expected


def _needs_many_rows(miss: Miss) -> bool:
    return len(miss.args[0]) > 1 or len(miss.got) > 1


@check.exercise(
    "card_values",
    hints=[
        *ARRAY_CRASHES,
        Hint(
            "an array is indexed by positions, not by text. Find each card's position among the ranks first.",
            lambda miss: "arrays used as indices" in miss.error or "unhashable" in miss.error,
        ),
        Hint(
            "the lookup table needs a value for each of the 13 ranks, and the ranks that you search must be sorted.",
            lambda miss: "out of bounds" in miss.error,
        ),
        Hint(
            "the values must be numbers. An array made from the cards holds text, whatever you put in it.",
            lambda miss: np.asarray(miss.got).dtype.kind == "U",
        ),
        Hint("the result has the shape of `cards`: one value for each card.", _wrong_shape),
        Hint(ANY_ROWS, _needs_many_rows),
        Hint(
            'in this table an ace is 1. Mind its place: among the sorted ranks, "A" follows "9".',
            lambda miss: set(miss.args[0][_wrong(miss)]) == {"A"},
        ),
        Hint(
            'the values must stand in the order of the sorted ranks, where "10" is first and "A" follows "9".'
        ),
    ],
    forbid=OWN_WORK,
)
def _card_values() -> list[Case]:
    return [*_row_by_row(rows.CARDS, rows.VALUES), judges.without_loops("card_values", rows.CARDS)]


@check.exercise(
    "running_sums",
    hints=[
        *ARRAY_CRASHES,
        Hint(
            "with no axis, NumPy treats the table as one long row.",
            lambda miss: "too many indices" in miss.error or (not miss.error and np.ndim(miss.got) == 1),
        ),
        Hint(
            "a slice with no comma cuts rows. The columns come after the comma.",
            lambda miss: len(miss.got) == len(miss.args[0]) - 1,
        ),
        Hint("the sum of the first card alone is not wanted, so the result has 9 columns.", _wrong_shape),
        Hint(ANY_ROWS, _needs_many_rows),
        Hint(
            "nothing was added along the row. Axis 0 runs down the columns, from one hand into the next.",
            lambda miss: np.array_equal(miss.got, miss.args[0][:, 1:]),
        ),
        Hint(
            "the first card is missing from every sum. Add up first, and drop a column afterwards.",
            lambda miss: np.array_equal(miss.got, miss.expected - miss.args[0][:, :1]),
        ),
        Hint("the first column is the sum of two cards, and the last is the sum of all ten."),
    ],
    forbid=OWN_WORK,
)
def _running_sums() -> list[Case]:
    return [*_row_by_row(rows.VALUES, rows.SUMS), judges.without_loops("running_sums", rows.VALUES)]


def _first_wrong(miss: Miss) -> tuple[list[int], int, int]:
    """At the first wrong total: the values dealt so far, their sum, and what the answer gave."""
    column = int(_wrong(miss).argmax())
    return miss.args[0][0, : column + 2].tolist(), miss.args[1][0, column], miss.got[0][column]


def _raised_without_ace(miss: Miss) -> bool:
    dealt, low, got = _first_wrong(miss)
    return 1 not in dealt and got > low


@check.exercise(
    "best_totals",
    hints=[
        *ARRAY_CRASHES,
        Hint("the result has the shape of `sums`.", _wrong_shape),
        Hint(ANY_ROWS, _needs_many_rows),
        Hint(
            "no ace has been dealt yet at that point. One that comes later cannot count.", _raised_without_ace
        ),
        Hint(
            "one ace at most counts 11, which adds 10, and only if the total stays at 21 or less.",
            lambda miss: _first_wrong(miss)[2] > _first_wrong(miss)[1],
        ),
        Hint(
            "a sum of exactly 11 still has room for a high ace: that makes 21.",
            lambda miss: _first_wrong(miss)[1] == 11,
        ),
        Hint("every ace dealt so far matters, the very first card included, and one or more is enough."),
    ],
    forbid=OWN_WORK,
)
def _best_totals() -> list[Case]:
    given = rows.VALUES, rows.SUMS
    return [*_row_by_row(*given, rows.TOTALS), judges.without_loops("best_totals", *given)]


def _lost_the_last(miss: Miss) -> bool:
    return miss.expected.max() not in np.asarray(miss.got)


@check.exercise(
    "reached_totals",
    hints=[
        *ARRAY_CRASHES,
        Hint(
            "the result has the shape of `totals`, with 0 in the places that are not reached.", _wrong_shape
        ),
        Hint(ANY_ROWS, _needs_many_rows),
        Hint("the total on which the dealer stops is reached too, bust or not, so keep it.", _lost_the_last),
        Hint(
            "the dealer stops on 17 itself.",
            lambda miss: all(17 in other.args[0] for other in miss.everything),
        ),
        Hint(
            "once the dealer has stopped, nothing later is reached, even if a soft total drops below 17 again.",
            lambda miss: np.asarray(miss.got)[miss.expected == 0].any() and miss.args[0][0, 0] <= 21,
        ),
        Hint("a total is reached if no total before it in its row is 17 or more. Keep it as it is."),
    ],
    forbid=OWN_WORK,
)
def _reached_totals() -> list[Case]:
    return _row_by_row(rows.TOTALS, rows.REACHED)


@check.exercise("final_results", hints=ARRAY_CRASHES, forbid=OWN_WORK)
def _final_results() -> list[Case]:
    return [
        judges.final_result(rows.REACHED[some], which, right[some])
        for some in (slice(3), slice(3, 6), slice(6, 7), slice(None))
        for which, right in enumerate((rows.FINAL_TOTALS, rows.CARD_COUNTS))
    ]


@check.exercise("probabilities", hints=ARRAY_CRASHES)
def _probabilities() -> list[Case]:
    three = np.array([25, 18, 20]), np.array([3, 2, 5])
    seven = np.array([17, 20, 26, 20, 21, 22, 17]), np.array([2, 2, 3, 4, 10, 3, 3])
    return [
        judges.percentages(three, 0, [0, 1, 0, 1, 0, 0, 0, 0, 1, 0], rounded=True),
        judges.percentages(three, 1, [1, 1, 0, 1, 0, 0, 0, 0, 0], rounded=True),
        judges.percentages(seven, 0, [2, 0, 0, 2, 1, 1, 0, 0, 0, 1], rounded=True),
        judges.percentages(seven, 1, [2, 3, 1, 0, 0, 0, 0, 0, 1], rounded=True),
    ]


@check.exercise(
    "charts",
    hints=[
        Hint(
            "there must be as many positions as heights: ten totals and nine numbers of cards. "
            "A range stops before its end.",
            lambda miss: "shape mismatch" in miss.error or "same first dimension" in miss.error,
        ),
        Hint(
            "plt.title and the labels are functions to call. If you have assigned text to one, restart the kernel.",
            lambda miss: "'str' object is not callable" in miss.error,
        ),
    ],
    # Matplotlib's first figure loads its fonts.
    seconds=10,
)
def _charts() -> list[Case]:
    totals = np.array([15.1, 13.2, 12.9, 18.4, 11.8, 7.7, 6.1, 5.9, 5.2, 3.7])
    counts = np.array([35.5, 43.1, 17.6, 3.1, 0.3, 0.1, 0.1, 0.1, 0.1])
    return list(judges.chart_cases(totals, counts).values())
