"""The notebook of model answers is whole, and holds nothing else of source/."""

import ast

import nbformat
import pytest

from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish.solutions import solved_notebook
from support.grading import each_lesson, graded, small_course
from support.instructor import refusal, teach


@each_lesson
def test_it_has_the_code_of_source_and_no_marker_test_or_rubric(lesson):
    notebook = solved_notebook(lesson, lesson.source)
    nbformat.validate(notebook)
    text = as_bytes(notebook).decode()
    for secret in ("SOLUTION", "HIDDEN", "MARK SCHEME", "ANSWER", "blackjack_reference", "blackjack_grader"):
        assert secret not in text
    assert not any(item.text in text for rubric in lesson.rubrics.values() for item in rubric.items)
    for slot, cell, source in zip(lesson.slots, notebook.cells, lesson.source.cells, strict=True):
        if slot.role == "answer":
            assert ast.dump(ast.parse(cell.source)) == ast.dump(ast.parse(source.source))
        elif slot.role == "manual":
            assert cell.source and source.source.startswith(cell.source)
        else:
            assert cell.source == slot.released


def test_the_project_is_solved_for_the_casino_that_is_named(tmp_path):
    course = small_course(tmp_path, ("11-project",))
    assert "--casino" in refusal(course, "solutions 11 --out s.ipynb")
    teach(course, "solutions 11 --casino sample-07 --out s.ipynb")
    solved = (tmp_path / "s.ipynb").read_bytes()
    assert b"sample-07" in solved
    assert {result.outcome for result in graded(solved, course.lesson("11")).values()} == {"passed"}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--out source/01-advisor/advisor.ipynb", "must not be saved"),
        ("--out release/01-advisor/solved.ipynb", "must not be saved"),
        ("--out gradebook.db", "Name a notebook"),
        ("--out s.ipynb --casino x", "Leave the code 'x' out"),
    ],
)
def test_it_is_not_written_where_it_would_do_harm(course, flags, words):
    assert words in refusal(course, f"solutions 01 {flags}")
