"""An exam that an earlier release stored, and a sheet that it printed, still give the same scores."""

import hashlib
import shutil

import pytest

from blackjack_grader.exams import layout
from support.grading import ROOT
from support.instructor import refusal, teach
from support.term import enrol, rows_of

FIXTURE = ROOT / "tests/fixtures/exam-1"


@pytest.fixture
def stored(course):
    enrol(course, "id,first name,last name\na,Sample,A\nb,Sample,B\nc,Sample,C\n")
    return shutil.copytree(FIXTURE / "midterm", course.root / "term/exams/midterm")


def test_format_1(course, stored):
    # a has a settled mark, and b sat the spare. c left question 1 blank. Question 4 is void.
    results = teach(course, "grade midterm --json", FIXTURE / "sheet-of-c.png").json
    assert {one["student"]: one["score"] for one in results} == {"a": 3, "b": 4, "c": 3}
    assert 'alt="A grey band."' in (course.root / "feedback/c/midterm/midterm.html").read_text("utf-8")
    teach(course, "exam midterm")
    assert rows_of(course.root / "papers/key.csv") == rows_of(FIXTURE / "key.csv")


@pytest.mark.parametrize("name", ["exam.json", "sheets.json", "owners.json"])
def test_a_newer_or_damaged_file_is_refused(course, stored, name):
    (stored / name).write_text('{"format": 2}')
    assert "newer version" in refusal(course, "grade midterm")
    (stored / name).write_text("{")
    assert "damaged" in refusal(course, "grade midterm")


def test_answers_are_never_marked_against_a_new_key(course, stored):
    (stored / "exam.json").unlink()
    assert "earlier exam" in refusal(course, "exam midterm 01")


def test_the_boxes_stay_where_they_were_printed():
    grids = [layout.grid(count) for count in range(1, 61)]
    places = [(grid.box, grid.across, grid.down, grid.rows) for grid in grids]
    assert hashlib.sha256(repr(places).encode()).hexdigest()[:12] == "0eb8e0639734"
