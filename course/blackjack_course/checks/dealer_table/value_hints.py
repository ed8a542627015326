"""The mistakes that people make in card_values and running_sums, and how each shows."""

import re

import numpy as np

from blackjack_course.checks import Hint
from blackjack_course.checks.authoring.evidence import code_of
from blackjack_course.checks.dealer_table.array_hints import (
    DOWN_THE_COLUMNS,
    MASK_CRASHES,
    OWN_ARGUMENT,
    adds_down_the_columns,
    cumsum_has_no_axis,
    has_the_wrong_shape,
)
from blackjack_course.checks.dealer_table.stages import (
    Evidence,
    Place,
    always,
    gives,
    near_if,
    result_is,
    wrong_only_where,
)
from blackjack_course.game import RANKS


def _rank(place: Place) -> str:
    return str(place.given[0][place.column])


def _looked_up_in(table: list[int]) -> Evidence:
    return wrong_only_where(lambda place: place.got == table[sorted(RANKS).index(_rank(place))])


_values_unsorted = _looked_up_in([*range(2, 11), 10, 10, 10, 1])
_values_ace_first = _looked_up_in([*range(1, 11), 10, 10, 10])
_values_as_text = gives(lambda right, cards: right.astype(str))

CARD_VALUES = [
    *MASK_CRASHES,
    Hint(
        "an array is indexed by positions, not by text. Find each card's position among the ranks first.",
        lambda miss: "arrays used as indices" in miss.error,
    ),
    Hint(
        "a plain list or a dictionary takes one index at a time. Only an array takes a whole array of positions.",
        lambda miss: "only integer scalar arrays" in miss.error or "unhashable" in miss.error,
    ),
    Hint(
        "np.searchsorted takes the sorted names first, and the things to find second.",
        lambda miss: "too deep" in miss.error and "searchsorted" in miss.error,
    ),
    Hint(
        "np.searchsorted only works on sorted names, and RANKS is not sorted as text. SORTED_RANKS is.",
        lambda miss: (
            re.search(r"searchsorted\((np\.array\()?RANKS", code_of(miss))
            and (not miss.error or "out of bounds" in miss.error)
        ),
    ),
    Hint(
        "the lookup table is too short. It needs a value for each of the 13 ranks, also those that are worth the same.",
        lambda miss: re.search(r"out of bounds for axis 0 with size 1[012]\b", miss.error),
    ),
    OWN_ARGUMENT,
    Hint(
        "the values must be numbers, and these are text. "
        "An array made from the cards holds text, whatever you put in it.",
        result_is(lambda got, right, cards: got.dtype.kind == "U"),
    ),
    Hint("the result has the shape of `cards`: one value for each card.", has_the_wrong_shape),
    Hint(
        "these are the cards' positions among the sorted ranks. Use them to pick from a table of values.",
        always(_looked_up_in([*range(13)])),
    ),
    Hint(
        "in this table an ace is 1. It becomes 11 in a later exercise.",
        always(wrong_only_where(lambda place: _rank(place) == "A" and place.got == 11)),
    ),
    Hint(
        "a jack, a queen and a king are all worth 10.",
        always(wrong_only_where(lambda place: _rank(place) in "JQK" and place.got > 10)),
    ),
    Hint(
        'the ace\'s value is in the wrong place. Among the sorted ranks, "A" follows "9", before "J".',
        always(wrong_only_where(lambda place: (_rank(place), place.got) in (("A", 10), ("Q", 1), ("Q", 11)))),
    ),
    Hint(
        'the values must stand in the order of the sorted ranks, where "10" is first and "A" follows "9".',
        always(
            wrong_only_where(lambda place: _rank(place) in ("10", "A", "Q") or place.got == place.right + 1)
        ),
    ),
    Hint("print SORTED_RANKS above your lookup table. Does each value stand under its own rank?"),
]


# Right values as text, or a right lookup in a table that is not in sorted order.
card_values_is_near = near_if(_values_as_text, _values_unsorted, _values_ace_first)

_first_card_left_out = gives(lambda right, values: right - values[:, :1])
_first_column_kept = gives(lambda right, values: np.hstack([values[:, :1], right]))
_one_column_short = gives(lambda right, values: right[:, 1:])
_last_sum_missing = gives(lambda right, values: right[:, :-1])
_last_column_dropped = gives(lambda right, values: np.hstack([values[:, :1], right[:, :-1]]))
_first_row_dropped = gives(lambda right, values: np.hstack([values[:, :1], right])[1:])

RUNNING_SUMS = [
    *MASK_CRASHES,
    Hint(
        "np.sum gives only each row's last sum. The cumulative sum keeps every step.",
        lambda miss: (
            "too many indices" in miss.error and "cumsum" not in code_of(miss) and "sum(" in code_of(miss)
        ),
    ),
    Hint(
        "with no axis, NumPy treats the table as one long row.",
        lambda miss: (
            cumsum_has_no_axis(miss) and ("too many indices" in miss.error or np.ndim(miss.got) == 1)
        ),
    ),
    OWN_ARGUMENT,
    Hint(
        "that is only each row's last sum. The cumulative sum keeps every step.",
        always(gives(lambda right, values: right[:, -1])),
    ),
    Hint(
        "an index picks one column. To pick that column and all after it, use a slice, with a colon.",
        always(gives(lambda right, values: right[:, 0])),
    ),
    Hint(
        "a slice before the comma, or with no comma, cuts rows. The columns come after the comma.",
        always(_first_row_dropped),
    ),
    Hint(
        "the sum of the first card alone is not wanted, so the result has 9 columns.",
        always(_first_column_kept),
    ),
    Hint("the sum of two cards is missing. Columns are counted from 0.", always(_one_column_short)),
    Hint("the sum of all ten cards is missing. A slice stops before its end.", always(_last_sum_missing)),
    Hint("you dropped the last column. It is the first that is not wanted.", always(_last_column_dropped)),
    Hint(
        "the first card is missing from every sum. Add up first, and drop a column afterwards.",
        always(_first_card_left_out),
    ),
    Hint(DOWN_THE_COLUMNS, adds_down_the_columns),
    Hint("the first column is the sum of two cards, and the last is the sum of all ten."),
]


# The right addition, with the wrong slice.
running_sums_is_near = near_if(
    _first_column_kept,
    _first_card_left_out,
    _one_column_short,
    _last_sum_missing,
    _last_column_dropped,
    _first_row_dropped,
)
