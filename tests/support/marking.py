"""A small class that is graded and waits to be marked, and the marking page as a test drives it."""

import json
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

from blackjack_grader.marking.session import MarkingSession
from blackjack_grader.model.course import Course
from support.editing import place
from support.grading import ADVISOR, hand_in, small_course, solved
from support.installing import free_ports
from support.instructor import edit_lesson, teach
from support.lab import LabServer
from support.pages import PNG_TEXT
from support.term import WRITTEN, enrol

ITEMS = ("Chooses hands on boundaries.", "Gives the right advice.", "Says why `<` differs only there.")
MODEL = "A model answer."
# f has left the answer blank, and g has handed nothing in.
ANSWERS = {
    "a": "The reasons of A.",
    "b": '=HYPERLINK("b", "B")',
    "c": "The reasons of C. <script>alert(1)</script>",
    "d": "<r>é & 中文\x07</r>",
    "e": "The reasons of E.",
}


def set_rubric(course, *items):
    """Each item is its points and its text. With none, the lesson has no rubric."""
    lines = "".join(f"- {points} points: {text}\n" for points, text in items)
    region = f"\n\n=== BEGIN MARK SCHEME ===\n{lines}\nFor markers only.\n=== END MARK SCHEME ===" * bool(
        items
    )
    edit_lesson(
        course, lambda cells: cells[place({"cells": cells}, WRITTEN.name)].update(source=MODEL + region)
    )


def set_item_points(course, *points):
    set_rubric(course, *zip(points, ITEMS, strict=True))


def with_chart(answer):
    """A solved notebook with this written answer, and under it an added cell with a saved chart."""
    notebook = json.loads(solved(**{WRITTEN.name: answer}))
    chart = {"output_type": "display_data", "data": {"image/png": PNG_TEXT}, "metadata": {}}
    cell = {"cell_type": "code", "id": "mine", "metadata": {}, "source": "mine = 1", "outputs": [chart]}
    notebook["cells"].insert(place(notebook, WRITTEN.name) + 1, cell)
    return json.dumps(notebook)


@cache
def _graded_once(base):
    course = small_course(base / "unmarked" / "course", ("01-advisor", "02-hands"))
    set_item_points(course, 5, 2, 3)
    rows = "".join(
        f"{id},Sample,{id.upper()},S{section}\n" for id, section in zip("abcdefg", "1112333", strict=True)
    )
    enrol(course, f"id,first name,last name,section\n{rows}")
    for student, answer in ANSWERS.items():
        hand_in(course, student, with_chart(answer) if student == "a" else solved(**{WRITTEN.name: answer}))
    hand_in(course, "f", solved())
    teach(course, "grade 01")
    return course


@pytest.fixture
def unmarked(tmp_path_factory, tmp_path):
    return Course.open(
        shutil.copytree(_graded_once(tmp_path_factory.getbasetemp()).root, tmp_path / "course")
    )


def session_at(course, student=None):
    course = Course.open(course.root)
    session = MarkingSession(course, course.lesson(ADVISOR.name))
    if student:
        go_to(session, student)
    return session


def go_to(session, student):
    session.set_filter("all")
    for _ in session.answers:
        if session.answer.student == student:
            return
        session.skip()
    raise AssertionError(f"{student} is not on the page")


class MarkingLab(LabServer):
    """The JupyterLab that `mark` starts."""

    settings = {}

    def __init__(self, root, lesson):
        super().__init__(root)
        self._lesson = lesson

    def command(self):
        program = Path(sys.executable).with_name("blackjack-teach")
        return [program, "mark", self._lesson, "--no-browser", "--port", *map(str, free_ports(1))]

    def start_marking(self, page):
        """By keyboard. Returns the page's frame, once it has the keys."""
        page.goto(self.link(""))
        page.get_by_text("| Idle").wait_for()
        page.locator(".jp-Notebook :focus").wait_for()
        page.keyboard.press("Shift+Enter")
        page.locator(".bj-marking:focus").wait_for()
        return page.locator(".bj-marking")
