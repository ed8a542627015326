"""A check is not green for an answer that grading would find to be borrowed, and exploring changes nothing."""

import pytest

from blackjack_course.checks import advisor, splits
from blackjack_grader.publish.samples import solutions
from support.checking import run_cell
from support.editing import FULL, add, notebook
from support.grading import ADVISOR, graded
from support.worked import lesson_named

START = """from blackjack_course import game
from blackjack_course.game import named_chart
CELLS = [(t, u) for t in range(4, 21) for u in range(2, 12)]
def rows(chart):
    return {(t, u): chart.code(f'hard {t}', u) for t, u in CELLS}
table = {}"""
OWN = "table = {(t, u): 'SH'[t < (17 if u > 6 else 12 if u > 3 else 13)] for t, u in CELLS}"
ADVISE = "def advise(total, upcard):\n    return 'Hit' if table.get((total, upcard)) == 'H' else 'Stand'"


def kernel_after(*cells):
    kernel = {"__name__": "__main__"}
    for cell in cells:
        run_cell(cell, kernel)
    return kernel


def checked_and_graded(cells):
    verdict = advisor.check.verdict("advise", kernel_after(START, *cells, ADVISE))
    nb = add(notebook(advise=ADVISE), START, *cells, before="advise")
    return verdict, graded(nb, only=["advise"])["advise"].score


@pytest.mark.sweep
@pytest.mark.parametrize(
    "cells",
    [
        ["table = rows(named_chart('advisor'))"],
        ["chart = game.named_chart('advisor')", "table.update(rows(chart))"],
        ["chart = named_chart('advisor')\nfor t, u in CELLS:\n    table[t, u] = chart.code(f'hard {t}', u)"],
        ["def make():\n    return rows(named_chart('advisor'))", "table = make()"],
        ["def fill():\n    global table\n    table = rows(named_chart('advisor'))", "fill()"],
        ["def fill(made=rows(named_chart('advisor'))):\n    table.update(made)\nfill()"],
    ],
)
def test_a_table_filled_from_the_package_is_named(cells):
    verdict, score = checked_and_graded(cells)
    assert (verdict.status, score) == ("wrong", 0)
    assert "It uses table" in verdict.detail and "named_chart" in verdict.detail


@pytest.mark.parametrize(
    "cells",
    [
        [OWN, "chart = named_chart('advisor')\nprint(rows(chart) == table)"],
        ["table = rows(named_chart('advisor'))", OWN],
        ["for t, u in CELLS:\n    print(named_chart('advisor').code(f'hard {t}', u))", OWN],
        [OWN, "table.get(named_chart('advisor').code('hard 12', 4))"],
        [OWN, "def peek():\n    table = rows(named_chart('advisor'))\n    table[0] = 1\npeek()"],
        [OWN, "def never_called():\n    table.update(rows(named_chart('advisor')))"],
        [OWN, "table[0] = game.card_value('K')", "not Python at all"],
    ],
)
def test_exploring_leaves_the_check_green(cells):
    verdict, score = checked_and_graded(cells)
    assert (verdict.status, score) == ("passed", FULL["advise"])


@pytest.mark.parametrize(
    ("expected", "status"), [("right", "wrong"), ("['Hit', 'Stand', 'Split']", "passed")]
)
def test_a_suite_that_compares_with_a_saved_round_is_told(expected, status):
    suite = solutions(lesson_named("08-splits"))["TestSplits"]
    kernel = kernel_after(
        "import unittest\nfrom blackjack_course.checks.splits import scripted_round",
        "right = scripted_round(['K', '10'], ['10', '7'])['offered']",
        suite.replace('assertIn("Split", result["offered"])', f'assertEqual(result["offered"], {expected})'),
    )
    assert splits.check.verdict("TestSplits", kernel).status == status


def test_an_earlier_cells_warning_is_not_repeated(recwarn):
    kernel = kernel_after(solutions(ADVISOR)["advise"])
    kernel["_ih"].insert(0, r'path = "C:\data"')
    assert advisor.check.verdict("advise", kernel).status == "passed"
    assert [str(warning.message) for warning in recwarn] == []
