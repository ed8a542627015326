"""The points in a lesson's text follow its cells."""

import copy
import re

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_markdown_cell, new_notebook

from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.stated_points import StatePoints
from support.authoring import grading_cell
from support.grading import LESSONS, ROOT

STORED = Lesson(ROOT / "tests/fixtures/format-1/course/source/01-advisor/advisor.ipynb")


def restated(notebook):
    return StatePoints().preprocess(notebook, {})[0]


def graded_labels(notebook):
    return [
        cell.metadata.nbgrader for cell in notebook.cells if "points" in cell.metadata.get("nbgrader", {})
    ]


@pytest.mark.parametrize("lesson", [*LESSONS, STORED], ids=lambda lesson: lesson.name)
@settings(max_examples=3)
@given(data=st.data())
def test_every_heading_and_total_follows_its_cells(lesson, data):
    assert restated(copy.deepcopy(lesson.source)) == lesson.source
    notebook = copy.deepcopy(lesson.source)
    labels = graded_labels(notebook)
    for label in labels:
        label.points = data.draw(st.sampled_from([0, 1, 2.5, 40]))
    text = "\n".join(cell.source for cell in restated(notebook).cells)
    points = [label.points for label in labels]
    assert list(map(float, re.findall(r"^#.*\(([\d.]+) points?\)", text, re.MULTILINE))) == points
    if lesson.max_score:
        assert f"is worth {sum(points):g} point" in text
    if written := [label.points for label in labels if label.solution]:
        assert re.search(rf": {sum(points) - sum(written):g} for .* and {sum(written):g} for a", text)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["## A (9 points)", "### 1 [4 pts]", 1, "### 2", 2], "## A (3 points)|### 1 [1 pt]|### 2"),
        (
            ["**Question 1 (5 marks).**", 2, 3, "Task 2 (1 point)", 4],
            "**Question 1 (5 marks).**|Task 2 (4 points)",
        ),
        (["This question is worth **5 points**.", 2], "This question is worth **2 points**."),
        (["# Bugs (28 points)\nEach earns 4 points.", 14], "# Bugs (14 points)\nEach earns 2 points."),
        (["# Hit (20 points)\n5 of the points are", 10], "# Hit (10 points)\n2.5 of the points are"),
        (["An ace is worth 11 points. Plot the line (100 points).", 2], None),
        (["```python\n# Sample (100 points)\n```", 2], None),
        (["# On paper (5 points)", "# Code", 2], None),
        (["Part a (2 points)\n\nPart b (3 points)", 5], None),
        (["Questions 1 and 2 (5 points each)", "Question 1 (5 points each)", 5, 5], None),
    ],
)
def test_an_instructors_own_words(cells, expected):
    notebook = new_notebook(
        cells=[
            new_markdown_cell(one) if isinstance(one, str) else grading_cell("t", "", one) for one in cells
        ]
    )
    text = "|".join(cell.source for cell in restated(notebook).cells if cell.source)
    assert text == (expected or "|".join(one for one in cells if isinstance(one, str)))


def test_a_stored_lesson_is_released_with_the_points_of_its_cells(tmp_path):
    notebook = nbformat.read(STORED.path, 4)
    next(label for label in graded_labels(notebook) if label.grade_id == "advise_test").points = 7
    nbformat.write(notebook, tmp_path / "advisor.ipynb")
    text = "\n".join(cell.source for cell in Lesson(tmp_path / "advisor.ipynb").release.cells)
    assert "the advisor (7 points)" in text and "worth 72 points: 62 for five exercises and 10 for" in text
