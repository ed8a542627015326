"""Groups and excuses."""

import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_grader.model.groups import Groups
from support.grading import ADVISOR
from support.instructor import MARKED, export, formgrader, refusal, scores, teach


def page(course, student):
    return course.feedback(ADVISOR, student).read_text("utf-8")


def test_each_member_gets_the_grade_and_the_feedback_until_it_is_undone(marked):
    assert "The work of Sample A (a) counts" in teach(marked, "group 01 c a d@example.org").out
    rows = {row["student"]: row for row in teach(marked, "grade 01 --json").json}
    assert (rows["c"]["status"], rows["c"]["score"]) == ("graded", 90)
    assert "handed in by Sample A (a)" in rows["c"]["notes"][0]
    assert "77.6 / 100" in page(marked, "d") and "The reasons of A." in page(marked, "d")
    assert scores(marked) == MARKED | {"c": 77.6, "d": 77.6}
    with zipfile.ZipFile(marked.root.parent / "grades-feedback-01-advisor.zip") as archive:
        assert b"The reasons of A." in archive.read("c/advisor-feedback.html")

    assert "graded only on their own work: Sample C (c)" in teach(marked, "group 01 c --undo").out
    assert scores(marked) == MARKED | {"d": 77.6}
    teach(marked, "grade 01")
    assert not marked.feedback(ADVISOR, "c").exists()


def test_of_two_pieces_of_work_the_first_named_counts_and_the_other_is_named_and_kept(marked):
    teach(marked, "group 01 b a")
    rows, said = export(marked)
    assert rows["a"]["score"] == "82"
    assert "Their own work does not count" in said and "Marks on their own copy do not count" in said
    assert formgrader(marked).generate_feedback(ADVISOR.name, "a")["success"]
    assert "The reasons of B." in page(marked, "a")
    teach(marked, "group 01 a --undo")
    assert scores(marked) == MARKED


def test_a_group_has_the_longest_extension_of_its_members(marked):
    teach(marked, "extend 01 c 1d")
    teach(marked, "group 01 a c")
    assert scores(marked) == MARKED | {"a": 97, "c": 97}


def test_a_time_given_for_any_member_is_that_of_the_groups_work(marked):
    teach(marked, "group 01 a b")
    assert "Sample A (a) handed in" in teach(marked, "handed-in 01 b 2027-02-03T16:00Z").out
    assert scores(marked) == {"a": 97, "b": 97}


def test_two_ids_of_one_student_have_the_longer_extension(marked):
    teach(marked, "extend 01 a 10m")
    teach(marked, "extend 01 c 1d")
    teach(marked, "same-student c a")
    assert scores(marked) == MARKED | {"a": 97}


def test_an_excused_student_has_no_score_but_their_work_counts_for_the_group(marked):
    teach(marked, "group 01 a c")
    teach(marked, "excuse 01 a")
    teach(marked, "excuse 02 b")
    assert export(marked)[0]["a"]["status"] == "excused" and scores(marked) == {"b": 82, "c": 77.6}
    teach(marked, "excuse 01 a --undo")
    assert scores(marked) == MARKED | {"c": 77.6}


def test_groups_and_excuses_follow_a_student_to_another_id(marked):
    teach(marked, "group 01 a c")
    teach(marked, "excuse 02 c")
    teach(marked, "same-student c d")
    assert scores(marked) == MARKED | {"d": 77.6} and Groups.load(marked).excused == {"02-hands": ["d"]}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("group 01 a a@example.org", "two or more"),
        ("group 01 a nobody", "no student 'nobody'"),
        ("group 01 a --undo", "in no group"),
        ("group 01 --undo", "Name the students"),
        ("excuse 01 a --undo", "not excused"),
    ],
)
def test_a_slip_is_refused_and_nothing_is_stored(marked, line, cause):
    assert cause in refusal(marked, line) and not Groups.load(marked).path.exists()


def test_a_graded_lesson_that_is_out_of_source_is_named(marked, tmp_path):
    shutil.rmtree(marked.source / ADVISOR.name)
    said = teach(marked, "export --lesson 02 --out", tmp_path / "grades.csv").out
    assert "01-advisor has been graded, but is not in source/" in said


_IDS = st.sampled_from("abcde")
_CHANGES = st.one_of(
    st.tuples(st.sampled_from(["form", "leave"]), st.just("01"), st.lists(_IDS, max_size=4)),
    st.tuples(st.just("rename"), _IDS, _IDS),
)


@given(st.lists(_CHANGES, max_size=10))
def test_nobody_is_ever_in_two_groups_or_in_a_group_of_one(changes):
    groups = Groups(None)
    for method, *arguments in changes:
        getattr(groups, method)(*arguments)
        everybody = [id for group in groups.of("01") for id in group]
        assert len(set(everybody)) == len(everybody) and all(len(group) > 1 for group in groups.of("01"))
