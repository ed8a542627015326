"""Marks from the page reach nbgrader's gradebook, the export and the feedback, whatever happens meanwhile."""

import shutil

import pytest

from blackjack_course.errors import InputError
from blackjack_grader.gradebook.marks import LessonMarks, rubric_cautions
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model.course import Course
from support.grading import ADVISOR, ROOT, hand_in, solved
from support.instructor import export, given_by_hand, refusal, scores, set_points, teach
from support.marking import ITEMS, go_to, session_at, set_item_points, set_rubric
from support.pages import Page
from support.term import WRITTEN, mark_by_hand


def tick(course, student, *places):
    session = session_at(course, student)
    for place in places:
        session.toggle(place)
    return session


def in_formgrader(course):
    return {student: mark for (student, _), (mark, _, _) in given_by_hand(course)[0].items()}


def feedback(course, student):
    teach(course, "grade 01")
    return Page(course.feedback(ADVISOR, student).read_text("utf-8")).text


def cautions(course, student):
    lesson = Course.open(course.root).lesson("01")
    with open_gradebook(course) as book:
        return rubric_cautions(lesson, LessonMarks(book, lesson, course.config).read(student))


def test_enter_visits_each_unmarked_answer_once_and_the_marks_are_exported(unmarked):
    session, seen = session_at(unmarked), []
    while session.answer:
        seen.append(session.answer.student)
        session.toggle(0)
        session.confirm()
    assert sorted(seen) == list("abcde")
    assert given_by_hand(unmarked)[0] == {(id, WRITTEN.name): (5, 0, False) for id in "abcde"}
    assert scores(unmarked) == dict.fromkeys("abcde", 95) | {"f": 90}


def test_the_feedback_shows_the_items_until_formgrader_changes_the_mark(unmarked):
    tick(unmarked, "a", 0, 2).set_comment("Well put.")
    page = feedback(unmarked, "a")
    assert f"✓ {ITEMS[0]} 5 / 5" in page and f"Not met: {ITEMS[1]} 0 / 2" in page and "Well put." in page
    assert "For markers only" not in page and "A model answer" not in page
    assert ITEMS[0] not in feedback(unmarked, "b")

    mark_by_hand(unmarked, "a", 9)
    set_item_points(unmarked, 1, 8, 1)
    assert ITEMS[0] not in feedback(unmarked, "a") and scores(unmarked)["a"] == 99


def test_new_points_for_an_item_move_everyone_who_got_it_and_regrade_nobody(unmarked):
    tick(unmarked, "a", 0)
    tick(unmarked, "b", 1, 2)
    session_at(unmarked, "c").set_mark("5")
    set_rubric(unmarked, (3, ITEMS[2]), (3, ITEMS[1].replace("right", "rigth")), (4, ITEMS[0]))
    rows, said = export(unmarked)
    assert [rows[id]["score"] for id in "abc"] == ["94", "96", "95"]
    assert "which moved 2 marks" in said and "tests have changed" not in said
    assert "6 unchanged" in teach(unmarked, "grade 01").out and not cautions(unmarked, "a")


def test_a_rubric_that_cannot_be_used_moves_nothing_and_is_refused(unmarked):
    tick(unmarked, "a", 0)
    set_item_points(unmarked, 7, 0, 3)
    for command in ("release 01", "mark 01", "mark 01 --sheets s --markers A", "solutions 01 --out s.ipynb"):
        assert "has an item of 0 points" in refusal(unmarked, command)
    assert scores(unmarked)["a"] == 95 and "earlier rubric" in export(unmarked)[1]


def test_a_new_item_leaves_the_mark_and_flags_it_until_it_is_looked_at(unmarked):
    tick(unmarked, "a", 0)
    set_rubric(unmarked, *zip((3, 2, 3, 2), (*ITEMS, "Is short."), strict=True))
    assert scores(unmarked)["a"] == 95 and cautions(unmarked, "a")
    session = session_at(unmarked)
    session.set_filter("flagged")
    assert session.answer.student == "a"
    session.confirm()
    assert not session.answer and scores(unmarked)["a"] == 93 and not cautions(unmarked, "a")


def test_ticks_survive_new_points_for_the_whole_question(unmarked):
    session = tick(unmarked, "a", 0, 1)
    set_points(unmarked, **{WRITTEN.name: 20})
    assert f"{ITEMS[0]} 10 / 10" in feedback(unmarked, "a")
    with pytest.raises(InputError, match="points have changed"):
        session.toggle(2)
    teach(unmarked, "release 01")
    assert [item.points for item in tick(unmarked, "b", 2).items] == [10, 4, 6]
    assert in_formgrader(unmarked) == {"a": 14, "b": 6} and not cautions(unmarked, "a")
    set_item_points(unmarked, 11, 4, 5)
    session.follow_source()
    assert in_formgrader(unmarked) == {"a": 15, "b": 5}


def test_without_a_rubric_the_mark_is_a_number_in_range(unmarked):
    set_rubric(unmarked)
    session = session_at(unmarked, "a")
    session.set_mark("7,5")
    for wrong in ("10.5", "-1", "nan", "1e1", "seven"):
        with pytest.raises(InputError, match="0 to 10"):
            session.set_mark(wrong)
    session.toggle(0)
    go_to(session, "b")
    session.tick_all()
    assert in_formgrader(unmarked) == {"a": 7.5, "b": 10}


def test_undo_goes_back_through_answers_to_an_untouched_gradebook(unmarked):
    session = tick(unmarked, "a", 0)
    session.set_comment("Say why.")
    go_to(session, "b")
    session.toggle_comment(0)
    session.toggle_flag()
    with open_gradebook(unmarked) as book:
        assert book.find_submission_notebook(ADVISOR.notebook, ADVISOR.name, "b").flagged
    assert set(given_by_hand(unmarked)[1].items()) == {((id, WRITTEN.name), "Say why.") for id in "ab"}
    while session.can_undo:
        session.undo()
    assert (session.answer.student, session.count("flagged"), given_by_hand(unmarked)) == ("a", 0, ({}, {}))
    with open_gradebook(unmarked) as book:
        assert book.find_grade(WRITTEN.name, ADVISOR.notebook, ADVISOR.name, "a").needs_manual_grade


@pytest.mark.parametrize("action", [lambda session: session.toggle(1), lambda session: session.undo()])
def test_a_mark_that_was_given_meanwhile_is_not_overwritten(unmarked, action):
    session = tick(unmarked, "a", 0)
    mark_by_hand(unmarked, "a", 9)
    with pytest.raises(InputError, match="Someone else"):
        action(session)
    assert in_formgrader(unmarked) == {"a": 9} and session.answer.given.mark == 9


def test_work_that_comes_again_is_read_again(unmarked):
    session = tick(unmarked, "a", 0)
    hand_in(unmarked, "a", solved(**{WRITTEN.name: "Second thoughts."}))
    assert "1 student" in session_at(unmarked).caution
    teach(unmarked, "grade 01")
    with pytest.raises(InputError, match="graded again"):
        session.toggle(1)
    assert session.written.text == "Second thoughts." and session.count("flagged") == 1
    session.confirm()
    assert given_by_hand(unmarked)[0] == {("a", WRITTEN.name): (5, 0, False)}


def test_a_group_is_marked_once_and_an_excused_student_only_for_their_group(unmarked):
    for line in ("group 01 a b g", "excuse 01 a", "excuse 01 c"):
        teach(unmarked, line)
    session = tick(unmarked, "a", 0, 1)
    assert sorted(one.student for one in session.answers.values()) == list("adef")
    assert session.names == ["Sample B (b)", "Sample G (g)"]
    assert [scores(unmarked)[id] for id in "bg"] == [97, 97] and ITEMS[0] in feedback(unmarked, "g")


def test_ticks_and_an_open_page_follow_a_student_to_another_id(unmarked):
    session = tick(unmarked, "a", 0)
    teach(unmarked, "same-student a g")
    session.toggle(2)
    assert in_formgrader(unmarked) == {"g": 8} and f"✓ {ITEMS[0]}" in feedback(unmarked, "g")


def test_there_is_a_line_for_each_way_to_have_nothing_to_mark(unmarked):
    assert "blackjack-teach grade 02-hands" in refusal(unmarked, "mark 02")
    unmarked.autograded(ADVISOR, "a").unlink()
    session = session_at(unmarked, "a")
    with pytest.raises(InputError, match="missing or damaged"):
        session.tick_all()
    assert in_formgrader(unmarked) == {}


@pytest.mark.parametrize("stored", ["format-1", "format-2"])
def test_a_stored_course_has_no_rubric_and_is_marked_with_a_number(stored, tmp_path):
    course = Course.open(
        shutil.copytree(ROOT / "tests" / "fixtures" / stored / "course", tmp_path / "course")
    )
    set_points(course, **{WRITTEN.name: 10})
    teach(course, "grade 01")
    session = session_at(course)
    session.set_filter("all")
    session.set_mark("6.5")
    assert (
        not session.items and session.question.model and in_formgrader(course)[session.answer.student] == 6.5
    )
