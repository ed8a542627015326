"""The mistakes that people make in best_totals and reached_totals, and how each shows."""

import re

import numpy as np

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import code_of, wrote
from blackjack_course.checks.dealer_table.array_hints import (
    DOWN_THE_COLUMNS,
    MASK_CRASHES,
    OWN_ARGUMENT,
    SHAPE_CRASHES,
    adds_down_the_columns,
    has_the_wrong_shape,
)
from blackjack_course.checks.dealer_table.stages import (
    Place,
    always,
    gives,
    near_if,
    result_is,
    wrong_only_where,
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
_eleven_gained = gives(lambda right, values, sums: right + (right != sums))
_eleven_gained_if_it_fits = gives(
    lambda right, values, sums: np.where((right != sums) & (sums + 11 <= 21), sums + 11, sums)
)


def _eleven_added(miss: Miss) -> bool:
    return _eleven_gained(miss) or (_eleven_gained_if_it_fits(miss) and bool(wrote(r"\+ *11\b")(miss)))


BEST_TOTALS = [
    *MASK_CRASHES,
    *SHAPE_CRASHES,
    OWN_ARGUMENT,
    Hint("the result has the shape of `sums`.", has_the_wrong_shape),
    Hint(
        "& and | are worked out before a comparison, so put round brackets around each comparison.",
        lambda miss: not miss.error and re.search(r"[&|] *sums[ +\d]*[<>]|[<>=] *\d+ *[&|]", code_of(miss)),
    ),
    Hint(DOWN_THE_COLUMNS, adds_down_the_columns),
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
_stops_when_low = gives(lambda right, totals: totals * (np.cumsum(totals < 17, axis=1) == (totals < 17)))
_until_second_stop = gives(lambda right, totals: totals * (np.cumsum(totals >= 17, axis=1) <= 1))

REACHED_TOTALS = [
    *MASK_CRASHES,
    *SHAPE_CRASHES,
    OWN_ARGUMENT,
    Hint(
        "the result has the shape of `totals`, with 0 in the places that are not reached.",
        has_the_wrong_shape,
    ),
    Hint("that is the right mask. Now use it to choose between each total and 0.", always(_mask_returned)),
    Hint(DOWN_THE_COLUMNS, adds_down_the_columns),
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
        "this stops at the first total below 17. The mask to count is of the totals on which the dealer stops.",
        always(_stops_when_low),
    ),
    Hint(
        "a count of stops so far stays at 1 when a soft total drops below 17 again. "
        "Count only the stops before each place, and keep the places that have none.",
        lambda miss: always(_until_second_stop)(miss) and wrote(r"<= *1\b|< *2\b")(miss),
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
