"""Whatever a student writes near a question reaches a person, though the answer's own cell is blank."""

import json

import nbformat
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_grader.intake.finding import recognise
from blackjack_grader.marking.page import Page
from blackjack_grader.model.lesson import Lesson, as_bytes
from support.editing import add, new_cell, notebook, place, strip_labels
from support.grading import ADVISOR, hand_in
from support.instructor import teach
from support.marking import session_at
from support.term import WRITTEN

WORDS = "the edges matter"
FORMS = [
    ("code", f"advise(16, 10)  # {WORDS}"),
    ("code", f'print("{WORDS}")'),
    ("code", f"I think {WORDS}, don't you?"),
    ("code", f"answer = '{WORDS}'"),
    ("markdown", WORDS),
    ("raw", WORDS),
]


def read_by_a_person(nb, lesson=ADVISOR):
    work = recognise(json.dumps(nb).encode(), lesson)
    own = {cell.slot.name for cell in work.cells if cell.own and cell.slot and cell.slot.role == "manual"}
    return own | work.answered_nearby


@given(st.sampled_from(FORMS), st.integers(-3, 4), st.booleans(), st.booleans(), st.booleans())
def test_text_in_any_form_near_the_question_is_read(form, offset, is_added, has_labels, has_own_cell):
    nb, (kind, text) = notebook(), form
    at = place(nb, WRITTEN.name)
    if not has_own_cell:
        del nb["cells"][at]
    if is_added:
        nb["cells"].insert(at + offset, new_cell(text, kind))
    else:
        cell = nb["cells"][at + min(offset, 3)]
        cell["source"] = "".join(cell["source"]) + f"\n{text}"
    assert read_by_a_person(nb if has_labels else strip_labels(nb)) == {WRITTEN.name}


def test_a_blank_stays_blank_beside_what_the_lesson_gave_and_far_from_what_was_added():
    nb = add(notebook(), "zone(12)  # a try", after="zone_test")
    given_cell = next(cell for cell in nb["cells"] if "".join(cell["source"]) == "# run_advisor()")
    given_cell["source"] = "run_advisor()"
    assert read_by_a_person(nb) == set()


@pytest.mark.parametrize("kind", ["markdown", "code"])
def test_one_question_does_not_take_the_answer_to_another(kind, tmp_path):
    label = {
        "grade": True,
        "solution": True,
        "locked": False,
        "task": False,
        "points": 2,
        "schema_version": 3,
    }
    cells = []
    for name in ("first", "second"):
        model = "### BEGIN SOLUTION\nmodel = 1\n### END SOLUTION"
        metadata = {"nbgrader": label | {"grade_id": name}}
        cells += [nbformat.v4.new_markdown_cell(f"The {name} question.")]
        cells += [getattr(nbformat.v4, f"new_{kind}_cell")(model, metadata=metadata)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "two.ipynb")
    lesson = Lesson(tmp_path / "two.ipynb")

    def with_text(at):
        nb = json.loads(as_bytes(lesson.release))
        nb["cells"].insert(at, new_cell(WORDS, "markdown"))
        return read_by_a_person(nb, lesson)

    assert [with_text(at) for at in (0, 2, 4)] == [{"first"}, {"first", "second"}, {"second"}]
    nb = json.loads(as_bytes(lesson.release))
    nb["cells"][1]["source"] += [f"\n# {WORDS}"]
    assert read_by_a_person(nb, lesson) == {"first"}


def test_it_waits_to_be_marked_and_is_on_the_page_and_in_the_workbook(unmarked):
    hand_in(unmarked, "g", json.dumps(add(notebook(), FORMS[0][1], after=WRITTEN.name)))
    teach(unmarked, "grade 01")
    page = Page(session_at(unmarked, "g"))
    assert page.session.answer.is_unmarked and WORDS in page.work.html and "<details" not in page.work.html
    teach(unmarked, "mark 01 --sheets . --markers Ann")
    assert WORDS in str(list(openpyxl.load_workbook(unmarked.root / "Ann.xlsx").worksheets[0].values))
