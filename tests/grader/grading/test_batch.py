"""Grading a class: nothing is lost, nothing is done twice, and our faults are never zeros."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from nbgrader.api import Gradebook

from blackjack_course.errors import InputError
from blackjack_grader.grading import batch
from blackjack_grader.model import results
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish.samples import generated_class
from blackjack_grader.reports.feedback import feedback_page
from support.editing import SLIP, add, notebook
from support.grading import ADVISOR, command, hand_in, small_course, solved

TEACH = shutil.which("blackjack-teach", path=os.path.dirname(sys.executable))


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path)


def grade(course, **options):
    course = Course.open(course.root)
    return batch.grade_class(course, course.lesson("01"), feedback_page, **options)


def outcome(graded):
    return {result.student: (result.status, result.score) for result in graded.results}


def book(course):
    return Gradebook(course.directory.db_url, "blackjack")


def page(course, student):
    return course.feedback(ADVISOR, student).read_text()


def edit_source(course, old, new):
    path = course.source / "01-advisor" / "advisor.ipynb"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_mixed_class_from_the_command_line(course):
    files = [
        hand_in(course, "right", b"\xef\xbb\xbf" + solved(), "advisor (1).ipynb"),
        hand_in(course, "partly", solved(advise=SLIP)),
        hand_in(course, "empty", as_bytes(ADVISOR.release)),
        hand_in(course, "cut", solved()[:999]),
    ]
    before = [(path.read_bytes(), path.stat().st_mtime_ns) for path in files]
    with book(course) as gradebook:
        gradebook.add_student("absent")

    rows = {
        row["student"]: row
        for row in json.loads(
            command("blackjack-teach", "grade", "01-advisor", "--json", cwd=course.root).stdout
        )
    }
    assert {name: (row["status"], row["score"], row["max_score"]) for name, row in rows.items()} == {
        "absent": ("missing", None, 90),
        "cut": ("unreadable", None, 90),
        "empty": ("graded", 0, 90),
        "partly": ("graded", 83, 90),
        "right": ("graded", 90, 90),
    }
    assert list(rows["partly"]) == ["student", "status", "score", "max_score", "exercises", "notes"]
    assert list(rows["partly"]["exercises"]["advise"]) == ["score", "max_score", "message", "line", "groups"]
    assert "cut off" in rows["cut"]["notes"][0] and "cut off" in page(course, "cut")
    assert [(path.read_bytes(), path.stat().st_mtime_ns) for path in files] == before
    assert sorted(course.root.glob("submitted/*/01-advisor/*")) == sorted(files)
    with book(course) as gradebook:
        stored = {each.student.id: each.score for each in gradebook.assignment_submissions("01-advisor")}
    assert stored == {"right": 90, "partly": 83, "empty": 0}


def test_feedback_has_the_students_code_and_our_message_and_no_secret(course):
    hand_in(course, "partly", solved(advise=SLIP + "\n# my own remark", zone="def zone(total):\n    pass"))
    grade(course)
    text = page(course, "partly")
    for shown in ("my own remark", "28 / 35", "advise(16, 7) returned", "includes 16"):
        assert shown in text
    for secret in (
        "blackjack_reference",
        "HIDDEN",
        "grade(",
        "return &#34;Strong",
        "Any four cases",
        "<script",
        "://",
    ):
        assert secret not in text


def test_markup_from_a_student_stays_text(course):
    tag = "<img src=x onerror=alert(1)>"
    nb = notebook(
        zone=f"def zone(total):\n    raise ValueError('{tag}')",
        advise=f"def advise(*a):\n    return '{tag}'",
        choosing_tests=tag,
    )
    add(add(nb, f"print('{tag}')"), tag, kind="markdown")
    hand_in(course, tag, json.dumps(nb), f"{tag}.ipynb")
    (result,) = grade(course).results
    text = page(course, result.student)
    assert "<img" not in text + result.student and text.count("&lt;img src=x") >= 7


def test_a_second_run_grades_only_what_changed_and_keeps_manual_marks(course):
    for student in ("a", "b"):
        hand_in(course, student, solved(advise=SLIP, choosing_tests="Boundaries."))
    assert grade(course).unchanged == 0 and "waiting to be marked" in page(course, "a")
    with book(course) as gradebook:
        where = ("choosing_tests", "advisor", "01-advisor", "a")
        mark = gradebook.find_grade(*where)
        mark.manual_score, mark.needs_manual_grade = 8, False
        gradebook.find_comment(*where).manual_comment = "Well <chosen>."
        gradebook.db.commit()

    assert grade(course).unchanged == 2
    assert "91 / 100" in page(course, "a") and "Well &lt;chosen&gt;." in page(course, "a")

    edit_source(course, '", advise)', "\", advise, drop=['a total of 16 against each upcard'])")
    again = grade(course)
    assert (again.unchanged, outcome(again)["a"]) == (0, ("graded", 90)) and "98 / 100" in page(course, "a")
    with book(course) as gradebook:
        assert not gradebook.find_grade(*where).needs_manual_grade

    hand_in(course, "a", solved(choosing_tests="Second thoughts."))
    assert grade(course).unchanged == 1 and "98 / 100" in page(course, "a")
    with book(course) as gradebook:
        assert gradebook.find_grade(*where).needs_manual_grade
    assert grade(course, force=True).unchanged == 0


@pytest.mark.parametrize("lost", ["autograded", "records", "feedback"])
def test_whatever_is_deleted_is_made_again(course, lost):
    hand_in(course, "a", solved())
    grade(course)
    shutil.rmtree(course.root / lost)
    assert outcome(grade(course)) == {"a": ("graded", 90)} and "90 / 100" in page(course, "a")
    assert course.autograded(ADVISOR, "a").exists() and results.load(course.records(ADVISOR), "a").score == 90


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("blackjack_reference.advisor", "blackjack_reference.gone", "No module named"),
        ('", advise)', '", advise) > 99', "neither ends with grade"),
        ("from blackjack_course import widgets", "import not_installed", "worker could not be started"),
    ],
)
def test_a_fault_of_ours_is_an_error_and_never_a_zero(course, old, new, cause):
    hand_in(course, "a", solved())
    grade(course)
    edit_source(course, old, new)
    (result,) = grade(course).results
    assert (result.status, result.score) == ("error", None) and cause in result.notes[0]
    with book(course) as gradebook:
        assert gradebook.find_submission("01-advisor", "a").score == 90
    assert cause not in page(course, "a")


def test_a_result_that_cannot_be_written_does_not_stop_the_class(course):
    for student in ("a", "b"):
        hand_in(course, student, solved())
    course.feedback(ADVISOR, "a").mkdir(parents=True)
    assert outcome(grade(course)) == {"a": ("error", None), "b": ("graded", 90)}
    course.feedback(ADVISOR, "a").rmdir()
    assert outcome(grade(course))["a"] == ("graded", 90)


def test_an_error_sets_the_exit_status(course):
    hand_in(course, "a", solved())
    edit_source(course, "blackjack_reference.advisor", "blackjack_reference.gone")
    assert "1 error" in command("blackjack-teach", "grade", "01", cwd=course.root, status=1).stdout


def test_a_record_from_a_newer_version_is_refused_not_overwritten(course):
    hand_in(course, "a", solved())
    grade(course)
    (course.records(ADVISOR) / "a.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="newer version"):
        grade(course)


def start_grading(course):
    return subprocess.Popen([TEACH, "grade", "01", "--json"], cwd=course.root, stdout=subprocess.PIPE)


def sound_scores(course):
    with closing(sqlite3.connect(course.root / "gradebook.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("SELECT notebook_id FROM grade GROUP BY 1 HAVING count(*) != 6").fetchall() == []
    with book(course) as gradebook:
        return {
            each.student.id: round(each.score, 2) for each in gradebook.assignment_submissions("01-advisor")
        }


@pytest.mark.slow
def test_killed_again_and_again_and_then_run_twice_at_once(tmp_path):
    calm, rough = small_course(tmp_path / "calm"), small_course(tmp_path / "rough")
    for student, data in generated_class(ADVISOR, 40).items():
        for course in (calm, rough):
            hand_in(course, student, data)
    expected = {result.student: result.score for result in grade(calm).results}

    for watched, count in (("autograded/*", 1), ("feedback/*", 9), ("records/*/*", 18)):
        with start_grading(rough) as process:
            while len(list(rough.root.glob(watched))) < count and process.poll() is None:
                time.sleep(0.002)
            process.kill()
        assert sound_scores(rough).items() <= expected.items()

    for process in [start_grading(rough), start_grading(rough)]:
        assert {row["student"]: row["score"] for row in json.loads(process.communicate()[0])} == expected
    assert sound_scores(rough) == expected
    assert all(page(rough, student) == page(calm, student) for student in expected)


def test_only_a_score_that_moved_for_the_same_work_is_listed(course):
    for student, answers in (("right", {}), ("slip", {"advise": SLIP}), ("again", {"advise": SLIP})):
        hand_in(course, student, solved(**answers))
    first = grade(course)
    hand_in(course, "again", solved())
    edit_source(course, 'advise\\", advise', "advise\\\", advise, drop=['a total of 16 against each upcard']")
    assert (first.moved, grade(course).moved) == ({}, {"slip": (outcome(first)["slip"][1], 90)})
