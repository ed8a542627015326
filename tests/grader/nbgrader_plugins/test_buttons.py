"""Formgrader's buttons, most of them in a class that has been marked."""

import re

import pytest
from nbgrader.converters import Autograde
from traitlets.config import Config

from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish.release import write_release
from support.grading import ADVISOR, hand_in, small_course, solved
from support.instructor import MARKED, export, formgrader, given_by_hand, set_points, teach
from support.term import WRITTEN


@pytest.mark.slow
def test_autograde_changes_nothing_until_the_work_does(marked):
    before = export(marked), given_by_hand(marked)
    for student in "aba":
        assert formgrader(marked).autograde(ADVISOR.name, student)["success"]
    assert (export(marked), given_by_hand(marked)) == before
    assert "2 unchanged" in teach(marked, "grade 01").out

    hand_in(marked, "a", solved(**{WRITTEN.name: "Second thoughts."}))
    assert formgrader(marked).autograde(ADVISOR.name, "a")["success"]
    rows, said = export(marked)
    assert float(rows["a"]["score"]) == MARKED["a"] and "Handed in again" in said


def test_release_feedback_skips_and_names_work_that_came_another_way(marked):
    for name, text in (("timestamp.txt", "2027-02-03 12:00:00 UTC"), ("submission_secret.txt", "1234")):
        marked.feedback(ADVISOR, "b").with_name(name).write_text(text)
    answer = formgrader(marked).release_feedback(ADVISOR.name)
    assert answer["success"] and "Not released: a did not" in answer["log"], answer
    (page,) = marked.root.glob("exchange/blackjack/feedback/*")
    assert page.read_bytes() == marked.feedback(ADVISOR, "b").read_bytes()


@pytest.mark.parametrize("name", ["mine.ipynb", "advisor.ipynb.txt", "work/advisor (1).ipynb"])
def test_autograde_grades_a_renamed_file(marked, name):
    by_hand = given_by_hand(marked)[0]["a", WRITTEN.name][:2]
    (marked.submitted(ADVISOR, "a") / ADVISOR.path.name).unlink()
    hand_in(marked, "a", solved(zone="", **{WRITTEN.name: "The reasons of A."}), name)
    answer = formgrader(marked).autograde(ADVISOR.name, "a")
    assert answer["success"] and f"{name} was recognised" in answer["log"], answer
    assert "69.6 / 100" in marked.feedback(ADVISOR, "a").read_text("utf-8")
    assert given_by_hand(marked)[0]["a", WRITTEN.name][:2] == by_hand


def test_autograde_on_an_unreadable_file_keeps_the_graded_copy_and_the_marks(marked):
    before = marked.autograded(ADVISOR, "b").read_bytes(), given_by_hand(marked)
    hand_in(marked, "b", "not a notebook")
    answer = formgrader(marked).autograde(ADVISOR.name, "b")
    assert not answer["success"] and "cannot be graded" in answer["log"]
    assert (marked.autograded(ADVISOR, "b").read_bytes(), given_by_hand(marked)) == before


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("### END SOLUTION", "", "solution"),
        ("BEGIN HIDDEN TESTS", "BEGIN HIDDEN TEST", "HIDDEN TESTS|blackjack_reference"),
        ("<= 16", "< 16", "its solution earns"),
    ],
)
def test_generate_checks_the_lesson_and_keeps_the_release(tmp_path, old, new, why):
    course = small_course(tmp_path)
    write_release(course, lesson := course.lesson("01"))
    lesson.path.write_bytes(lesson.path.read_bytes().replace(old.encode(), new.encode()))
    answer = formgrader(course).generate_assignment(ADVISOR.name)
    assert not answer["success"] and re.search(why, answer["log"]), answer
    assert (course.release / ADVISOR.name / ADVISOR.path.name).read_bytes() == as_bytes(ADVISOR.release)


def test_feedback_after_a_change_of_points_is_the_page_that_grade_writes(marked):
    set_points(marked, advise_test=7, **{WRITTEN.name: 5})
    assert formgrader(marked).generate_feedback(ADVISOR.name)["success"]
    pages = [marked.feedback(ADVISOR, student).read_text("utf-8") for student in "ab"]
    assert all("/ 67" in page and "/ 35" not in page for page in pages)
    teach(marked, "grade 01 --force")
    assert [marked.feedback(ADVISOR, student).read_text("utf-8") for student in "ab"] == pages


def test_a_course_that_is_not_ours_keeps_nbgraders_converters(marked):
    assert type(Autograde(marked.directory, config=marked.config)) is not Autograde
    assert type(Autograde(marked.directory, config=Config())) is Autograde
