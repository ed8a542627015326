"""The figures and claims in lesson 09's prose, and its reference against an independent calculation."""

from pathlib import Path

import nbformat
import pytest

from blackjack_course.checks.optimal.exercises import AGAINST
from blackjack_course.engine import dealer_odds, house_edge, play_values, textbook
from blackjack_course.game import UPCARDS, Chart, Rules
from blackjack_course.game.chart import TOTAL_ROWS
from blackjack_reference.optimal import hidden as reference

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


def test_the_worked_examples():
    assert reference.dealer_chance(16, False, 22) == pytest.approx(8 / 13)
    assert reference.stand_value(17, (0.1, 0.15, 0.2, 0.25, 0.05, 0.25)) == pytest.approx(-0.4)
    assert reference.hit_value(20, False, AGAINST[10]) == pytest.approx((0.963 - 12) / 13)
    assert reference.double_value(20, False, AGAINST[10]) == pytest.approx(2 * (0.963 - 12) / 13)
    assert reference.best_code(0.28, 0.19, 0.38) == "Ds"
    assert sum(6**depth for depth in range(21)) > 1e15


def test_three_of_260_cells_differ_and_cost_under_a_hundredth_of_a_point():
    def play(total, upcard, soft):
        standing = reference.standing_for(upcard)
        hit, double = (
            reference.hit_value(total, soft, standing),
            reference.double_value(total, soft, standing),
        )
        return reference.best_code(standing[total], hit, double)

    mine = Chart.from_function(play)
    assert len(TOTAL_ROWS) * len(UPCARDS) == 260
    differences = [cell for cell in mine.differences(textbook()) if cell[0] in TOTAL_ROWS]
    assert differences == [("soft 12", 6), ("soft 13", 5), ("soft 15", 4)]
    assert 0 < house_edge(mine, split=True) - house_edge("textbook") < 0.0001


def test_16_against_a_10_is_a_close_call():
    values = play_values(["10", "6"], 10)
    assert next(iter(values)) == "Hit" and next(iter(play_values(["4", "5", "7"], 10))) == "Stand"
    # Each play's variance is about 0.7, and the margin must come down to the gap.
    assert 1.96**2 * 2 * 0.7 / (values["Hit"] - values["Stand"]) ** 2 > 100_000


def test_the_edges_quoted():
    book = textbook()
    assert round(house_edge("basic"), 3) == 0.033 and round(house_edge(book), 3) == 0.004
    assert house_edge("optimal") > 0
    assert 0 < house_edge(book.with_code("hard 16", 10, "S")) - house_edge(book) < 0.0002
    assert house_edge(book.with_code("hard 20", 10, "H")) - house_edge(book) > 0.04
