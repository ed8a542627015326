"""Errors in a real kernel: who sees them, and what stops Run All."""

import os

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from blackjack_course import mode
from support.editing import SOLUTIONS, stub

SET_UP = "from blackjack_course import widgets\nfrom blackjack_course.checks.advisor import check"
CRASHING = "def zone(total):\n    return totl"
# Each cell, the error that it shows if any, and words that it shows otherwise. They run in this order.
STORY = [
    (stub("advise"), "", ""),
    ("plays = [advise(total, 9) for total in range(4, 22)]", "", "waiting: it needs advise\n  ○ advise: not"),
    ("print(plays)", "", "waiting: it needs advise"),
    ("def mine():\n    raise NotImplementedError()\nmine()", "", "waiting: it needs mine"),
    ("# YOUR CODE HERE\nraise NotImplementedError()", "", "waiting: it needs its own code"),
    ("next_age = ...", "", ""),
    ("print(next_age + 1)", "", "waiting: it needs next_age"),
    ("def card_value(rank)\n    return 1", "SyntaxError", ""),
    ("card_value('K')", "", "⚠ card_value: stops with an error"),
    (CRASHING, "", ""),
    ("zone(12), advise(12, 4)", "", "it needs zone and advise"),
    ("zone(12)", "", "at line 2 of the cell, in zone: return totl"),
    ("%tb", "NameError", ""),
    ("def zone(total):\n    print('Safe')", "", ""),
    ("zone(12).upper()", "", "✗ zone: not right yet"),
    ("\n\n%env SIZE=1\nnext_age = 1 / 0", "ZeroDivisionError", ""),
    ("check('next_age')", "", "its cell stopped with an error\n  ZeroDivisionError"),
    ("next_age = 20\ncheck('next_age')", "", "✓ next_age"),
    (SOLUTIONS["zone"], "", ""),
    ("zone(12) + 1", "TypeError", ""),
    ("return 5", "SyntaxError", ""),
    ("if True:\nprint()", "IndentationError", ""),
    ("raise SystemExit", "SystemExit", ""),
    ("check('advice')", "InputError", ""),
    ("check.hint(is_valid)", "", 'with the quotes: check.hint("is_valid")'),
    ("Check.Hint('zone')", "", 'check.hint("zone")'),
    ('check.hint "zone"', "", 'check.hint("zone")'),
]


def run(cells, who="", **options):
    """Like Run All, this stops at a cell that the kernel reports as failed."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, [SET_UP, *cells])))
    client = NotebookClient(notebook, timeout=300, **options)
    return [cell.outputs for cell in client.execute(env=os.environ | {mode.VARIABLE: who}).cells[1:]]


def test_run_all_goes_on_and_each_cell_says_what_happened():
    for (cell, error, words), outputs in zip(STORY, run(cell for cell, _, _ in STORY), strict=True):
        assert "".join(output.get("ename", "") for output in outputs) == error, cell
        assert words in "".join(output.get("data", {}).get("text/plain", "") for output in outputs), cell


def test_an_interrupt_still_stops_the_run():
    with pytest.raises(CellExecutionError, match="KeyboardInterrupt"):
        run(["raise KeyboardInterrupt"])


@pytest.mark.parametrize("who", ["validate", "autograde"])
def test_validate_and_graders_see_the_error_itself(who):
    with pytest.raises(CellExecutionError, match="NotImplementedError"):
        run([stub("advise"), "assert advise(16, 9) == 'Hit'"], who)
