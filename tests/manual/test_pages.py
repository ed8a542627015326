"""Every page's commands and examples run as they stand, in the course that "Your first term" leaves."""

import json
import shutil

import nbformat
import pytest

from blackjack_grader.model.course import Course
from support.commands import blackjack
from support.grading import hand_in
from support.instructor import teach
from support.manual import PAGES, follow, steps
from support.paths import ROOT
from support.term import rows_of

pytestmark = pytest.mark.slow

FIRST_TERM = ROOT / "docs/first-term.md"


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """A function from a page's name to the course folder after it. Each page is followed once."""
    first = follow(FIRST_TERM, tmp_path_factory.mktemp("first-term"))
    folders = {FIRST_TERM.name: first}

    def folder_after(name):
        if name not in folders:
            copy = shutil.copytree(first.parent, tmp_path_factory.mktemp("page"), dirs_exist_ok=True)
            folders[name] = follow(ROOT / "docs" / name, copy / first.name)
        return folders[name]

    return folder_after


def has_something_to_run(page):
    return any(step.action != "not run" and step.language in ("sh", "python") for step in steps(page))


@pytest.mark.parametrize("name", [page.name for page in PAGES if has_something_to_run(page)])
def test_the_page_can_be_followed(followed, name):
    followed(name)


def test_the_first_term_ends_with_a_grade_for_all_who_handed_in(followed):
    rows = {row["student"]: row for row in rows_of(followed("first-term.md") / "grades.csv")}
    assert rows.pop("sample-09")["status"] == "missing"
    assert {row["status"] for row in rows.values()} == {"graded"}
    assert (rows["sample-01"]["score"], rows["sample-08"]["score"]) == ("100", "0")


def test_canvas_gets_the_scaled_score_in_the_named_column(followed):
    assert rows_of(followed("lms.md") / "grades.csv")[-1]["Lesson 2 (6)"] == "9"


def test_the_settled_exam_has_a_score(followed):
    (scored,) = (row for row in rows_of(followed("exams.md") / "midterm.csv") if row["score"])
    assert scored["score"] in ("5", "6")  # B may be the right answer to question 2.


def graded(course, lesson, cell, answers):
    """Hands in the released notebook with each student's answer in one cell, and returns the rows of `grade`."""
    (path,) = (course.release / lesson).glob("*.ipynb")
    notebook = nbformat.read(path, 4)
    for student, code in answers.items():
        notebook.cells[cell].source = code
        hand_in(course, student, nbformat.writes(notebook), path.name, lesson)
    return {row["student"]: row for row in json.loads(teach(course, f"grade {lesson} --json").out)}


def test_the_added_exercise_is_graded_and_the_dropped_group_is_gone(followed):
    course = Course.open(followed("authors.md"))
    answer = "def is_bust(total):\n    return total > 21"
    rows = graded(course, "01-advisor", -2, {"right": answer, "wrong": answer.replace(">", ">=")})
    scores = {
        name: (rows[name]["score"], rows[name]["max_score"]) for name in ("sample-01", "right", "wrong")
    }
    assert scores == {"sample-01": (90, 95), "right": (5, 95), "wrong": (2.5, 95)}
    assert not any("of 16" in group["name"] for group in rows["sample-01"]["exercises"]["advise"]["groups"])

    assert "21 itself is not a bust." in rows["wrong"]["exercises"]["is_bust"]["message"]

    handed_in = course.root / "submitted/wrong/01-advisor/advisor.ipynb"
    in_students_folder = shutil.copy(handed_in, course.release / "01-advisor")
    assert "Hint: 21 itself is not a bust." in blackjack("check", in_students_folder).out


def test_the_new_lesson_is_graded_through_its_probe(followed):
    course = Course.open(followed("new-lesson.md"))
    answer = nbformat.read(course.source / "13-dice/dice.ipynb", 4).cells[0].source
    rows = graded(course, "13-dice", 0, {"right": answer, "six": answer.replace("1, self.sides", "1, 6")})
    assert rows["right"]["score"] == 10
    groups = [(group["name"], group["score"]) for group in rows["six"]["exercises"]["Die"]["groups"]]
    assert groups == [("a die with 6 sides", 5), ("a die with 20 sides", 0)]
