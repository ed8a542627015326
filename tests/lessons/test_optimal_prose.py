"""The figures and claims in lesson 09's prose, and its reference against an independent calculation."""

import math
import re
from pathlib import Path

import nbformat
import pytest

from blackjack_course.checks.optimal.exercises import AGAINST
from blackjack_course.engine import dealer_odds, house_edge, play_values, textbook
from blackjack_course.game import UPCARDS, Chart, Rules
from blackjack_course.game.chart import TOTAL_ROWS
from blackjack_reference.optimal import hidden as reference
from support.prose import Prose, less_than, more_than
from support.worked import given_cell, worked

prose = Prose("09-optimal")

NOTEBOOK = Path(__file__).parents[2] / "source" / "09-optimal" / "optimal.ipynb"


def test_the_endless_shoe_is_the_limit_of_large_ones():
    # The gap shrinks as 1 / decks, so two sizes point to the limit.
    for upcard in UPCARDS:
        eight, sixteen = (dealer_odds(Rules(decks=decks), upcard=upcard).bust for decks in (8, 16))
        assert reference.odds_before(upcard)[5] == pytest.approx(2 * sixteen - eight, abs=3e-5)
        eight, sixteen = (play_values(["A", "5"], upcard, Rules(decks=decks)) for decks in (8, 16))
        standing = reference.standing_for(upcard)
        endless = {
            "Stand": standing[16],
            "Hit": reference.hit_value(16, True, standing),
            "Double": reference.double_value(16, True, standing),
        }
        assert endless == pytest.approx({play: 2 * sixteen[play] - eight[play] for play in eight}, abs=3e-4)


def test_the_ready_made_values_are_the_real_ones_rounded():
    cells = nbformat.read(NOTEBOOK, 4).cells
    lesson = {}
    exec(next(cell.source for cell in cells if "AGAINST_6 =" in cell.source), lesson)
    for upcard, standing in AGAINST.items():
        assert (
            standing
            == lesson[f"AGAINST_{upcard}"]
            == tuple(round(v, 3) for v in reference.standing_for(upcard))
        )


@prose.claims
def test_the_worked_examples():
    names = worked("09-optimal")
    for words in "CHANCES = {", "def add_card", "FINALS = ", "AGAINST_10 = ":
        exec(given_cell("09-optimal", words), names)
    prose.examples(names)
    assert reference.dealer_chance(16, False, 22) == pytest.approx(8 / 13)
    standing = reference.stand_value(17, (0.1, 0.15, 0.2, 0.25, 0.05, 0.25))
    prose.says("which is {}", standing)
    assert reference.hit_value(20, False, AGAINST[10]) == pytest.approx((0.963 - 12) / 13)
    assert reference.double_value(20, False, AGAINST[10]) == pytest.approx(2 * (0.963 - 12) / 13)
    assert reference.best_code(0.28, 0.19, 0.38) == "Ds"
    prose.says("over {} calls", 10 ** int(math.log10(sum(6**depth for depth in range(21)))))
    prose.says("a {}, {}, {}, {} or ten busts", *(value for value in range(2, 10) if 16 + value > 21))
    prose.says("the first {} values all the same", AGAINST[10].count(AGAINST[10][0]))
    prose.says("above 21 is worth {}", reference.stand_value(22, (0, 0, 0, 0, 0, 1)))
    prose.says("| above 21 | {} |", reference.stand_value(22, (0, 0, 0, 0, 0, 1)))


@prose.claims
def test_three_of_260_cells_differ_and_cost_under_a_hundredth_of_a_point():
    def play(total, upcard, soft):
        standing = reference.standing_for(upcard)
        hit, double = (
            reference.hit_value(total, soft, standing),
            reference.double_value(total, soft, standing),
        )
        return reference.best_code(standing[total], hit, double)

    mine = Chart.from_function(play)
    prose.says("how many of the {} will", len(TOTAL_ROWS) * len(UPCARDS))
    cells = [f"{row} against a {upcard}" for row, upcard in mine.differences(textbook()) if row in TOTAL_ROWS]
    prose.says(f"just {{}} cells differ: {', '.join(cells[:-1])}, and {cells[-1]}", len(cells))
    cost = house_edge(mine, split=True) - house_edge("textbook")
    assert cost > 0
    prose.says("within {} of a percentage point", 10 ** math.ceil(math.log10(100 * cost)))


@prose.claims
def test_16_against_a_10_is_a_close_call():
    values = play_values(["10", "6"], 10)
    assert next(iter(values)) == "Hit" and next(iter(play_values(["4", "5", "7"], 10))) == "Stand"
    prose.given("hit 16 against a 10", "one 16 from another. Against a 10, try 10 and 6, and then 4, 5 and 7")
    # Each play's variance is about 0.7, and the margin must come down to the gap.
    hands = 1.96**2 * 2 * 0.7 / (values["Hit"] - values["Stand"]) ** 2
    prose.says("over {} such hands", more_than(hands))


@prose.claims
def test_the_edges_quoted():
    book = textbook()
    prose.says("from about {}% for `basic` down to about {}%", house_edge("basic"), house_edge(book))
    assert house_edge("optimal") > 0
    small = 100 * (house_edge(book.with_code("hard 16", 10, "S")) - house_edge(book))
    large = 100 * (house_edge(book.with_code("hard 20", 10, "H")) - house_edge(book))
    prose.says("hard 16 against a 10 adds less than {} points", less_than(small))
    prose.says("hard 20 against a 10 adds more than {}", more_than(large))


@prose.claims
def test_the_other_figures():
    prose.quotes("A six wins 4", "loses 1.", "1 or 2 squares", "distance is 0", "below 0")
    prose.given("1956", "`total` is 2 to 26", "is 17 to 22, where 22 stands", "gives 1 or 0", "add up to 1")
    prose.given("ending on 17, 18, 19, 20, 21", "may be 0", "from 0 to 30", "standing on 18")
    prose.given("win 1 if the dealer busts or ends lower, get 0 for a tie, and lose 1")
    prose.given("hard 4 to 20 or a soft 12 to 20", "5 of the points", "15,000 function calls")
    prose.given("ten times as much", "6 to 5", "on 16 the two", "on 20 hitting")


@prose.claims
def test_the_steps_of_recursion():
    names = worked("09-optimal")
    for cell in prose.cells:
        defines = re.search(r"^def |^SPINNER|^CHANCES", cell.source, re.M)
        if cell.cell_type == "code" and defines and "def my_play" not in cell.source:
            exec(cell.source, names)
    prose.examples(names)
    chances = [names["landing_chance"](distance) for distance in (2, 1, 3)]
    prose.says("Distance 3 calls distances 2 and 1, which return {} and {}, so it returns {}", *chances)
    prose.given(
        "landing_chance(3)", "quick_roll_value(3)", "it is worth 0", "50% are red, 30% are blue and 20%"
    )
    prose.says("the chance is {}. Otherwise it is 5/6", names["no_six_chance"](0))
    prose.says("`True` into {} and `False` into {}", int(True), int(False))
    prose.quotes("square 5", "spin a 1", "move 3 squares")
    assert [round(names["quick_roll_value"](rolls), 2) for rolls in range(4)] == [0, 3.5, 4.25, 4.67]
