from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_grader.intake.unpacking import Entry
from blackjack_grader.lms.layouts import split_by_student
from support.grading import ADVISOR, LESSONS


def owners(*names):
    entries = [Entry(tuple(name.split("/")), Path(name)) for name in names]
    submissions, unplaced = split_by_student(entries, ADVISOR, LESSONS)
    return [submission.origin.name for submission in submissions], unplaced


@pytest.mark.parametrize(
    ("names", "expected", "unplaced"),
    [
        (["s1/advisor.ipynb"], ["s1"], 0),
        (["00123/01-advisor/advisor.ipynb"], ["00123"], 0),
        (["submissions/s1.ipynb"], ["s1"], 0),
        (["s1.zip/work/advisor.ipynb"], ["s1"], 0),
        (["s1.zip/advisor.ipynb", "s2.ipynb"], ["s1", "s2"], 0),
        (["hw/s1.ipynb", "hw/s2.ipynb", "advisor.ipynb", "notes.txt"], ["s1", "s2"], 2),
        (["01-advisor/s1.ipynb", "02-hands/s2.ipynb"], ["s1"], 1),
        (["submitted/s1/01-advisor/advisor.ipynb", "source/01-advisor/advisor.ipynb"], ["s1"], 1),
        (["s1/01-advisor/advisor.ipynb", "s2/02-hands/hands.ipynb"], ["s1"], 1),
        (["s1.ipynb", "advisor (1).ipynb", "Untitled.ipynb", "s2.pdf"], ["s1"], 3),
        (["a_1_2_advisor.ipynb", "b_3_text.html", "stray.ipynb"], ["a", "b"], 1),
        (["a_1_2_work.zip/b_3_4_advisor.ipynb"], ["a"], 0),
    ],
)
def test_whose_a_file_is(names, expected, unplaced):
    found, left = owners(*names)
    assert (found, len(left)) == (expected, unplaced)


_PIECES = ["a", "b", "_1", "_2_", ".ipynb", ".zip", "/", "advisor", "submitted", "_assignsubmission_file"]


@given(st.sets(st.lists(st.sampled_from(_PIECES), min_size=1).map("".join), max_size=6))
def test_every_file_is_placed_once_or_listed(names):
    entries = list({Entry(parts) for name in names if (parts := tuple(filter(None, name.split("/"))))})
    submissions, unplaced = split_by_student(entries, ADVISOR, LESSONS)
    assert sum(len(submission.files) for submission in submissions) + len(unplaced) == len(entries)


@pytest.mark.parametrize(
    "pattern",
    [
        "submission_70{n}/advisor.ipynb",
        "Lesson 1_s{n}_2027-02-28-16-59-0{n}_advisor.ipynb",
        "Sample {n}_attempt 2_advisor.ipynb",
        "4410{n}-55010 - Sample {n} - advisor.ipynb",
        "6f1c2a9{n}-0b1d-4e7a-9c3f-5d2e8a7b6c41/advisor.ipynb",
        "Section {half}/sample{n}.ipynb",
        "Section {half}/sample{n}/advisor.ipynb",
    ],
)
def test_a_layout_that_we_do_not_know_is_listed_and_not_guessed(pattern):
    found, left = owners(*(pattern.format(n=n, half=n % 2) for n in range(4)))
    assert (found, len(left)) == ([], 4)


@pytest.mark.parametrize("pattern", ["hw_1_2027000{n}_advisor.ipynb", "HW_1_2027000{n}_work{n}.ipynb"])
def test_a_class_never_becomes_one_canvas_user(pattern):
    assert len(owners(*(pattern.format(n=n) for n in range(2)))[0]) == 2


def test_a_students_own_drafts_are_not_a_section():
    names = [
        "s1/advisor.ipynb",
        "s1/old/draft.ipynb",
        "s2/mine.ipynb",
        "s2/second try.ipynb",
        "s3/advisor.ipynb",
    ]
    assert owners(*names) == (["s1", "s2", "s3"], [])
