"""Small notebooks, and random edits of any notebook, for the tests of the merge."""

import copy
import json

from hypothesis import strategies as st

from blackjack_course.editions.notebook import text
from blackjack_course.editions.record import KEY, Edition, with_record


def code(name, source, **label):
    metadata = {"nbgrader": {"grade_id": name, "schema_version": 3, **label}} if label else {}
    outputs = {"outputs": [], "execution_count": None}
    return {"cell_type": "code", "id": name, "metadata": metadata, "source": source, **outputs}


def prose(name, source):
    return {"cell_type": "markdown", "id": name, "metadata": {}, "source": source}


def released(*cells):
    notebook = {"cells": copy.deepcopy(list(cells)), "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return with_record(notebook, Edition.of(notebook))


def in_format(number, notebook):
    """As that format recorded its edition."""
    notebook = json.loads(json.dumps(notebook))
    if number < 3:
        del notebook["metadata"][KEY]["fingerprints"]
    if number < 2:
        del notebook["metadata"][KEY]
    return notebook


def find(notebook, name):
    return next(cell for cell in notebook["cells"] if cell.get("id") == name)


def texts(notebook):
    return [text(cell) for cell in notebook["cells"]]


EDITS = st.lists(
    st.tuples(
        st.sampled_from(["type", "type", "add", "delete", "move", "copy", "run"]),
        st.integers(0, 999),
        st.integers(0, 999),
        st.text('aé \t#`>"\\🂡', max_size=4),
    ),
    max_size=8,
)


def edited(notebook, edits, who, plain_cells_only=False):
    """Whatever `who` types holds their name, and is a comment in code."""
    notebook = copy.deepcopy(notebook)
    cells = notebook["cells"]
    for number, (kind, first, second, typed) in enumerate(edits):
        at, to, name = first % len(cells), second % len(cells), f"{who}-{number}"
        cell = cells[at]
        if kind == "type":
            cell["source"] = f"{text(cell)}\n# {name} {typed}"
        elif kind == "add":
            cells.insert(at, (code if second % 2 else prose)(name, f"# {name} {typed}"))
        elif kind == "run" and cell["cell_type"] == "code":
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": name}]
        elif plain_cells_only and (cell["cell_type"] == "code" or cell["metadata"]):
            continue
        elif kind == "delete" and len(cells) > 1:
            del cells[at]
        elif kind == "move":
            cells.insert(to, cells.pop(at))
        elif kind == "copy":
            cells.insert(at + 1, {**copy.deepcopy(cell), "id": name, "metadata": {}})
    return notebook
