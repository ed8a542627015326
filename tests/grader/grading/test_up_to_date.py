"""A run does nothing for a student whose files and marks are as they were, and misses no change."""

import shutil
from datetime import datetime

import pytest
from nbgrader.api import Gradebook

from blackjack_grader.grading import storing
from blackjack_grader.grading.batch import grade_class
from blackjack_grader.model.course import Course
from blackjack_grader.reports.feedback import feedback_page
from blackjack_grader.sandbox.fork_server import ForkServer
from support.editing import SLIP
from support.grading import ADVISOR, hand_in, small_course, solved


def grade(course, feedback=feedback_page):
    course = Course.open(course.root)
    return grade_class(course, course.lesson("01"), feedback, jobs=1)


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    course = small_course(tmp_path_factory.mktemp("graded"))
    for student in "ab":
        path = hand_in(course, student, solved(advise=SLIP, choosing_tests="Boundaries."))
        path.with_name("timestamp.txt").write_text("2027-01-10 12:00:00 UTC")
    return course, grade(course)


@pytest.fixture
def course(graded_once, tmp_path):
    return Course.open(shutil.copytree(graded_once[0].root, tmp_path / "course"))


def pages_made(course):
    made = []
    grade(course, lambda *args: made.append(args[1].student) or feedback_page(*args))
    return made


def files(course):
    folders = ("autograded", "feedback", "records")
    return {
        path: path.read_bytes()
        for name in folders
        for path in (course.root / name).rglob("*.*")
        if path.is_file()
    }


def test_with_nothing_changed_no_page_is_made_and_no_worker_started(course, graded_once, monkeypatch):
    monkeypatch.setattr(ForkServer, "_launch", lambda *args: pytest.fail("a process was started"))
    before = (course.root / "gradebook.db").read_bytes()
    assert pages_made(course) == []
    again = grade(course)
    assert (again.results, again.unchanged) == (graded_once[1].results, 2)
    assert (course.root / "gradebook.db").read_bytes() == before


def mark(course):
    with Gradebook(course.directory.db_url, "blackjack") as book:
        book.find_grade("choosing_tests", "advisor", "01-advisor", "a").manual_score = 8
        book.db.commit()


def comment(course):
    with Gradebook(course.directory.db_url, "blackjack") as book:
        book.find_comment("choosing_tests", "advisor", "01-advisor", "a").manual_comment = "Good."
        book.db.commit()


def set_due_date(course):
    with Gradebook(course.directory.db_url, "blackjack") as book:
        book.update_or_create_assignment("01-advisor", duedate=datetime(2027, 1, 9))


def reword_the_title(course):
    path = course.source / "01-advisor" / "advisor.ipynb"
    path.write_text(path.read_text().replace('"# ', '"# New ', 1))


CHANGES = {
    "mark": (mark, "a"),
    "comment": (comment, "a"),
    "due date": (set_due_date, "ab"),
    "lesson's text": (reword_the_title, "ab"),
    "work": (lambda course: hand_in(course, "a", solved()), "a"),
    "time": (
        lambda course: (course.submitted(ADVISOR, "a") / "timestamp.txt").write_text("2027-01-11 12:00 UTC"),
        "a",
    ),
    "page": (lambda course: course.feedback(ADVISOR, "a").write_text("cut"), "a"),
    "receipt": (lambda course: course.feedback(ADVISOR, "a").with_name("timestamp.txt").unlink(), "a"),
    "notebook": (lambda course: course.autograded(ADVISOR, "a").write_text("{"), "a"),
    "list of digests": (lambda course: (course.records(ADVISOR) / storing.WRITTEN).write_text("[1"), "ab"),
}


@pytest.mark.parametrize("what", CHANGES)
def test_after_a_change_the_files_are_those_of_a_run_that_skips_nobody(course, what):
    change, students = CHANGES[what]
    change(course)
    assert pages_made(course) == list(students)
    made = files(course)
    (course.records(ADVISOR) / storing.WRITTEN).unlink()
    assert pages_made(course) == ["a", "b"] and files(course) == made
    assert pages_made(course) == []


def test_the_notebook_of_work_that_was_withdrawn_after_a_stopped_run_is_not_kept(course, monkeypatch):
    first = (course.submitted(ADVISOR, "a") / "advisor.ipynb").read_bytes()
    hand_in(course, "a", solved(advise=SLIP, choosing_tests="Withdrawn."))

    def stop(*args):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(storing, "enter", stop)
        grade(course)
    assert "Withdrawn." in course.autograded(ADVISOR, "a").read_text()
    hand_in(course, "a", first)
    grade(course)
    assert "Boundaries." in course.autograded(ADVISOR, "a").read_text()
