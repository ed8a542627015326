"""Mistakes with masks, shapes and axes, which can happen in several of lesson 04's exercises."""

import re

import numpy as np

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import code_of
from blackjack_course.checks.dealer_table.stages import (
    ignores_its_argument,
    right_table,
)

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
            ("broadcast" in miss.error or "too many indices" in miss.error) and cumsum_has_no_axis(miss)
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


def cumsum_has_no_axis(miss: Miss) -> bool:
    return "axis" not in code_of(miss) and bool(re.search(r"cumsum\([^,\n]*\)", code_of(miss)))


def adds_down_the_columns(miss: Miss) -> bool:
    return not miss.error and bool(re.search(r"cumsum\(.*axis ?= ?0", code_of(miss)))


def has_the_wrong_shape(miss: Miss) -> bool:
    return not miss.error and np.ndim(miss.got) > 0 and np.shape(miss.got) != right_table(miss).shape
