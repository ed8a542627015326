"""Rubrics as instructors type them, and what an edit does to the ticks."""

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.model.rubric import Item, carry_over, read_rubric, scaled, score, ticked
from support.grading import each_lesson


def region(text):
    return f"The model.\n\n=== BEGIN MARK SCHEME ===\n{text}\n=== END MARK SCHEME ===\n"


@pytest.mark.parametrize(
    "text",
    [
        "- 7.5 points: Says why: clearly.\n- 2.5 points: Counts.",
        "* 7,5: Says why:\n  clearly.\n\nA note.\n\n* 2.5 pts : Counts.",
        "1. 7.5 Points: Says why: clearly.\r\n2. 2.5 point:\xa0Counts.\r",
    ],
)
def test_items_are_read_however_the_list_is_typed(text):
    rubric = read_rubric(region(text), 10)
    assert (rubric.items, rubric.fault) == ((Item("Says why: clearly.", 7.5), Item("Counts.", 2.5)), "")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (region("- 10: A\n- B"), "without points, 'B'"),
        (region("- 10: A\n- -2: B"), "without points"),
        (region("- 10: A\n- 0: B"), "item of 0 points"),
        (region("- 5: A\n- 5: A"), "same words"),
        (region("\n".join(f"- 1: Item {n}" for n in range(10))), "at most 9"),
        ("BEGIN MARK SCHEME\n- 10: A", "END MARK SCHEME below"),
        ("BEGIN MARKSCHEME\n- 10: A\nEND MARK SCHEME", "BEGIN MARK SCHEME above"),
    ],
)
def test_a_rubric_that_cannot_be_used_says_why(text, fault):
    assert fault in read_rubric(text, 10).fault


@given(st.lists(st.integers(1, 40), min_size=1, max_size=9), st.integers(1, 100))
def test_a_rubric_scales_with_its_cell(written, points):
    rubric = read_rubric(region("\n".join(f"- {each}: Item {n}" for n, each in enumerate(written))), points)
    assert not rubric.fault and bool(rubric.scaling) == (sum(written) != points)
    assert score(ticked(rubric.items, range(9)), points) == points
    for place, item in enumerate(scaled(rubric.items, points)):
        assert item.points == pytest.approx(score(ticked(rubric.items, [place]), points), abs=0.0051)


def test_a_mark_scheme_in_free_text_is_notes():
    rubric = read_rubric(region("Be kind.\n- about half for the idea"), 10)
    assert (rubric.items, rubric.fault) == ((), "") and "half for the idea" in rubric.notes


@pytest.mark.parametrize(
    ("kind", "label", "text"),
    [
        ("markdown", {"task": True, "locked": True}, region("- 2: Secret.")),
        (
            "markdown",
            {"grade": True, "solution": True},
            "BEGIN SOLUTION\nA\nEND SOLUTION\n" + region("- 2: Secret."),
        ),
        (
            "code",
            {"grade": True, "solution": True},
            "x = 1\n# BEGIN MARK SCHEME\n# - 2: Secret.\n# END MARK SCHEME",
        ),
    ],
)
def test_any_cell_that_a_person_marks_keeps_its_rubric_to_itself(kind, label, text, tmp_path):
    plain = dict.fromkeys(("grade", "solution", "locked", "task"), False)
    metadata = {"nbgrader": plain | label | {"grade_id": "q", "points": 2, "schema_version": 3}}
    cell = getattr(nbformat.v4, f"new_{kind}_cell")(text, metadata=metadata)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "lesson.ipynb")
    lesson = Lesson(tmp_path / "lesson.ipynb")
    assert lesson.rubrics["q"].items == (Item("Secret.", 2),)
    assert b"Secret" not in as_bytes(lesson.master) + as_bytes(lesson.release)


@each_lesson
def test_each_written_answer_has_a_rubric_that_is_not_released(lesson):
    released = "".join(cell.source for cell in lesson.release.cells)
    assert lesson.rubric_fault == "" and "MARK SCHEME" not in released
    for rubric in lesson.rubrics.values():
        assert rubric.items and not any(item.text in released for item in rubric.items)


WORDS = ("Names the rule.", "Quotes two figures from the lesson.", "Has a chart with labelled axes.")


@given(
    st.permutations(WORDS), st.sets(st.integers(0, 2)), st.lists(st.integers(1, 9), min_size=3, max_size=3)
)
def test_ticks_stay_with_their_items_through_new_points_and_a_new_order(order, met, points):
    marked = ticked(tuple(Item(text, 1) for text in WORDS), met)
    carried, is_whole = carry_over(marked, tuple(map(Item, order, points)))
    earned = sum(each for text, each in zip(order, points, strict=True) if WORDS.index(text) in met)
    assert is_whole and score(carried, sum(points)) == earned


@pytest.mark.parametrize(
    ("after", "met", "is_whole"),
    [
        (("Names the rules.", WORDS[1]), [True, False], True),
        (("Is well written.", WORDS[1]), [False, False], False),
        (("Names the rule A.", "Names the rule B.", WORDS[1]), [False, False, False], False),
        ((WORDS[0],), [True], True),
    ],
)
def test_a_reworded_item_is_the_same_one_only_if_there_is_no_doubt(after, met, is_whole):
    carried, whole = carry_over(
        (Item(WORDS[0], 1, True), Item(WORDS[1], 1)), tuple(Item(t, 1) for t in after)
    )
    assert ([item.met for item in carried], whole) == (met, is_whole)
