"""What students get of a lesson's source."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from blackjack_course.errors import InputError
from blackjack_grader.model.lesson import Lesson

SOLUTION = {"schema_version": 3, "solution": True, "grade": False, "locked": False, "task": False}


def lesson_of(tmp_path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), tmp_path / "small.ipynb")
    return Lesson(tmp_path / "small.ipynb")


def warm_up(source):
    return new_code_cell(source, metadata={"nbgrader": {**SOLUTION, "grade_id": "warm_up_total"}})


@pytest.mark.parametrize(
    ("source", "released"),
    [
        ("card = 9\ntotal = card + 7  # ANSWER\ntotal", "card = 9\ntotal = ...\ntotal"),
        ("low = 1  # ANSWER\ntotal = low == 1 # ANSWER", "low = ...\ntotal = ..."),
        (
            "def total():\n    ### BEGIN SOLUTION\n    return 16\n    ### END SOLUTION",
            "def total():\n    # YOUR CODE HERE\n    raise NotImplementedError()",
        ),
    ],
)
def test_a_warm_up_loses_its_answer_and_nothing_else(tmp_path, source, released):
    (slot,) = lesson_of(tmp_path, warm_up(source)).slots
    assert (slot.released, slot.is_warm_up, slot.defines, slot.points) == (released, True, "total", 0)


@pytest.mark.parametrize(
    ("cell", "why"),
    [
        (warm_up("total = [\n    16,\n]  # ANSWER"), "on one line"),
        (new_code_cell("a = 1  # ANSWER"), "warm_up_"),
    ],
)
def test_an_answer_that_would_stay_in_the_release_is_refused(tmp_path, cell, why):
    with pytest.raises(InputError, match=why):
        _ = lesson_of(tmp_path, cell).release


def test_a_picture_in_a_model_answer_is_not_released(tmp_path):
    cell = new_markdown_cell(
        "![](attachment:a%20question.png)\n### BEGIN SOLUTION\n![](attachment:a.png)\n### END SOLUTION",
        metadata={"nbgrader": {**SOLUTION, "grade": True, "points": 1, "grade_id": "why"}},
        attachments={name: {"image/png": "AAAA"} for name in ("a question.png", "a.png")},
    )
    assert list(lesson_of(tmp_path, cell).release.cells[0].attachments) == ["a question.png"]
