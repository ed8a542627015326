"""The mistakes that people make in lesson 04's first four exercises, and how each shows."""

import re

import numpy as np

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.core.evidence import code_of
from blackjack_course.checks.dealer_table.stages import (
    Evidence,
    Place,
    always,
    gives,
    ignores_its_argument,
    near_if,
    result_is,
    right_table,
    wrong_only_where,
)
from blackjack_course.game import RANKS

MASK_CRASHES = [
    Hint(
        "`if`, `and` and `or` want one Boolean, and a mask holds many. "
        "Use np.where, & and |, with round brackets around each comparison.",
        lambda miss: "truth value of an array" in miss.error,
    ),
    Hint(
        "a table has only two axes: 0 works down the columns, and 1 along the rows. One row alone has only axis 0.",
        lambda miss: "AxisError" in miss.error,
    ),
]
SHAPE_CRASHES = [
    Hint(
        "one of these tables has become one long row. That happens when np.cumsum is given no axis.",
        lambda miss: (
            ("broadcast" in miss.error or "too many indices" in miss.error) and _cumsum_has_no_axis(miss)
        ),
    ),
    Hint(
        "two tables can only be combined if their shapes match. Print each .shape, and slice the wider one.",
        lambda miss: "broadcast" in miss.error or "boolean index did not match" in miss.error,
    ),
]
OWN_ARGUMENT = Hint(
    "the result is the same whatever table is given. Work from the argument, and not from the lesson's own tables.",
    ignores_its_argument,
)
DOWN_THE_COLUMNS = "axis 0 works down the columns, from one hand into the next. A hand lies along a row."


def _cumsum_has_no_axis(miss: Miss) -> bool:
    return "axis" not in code_of(miss) and bool(re.search(r"cumsum\([^,\n]*\)", code_of(miss)))


def _adds_down_the_columns(miss: Miss) -> bool:
    return not miss.error and bool(re.search(r"cumsum\(.*axis ?= ?0", code_of(miss)))


def _has_the_wrong_shape(miss: Miss) -> bool:
    return not miss.error and np.ndim(miss.got) > 0 and np.shape(miss.got) != right_table(miss).shape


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
    Hint("the result has the shape of `cards`: one value for each card.", _has_the_wrong_shape),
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
            _cumsum_has_no_axis(miss) and ("too many indices" in miss.error or np.ndim(miss.got) == 1)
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
    Hint(DOWN_THE_COLUMNS, _adds_down_the_columns),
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


def _dealt(place: Place) -> list[int]:
    """The values dealt up to this place in a row of totals."""
    return place.given[0][: place.column + 2]


def _low(place: Place) -> int:
    return int(place.given[1][place.column])


def _added(place: Place) -> int:
    return int(place.got - _low(place))


_choices_swapped = gives(lambda right, values, sums: np.where(right == sums, sums + 10, sums))
_first_card_missed = wrong_only_where(lambda place: _added(place) == 0 and 1 not in _dealt(place)[1:])
_one_card_late = wrong_only_where(lambda place: _added(place) == 0 and 1 not in _dealt(place)[:-1])
_eleven_added = gives(lambda right, values, sums: right + (right != sums))

BEST_TOTALS = [
    *MASK_CRASHES,
    *SHAPE_CRASHES,
    OWN_ARGUMENT,
    Hint("the result has the shape of `sums`.", _has_the_wrong_shape),
    Hint(
        "& and | are worked out before a comparison, so put round brackets around each comparison.",
        lambda miss: not miss.error and re.search(r"[&|] *sums[ +\d]*[<>]|[<>=] *\d+ *[&|]", code_of(miss)),
    ),
    Hint(DOWN_THE_COLUMNS, _adds_down_the_columns),
    Hint(
        "np.where takes its second argument where the mask is true, and its third elsewhere. Yours are swapped.",
        always(_choices_swapped),
    ),
    Hint("the ace is already in the sum as 1, so counting it as 11 adds only 10.", always(_eleven_added)),
    Hint(
        "these are the sums, unchanged: no ace is ever counted as 11. In `values`, an ace is the number 1.",
        lambda miss: (
            always(gives(lambda right, values, sums: sums))(miss)
            and not always(wrong_only_where(lambda place: _low(place) == 11))(miss)
            and not always(wrong_only_where(lambda place: _dealt(place)[0] == 1))(miss)
        ),
    ),
    Hint(
        "a sum of exactly 11 still has room for a high ace: that makes 21.",
        always(wrong_only_where(lambda place: _low(place) == 11 and _added(place) == 0)),
    ),
    Hint(
        "no ace has been dealt yet at that point. "
        "Only a hand with an ace can gain 10, and one that comes later cannot count.",
        always(wrong_only_where(lambda place: 1 not in _dealt(place) and _added(place) == 10)),
    ),
    Hint(
        "an ace counts 11 only if the total then stays at 21 or less.",
        always(wrong_only_where(lambda place: 1 in _dealt(place) and _added(place) == 10)),
    ),
    Hint(
        "one ace at most counts 11, however many there are.",
        always(wrong_only_where(lambda place: _added(place) == 10 * _dealt(place).count(1) > 0)),
    ),
    Hint(
        "an ace that is the very first card is missed. Count the aces first, and drop a column afterwards.",
        always(_first_card_missed),
    ),
    Hint(
        "an ace is only noticed one card late. The first column of `sums` belongs with the second of `values`.",
        always(_one_card_late),
    ),
    Hint(
        "with two or more aces, one of them can still count 11. Ask whether the count of aces is above 0.",
        always(wrong_only_where(lambda place: _added(place) == 0 and _dealt(place).count(1) > 1)),
    ),
    Hint(
        "a single ace is missed. One ace or more is enough.",
        always(wrong_only_where(lambda place: _added(place) == 0 and _dealt(place).count(1) == 1)),
    ),
    Hint(
        "an ace is forgotten as soon as another card comes. Every ace dealt so far matters.",
        always(wrong_only_where(lambda place: _added(place) == 0 and _dealt(place)[-1] != 1)),
    ),
    Hint("print each of your masks for this row. A total gains 10 where an ace has come and there is room."),
]


# The right masks, used in the wrong way or sliced at the wrong end.
best_totals_is_near = near_if(_choices_swapped, _eleven_added, _first_card_missed, _one_card_late)


def _before(place: Place) -> list[int]:
    return place.given[0][: place.column]


_stops_on_16 = wrong_only_where(lambda place: place.got == 0 and 16 in _before(place))
_last_total_lost = gives(lambda right, totals: right * (right < 17))
_kept_and_cleared_swapped = gives(lambda right, totals: totals - right)
_mask_returned = result_is(lambda got, right, totals: got.dtype == bool and np.array_equal(got, right > 0))

REACHED_TOTALS = [
    *MASK_CRASHES,
    *SHAPE_CRASHES,
    OWN_ARGUMENT,
    Hint(
        "the result has the shape of `totals`, with 0 in the places that are not reached.",
        _has_the_wrong_shape,
    ),
    Hint("that is the right mask. Now use it to choose between each total and 0.", always(_mask_returned)),
    Hint(DOWN_THE_COLUMNS, _adds_down_the_columns),
    Hint(
        "you keep just the totals that should become 0. np.where takes its second argument where the mask is true.",
        always(_kept_and_cleared_swapped),
    ),
    Hint(
        "the dealer stops on 17 itself.",
        always(wrong_only_where(lambda place: place.right == 0 and 17 in _before(place))),
    ),
    Hint(
        "the total on which the dealer stops is reached too, bust or not, so keep it.",
        always(wrong_only_where(lambda place: place.right >= 17 and place.got == 0)),
    ),
    Hint(
        "the dealer does not stop on 16, but takes another card.",
        always(_stops_on_16),
    ),
    Hint(
        "a total is not judged alone. Keep it if no earlier total in its row is 17 or more, whatever it is itself.",
        always(gives(lambda right, totals: totals * (totals < 17))),
    ),
    Hint(
        "the totals before the last are reached too, so keep them.",
        always(gives(lambda right, totals: right * (right >= 17))),
    ),
    Hint(
        "once the dealer has stopped, nothing later is reached, even if a soft total drops below 17 again.",
        always(
            wrong_only_where(lambda place: place.right == 0 and min(place.given[0][place.column - 1 :]) < 17)
        ),
    ),
    Hint(
        "the dealer does not go on until bust, but stops on 17 or more.",
        always(wrong_only_where(lambda place: place.right == 0 and max(_before(place)) <= 21)),
    ),
    Hint(
        "a total is reached if no total before it in its row is 17 or more. Print each of your masks for this row."
    ),
]


# The right way to stop, but one step short, or with the wrong things kept.
reached_totals_is_near = near_if(_last_total_lost, _stops_on_16, _kept_and_cleared_swapped, _mask_returned)
