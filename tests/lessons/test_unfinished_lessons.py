"""Each lesson runs on with any one answer missing or crashing.

One kernel runs the solved lesson. Then, for each answer and each way of breaking it, the kernel goes back to the
solved state and runs that answer, its check, and only those later cells that depend on it.
"""

import ast
import re

import nbformat
import pytest
from nbclient import NotebookClient

from blackjack_course.checks.authoring.checker import METADATA_KEY, WARM_UP_KEY
from blackjack_course.checks.notebook.cell_runs import names_bound
from support.grading import each_lesson
from support.worked import copy_data

pytestmark = pytest.mark.slow

KEEP = """solved = {name: value for name, value in globals().items() if not name.startswith("_")}
solved_runs, solved_cells = list(_blackjack_runs), len(_ih)"""
GO_BACK = """globals().update(solved, _blackjack_runs=list(solved_runs))
del _ih[solved_cells:-1]
for name in {names}:
    globals().pop(name, None)"""


def shortened(code):
    """The long experiments fail or run in the same way on a few rounds."""
    code = re.sub(r"(players=)\d+_000", r"\g<1>20", code)
    return re.sub(r"(?<!bankroll=)\b\d+(_000)+\b", "300", code)


def ways_to_break(blank):
    crashing = blank.replace("raise NotImplementedError()", "1 / 0").replace("= ...", "= 1 / 0")
    return dict.fromkeys([blank, crashing, blank + "\n("])


def defined_by(code):
    statements = ast.parse(code).body
    named = {each.name for each in statements if isinstance(each, ast.FunctionDef | ast.ClassDef)}
    others = (each for each in statements if not isinstance(each, ast.FunctionDef | ast.ClassDef))
    return named.union(*(names_bound(ast.unparse(each)) for each in others))


def dependents(name, later):
    names, found = {name}, []
    for slot, code in later:
        if names & {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}:
            found.append((slot, code))
            names |= defined_by(code)
    return found, names


def said_by(cell):
    return "".join(output.get("data", {}).get("text/plain", "") for output in cell.outputs)


@each_lesson
def test_any_one_answer_may_be_missing_or_crash(lesson, tmp_path):
    solved = [
        (slot, cell.source if slot.role == "answer" else shortened(cell.source))
        for slot, cell in zip(lesson.slots, lesson.source.cells, strict=True)
        if slot.is_code and not cell.source.startswith(("check(", "check.progress("))
    ]
    notebook, trials = nbformat.v4.new_notebook(), []

    def add(code):
        notebook.cells.append(nbformat.v4.new_code_cell(code))
        return len(notebook.cells) - 1

    clean = [add(code) for _, code in solved]
    add(KEEP)
    for index, (slot, _) in enumerate(solved):
        if slot.role == "answer":
            later, names = dependents(slot.defines, solved[index + 1 :])
            for broken in ways_to_break(slot.released):
                add(GO_BACK.format(names=sorted(names)))
                add(broken)
                checked = add(f'check("{slot.defines.replace("casino_code", "card_values")}")')
                trials.append((slot.defines, checked, [add(code) for _, code in later]))

    copy_data(lesson, tmp_path)
    # Like Run All, this stops at a cell that the kernel reports as failed.
    client = NotebookClient(notebook, timeout=300)
    client.on_comm_open_jupyter_widget = lambda message: None
    cells = client.execute(cwd=str(tmp_path)).cells

    def errors(indexes):
        outputs = [(cells[index].source, output) for index in indexes for output in cells[index].outputs]
        return [(source, output.evalue) for source, output in outputs if output.output_type == "error"]

    assert errors(clean) == [] and not any("is waiting" in said_by(cells[index]) for index in clean)
    for name, checked, later in trials:
        assert errors([checked, *later]) == [], name
        metadata = cells[checked].outputs[-1].metadata
        assert (metadata.get(METADATA_KEY) or metadata[WARM_UP_KEY])["status"] != "passed", name
        for index in later:
            if needs := re.search("This cell is waiting: it needs (.*)", said_by(cells[index])):
                assert name in re.findall(r"\w+", needs[1]), (name, cells[index].source)
