import pytest

from blackjack_course.errors import InputError
from support.downloads import gradescope, taken_in
from support.graded_class import AUTO
from support.grading import solved
from support.term import enrol, grade, table, take, work

A, B, C = (
    ("Sample A", "'007'", "a@example.org"),
    ("Sámple: B", "008", "b@example.org"),
    ("Sample C", "", "c@example.org"),
)


def scores(course):
    grade(course)
    return {id: row["score"] for id, row in table(course)[0].items()}


def test_an_export_gives_students_times_and_pairs(course):
    enrol(course, "id,name,email\n009,Another Name,c@example.org\n")
    said = taken_in(course, gradescope((solved(), A, B), ("{", C)))
    assert "Gradescope gave 2 times" in said and "Not placed" not in said
    assert (course.submissions / "007/01-advisor/timestamp.txt").read_text() == "2027-02-28 21:59:01 UTC"
    assert scores(course) == {"007": f"{AUTO:g}", "008": f"{AUTO:g}", "009": ""}
    assert "2 as before" in taken_in(course, gradescope((solved(), B, A), ("{", C)))
    taken_in(course, gradescope((solved(), A), (solved(), B, C), time="2027-03-01 10:00:00 Z"))
    taken_in(course, gradescope((solved(), B), time="2027-03-02 10:00:00 Z"))
    assert scores(course) == {"007": f"{AUTO:g}", "008": f"{AUTO:g}", "009": ""}


@pytest.mark.parametrize("metadata", [None, "[", "just text", "submission_700: {':submitters': [[]]}"])
def test_without_usable_metadata_no_folder_becomes_a_student(course, metadata):
    files = gradescope(("a", A), ("b", B))
    name = next(name for name in files if name.endswith(".yml"))
    files[name] = metadata
    with pytest.raises(InputError, match="nobody's work"):
        take(course, {name: text for name, text in files.items() if text})
    assert not work(course)
