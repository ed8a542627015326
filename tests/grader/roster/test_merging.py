"""Two ids turn out to be one person, and each has been graded. The marks follow the work that stays."""

import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest

from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.intake.delivery import origins
from blackjack_grader.model.course import Course
from blackjack_grader.roster.roster import open_roster
from support.grading import ADVISOR, hand_in, solved
from support.instructor import teach
from support.term import WRITTEN, enrol, grade, mark_by_hand, moodle, students, table, take

SCORES = {"Sample A": 90, "Sample B": 55}
NUMBERS = {"Sample A": 1, "Sample B": 2}
either_way = pytest.mark.parametrize(("stays", "goes"), [("Sample A", "Sample B"), ("Sample B", "Sample A")])


@pytest.fixture(scope="module")
def graded_once(empty_course, tmp_path_factory):
    course = Course.open(shutil.copytree(empty_course.root, tmp_path_factory.mktemp("two") / "course"))
    right = {WRITTEN.name: "Because."}
    wrong = right | {"advise": "def advise(total, upcard):\n    return 1"}
    take(course, {moodle("Sample A", 1): solved(**right), moodle("Sample B", 2): solved(**wrong)})
    assert {id: result.score for id, result in grade(course).items()} == SCORES
    return course


@pytest.fixture
def graded(graded_once, tmp_path):
    return Course.open(shutil.copytree(graded_once.root, tmp_path / "graded"))


def join(course, old="Sample A", new="Sample B"):
    teach(course, "same-student", old, new)


def the_row(course):
    (row,) = table(course)[0].values()
    return row["status"], float(row["score"])


@either_way
def test_the_marks_and_the_feedback_are_those_of_the_work_that_stays(graded, stays, goes):
    mark_by_hand(graded, stays, 7)
    mark_by_hand(graded, goes, 2)
    shutil.rmtree(graded.submitted(ADVISOR, goes))
    join(graded)
    assert the_row(graded) == ("graded", SCORES[stays] + 7)
    assert f"{SCORES[stays] + 7} / 100" in graded.feedback(ADVISOR, "Sample B").read_text("utf-8")
    with open_roster(graded) as roster:
        assert origins(roster.course, ADVISOR)["Sample B"].user == str(NUMBERS[stays])


@either_way
def test_a_manual_mark_on_the_work_that_goes_is_kept_for_another_look(graded, stays, goes):
    mark_by_hand(graded, goes, 2, extra=1)
    shutil.rmtree(graded.submitted(ADVISOR, goes))
    join(graded)
    assert the_row(graded) == ("graded", SCORES[stays] + 3)
    assert f"Handed in again since {WRITTEN.name} was marked" in table(graded)[1]
    assert "Well argued." in graded.feedback(ADVISOR, "Sample B").read_text("utf-8")


@pytest.mark.slow
@either_way
def test_a_join_that_is_killed_at_any_move_ends_the_same(graded, stays, goes, tmp_path, monkeypatch):
    mark_by_hand(graded, stays, 7)
    shutil.rmtree(graded.submitted(ADVISOR, goes))
    table(graded)
    rename, left = Path.rename, 0

    def rename_or_die(path, target):
        nonlocal left
        if (left := left - 1) == -1:
            raise KeyboardInterrupt
        return rename(path, target)

    for moves in range(100):
        course, left = Course.open(shutil.copytree(graded.root, tmp_path / str(moves) / "course")), moves
        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(Path, "rename", rename_or_die)
            with open_roster(course) as roster:
                roster.join(roster.find("Sample A"), roster.find("Sample B"))
        assert the_row(course) == ("graded", SCORES[stays] + 7), moves
        if left >= 0:
            break
    assert 3 < moves < 99


@pytest.mark.parametrize(("old", "new"), [("‹odd›", "plain"), ("plain", "‹odd›")])
def test_marks_follow_a_folder_whose_name_is_not_its_id(course, old, new):
    folders = {"‹odd›": "<odd>", "plain": "plain"}
    hand_in(course, folders[old], solved(**{WRITTEN.name: "Because."}))
    hand_in(course, folders[new], "{}", lesson="02-hands")
    grade(course)
    mark_by_hand(course, old, 7)
    join(course, old, new)
    assert set(students(course)) == {new}
    row = table(course, lessons=[course.lesson("01")])[0][new]
    assert (row["status"], row["score"]) == ("graded", "97")


@pytest.mark.parametrize("what", ["comment", "extra credit"])
def test_a_new_roster_drops_nobody_who_has_any_mark(course, what):
    enrol(course, "id,name\n1,Sample A\n2,Sample B\n")
    with open_gradebook(course) as book:
        marks = LessonMarks(book, course.lesson("01"), course.config)
        # This makes an empty submission.
        marks.set_extension("1", timedelta(days=1))
        marks.set_extension("1", None)
        place = (WRITTEN.name, ADVISOR.notebook, ADVISOR.name, "1")
        if what == "comment":
            book.find_comment(*place).manual_comment = "Shown in class."
        else:
            book.find_grade(*place).extra_credit = 5
        book.db.commit()
    with open_roster(course) as roster:
        assert [one.id for one in roster.keep_only([])] == ["2"]


def test_a_gradebook_that_is_behind_the_work_gives_no_score(graded, tmp_path):
    shutil.copy(graded.root / "gradebook.db", tmp_path / "backup.db")
    take(graded, {moodle("Sample B", 2): solved()})
    grade(graded)
    shutil.copy(tmp_path / "backup.db", graded.root / "gradebook.db")
    row = table(graded)[0]["Sample B"]
    assert (row["status"], row["score"]) == ("ungraded", "")
    grade(graded)
    assert table(graded)[0]["Sample B"]["score"] == "90"
