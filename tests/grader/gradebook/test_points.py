"""The points of a cell change after it was marked."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model.course import Course
from support.grading import ADVISOR
from support.instructor import (
    MARKED,
    export,
    formgrader,
    given_by_hand,
    marked_class,
    scores,
    set_points,
    teach,
)
from support.term import WRITTEN, mark_by_hand

FIFTH = {slot.name: slot.points / 5 for slot in ADVISOR.slots if slot.points}
SCALED = {"a": 15.52, "b": 16.4}


def test_every_score_keeps_its_share_before_and_after_regrading(marked):
    set_points(marked, **FIFTH)
    rows, said = export(marked)
    assert {id: float(rows[id]["score"]) for id in "ab"} == SCALED and rows["a"]["max_score"] == "20"
    assert f"{WRITTEN.name} from 10 to 2" in said and "keep their share" in said
    done = teach(marked, "grade 01 --json")
    assert done.json[0]["score"] == 18 and "Sample A (a): 90 -> 18" in done.err
    assert "keep their share" not in done.err
    assert scores(marked) == SCALED and "15.52 / 20" in marked.feedback(ADVISOR, "a").read_text("utf-8")


@pytest.mark.parametrize(
    "press",
    [
        lambda api: api.generate_assignment(ADVISOR.name),
        lambda api: api.autograde(ADVISOR.name, "b"),
        lambda api: api.generate_feedback(ADVISOR.name, "b"),
    ],
    ids=["generate", "autograde", "feedback"],
)
def test_formgraders_buttons_scale_the_marks_and_say_so(marked, press):
    set_points(marked, **{WRITTEN.name: 5})
    answer = press(formgrader(marked))
    assert answer["success"] and "keep their share" in answer["log"], answer
    marks = given_by_hand(marked)[0]
    assert (marks["a", WRITTEN.name], marks["b", WRITTEN.name]) == ((3, 0.5, False), (5, 0, False))


def test_a_question_that_is_set_to_no_points_and_back_has_its_marks_again(marked):
    set_points(marked, **{WRITTEN.name: 0})
    assert scores(marked) == {"a": 72, "b": 72}
    set_points(marked, **{WRITTEN.name: 10})
    assert scores(marked) == MARKED


@settings(max_examples=5)
@given(st.lists(st.sampled_from([0, 0.5, 3, 7, 15, 100]), min_size=2, max_size=3))
def test_any_changes_that_end_where_they_began_change_no_mark(tmp_path_factory, changes):
    course = marked_class(tmp_path_factory, tmp_path_factory.mktemp("points") / "course")
    before = given_by_hand(course)
    for points in (*changes, WRITTEN.points):
        set_points(course, **{WRITTEN.name: points})
        with open_gradebook(course) as book:
            marks = LessonMarks(book, Course.open(course.root).lesson("01"), course.config)
            assert marks.read("a").cells[WRITTEN.name].manual == pytest.approx(0.6 * points)
    assert given_by_hand(course) == before


def test_a_mark_that_is_above_its_points_already_is_named(marked):
    mark_by_hand(marked, "b", 25)
    assert "is above its points: correct it in Formgrader: Sample B (b)" in export(marked)[1]
