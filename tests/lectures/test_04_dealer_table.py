"""What lecture 04 and its lab plan say."""

import itertools

import numpy as np
import pytest

from blackjack_course.game import hand_total
from support.lectures import LectureProse

prose = LectureProse("04-dealer-table")

THROWS = list(itertools.product(range(1, 7), repeat=3))


def throws_of(total):
    return [throw for throw in THROWS if sum(throw) == total]


@prose.claims
def test_galileos_dice():
    def ways(total):
        return ", ".join(
            "+".join(map(str, throw)) for throw in throws_of(total) if list(throw) == sorted(throw)
        )

    prose.table("Sum", lambda rows: rows == [[str(total), ways(total)] for total in (9, 10)])
    nine, ten = len(throws_of(9)), len(throws_of(10))
    prose.says("10 comes in {}% of throws, and 9 in only {}%", ten / len(THROWS), nine / len(THROWS))
    assert list(map(float, prose.printed("generator =").split()[-2:])) == pytest.approx(
        [nine / 216, ten / 216], abs=1e-3
    )
    prose.says("9 has {} of the {} ways for three dice to fall, and 10 has {}", nine, len(THROWS), ten)
    orders = (len(set(itertools.permutations(faces))) for faces in ("123", "112", "111"))
    prose.says("in {} orders, a pair in {}, and three equal faces in only {}", *orders)
    prose.given("9 or 10?", "that 10 comes", "Why 10 wins")


@prose.claims
def test_the_votes_have_the_answers_that_the_slides_give():
    prose.says(f"A. `{prose.votes()[0].splitlines()[0]}`\n- B. `[2, 4, 6]`")
    assert prose.votes()[1].splitlines() == ["35", "[ 6  9 12  8]", "[15 20]"]
    assert prose.votes()[3].endswith("[False  True  True  True  True]")
    for line in "cups > 2 and cups < 8", "2 < cups < 8", "cups > 2 & cups < 8":
        prose.says(f"`{line}`")
        with pytest.raises(ValueError, match="ambiguous"):
            eval(line, prose.names)
    prose.given(
        "axis 0, and the columns are axis 1",
        "more than 2 cups, but fewer than 8",
        "counts as 1, and `False` as 0",
    )


@prose.claims
def test_the_lab_plan():
    cards = ["3", "2", "A", "9", "4", "K"]
    totals = [hand_total(cards[:size]) for size in range(2, 7)]
    prose.says(f"The cards are {', '.join(cards)}")
    prose.says("Sums: {}, {}, {}, {}, {}", *np.cumsum([3, 2, 1, 9, 4, 10])[1:])
    prose.says("Totals: {}, {}, {}, {}, {}", *totals)
    prose.says("Reached: {}, {}, {}, {}.", *totals[: [total >= 17 for total in totals].index(True) + 1])
    prose.says("gives {} numbers", len(np.sum(np.zeros((30, 4)) > 50, axis=1)))
    prose.given("a soft 18", "30 students", "4 tests", "above 50", "expects 4")
