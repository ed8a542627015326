"""Names and addresses have one home, the gradebook."""

import json
import shutil

import pytest

from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model.course import Course
from support.grading import ROOT
from support.instructor import export, refusal, teach
from support.term import enrol, moodle, saved, students, take


def correct(course, id, **details):
    with open_gradebook(course) as book:
        book.update_or_create_student(id, **details)


def test_a_correction_through_nbgrader_is_exported_and_stays(marked):
    correct(marked, "a", last_name="Áa", email="new@example.org")
    correct(marked, "b", email=None)
    enrol(marked, "id,name\ne,Sample E\n")
    rows = export(marked)[0]
    assert (rows["a"]["name"], rows["a"]["email"], rows["b"]["email"]) == ("Sample Áa", "new@example.org", "")
    assert "example.org" not in (marked.root / "term/students.json").read_text("utf-8")


def test_the_canvas_id_outlives_nbgraders_command_which_clears_it_but_can_be_corrected(course):
    take(course, {"onesample_4101_90001_advisor.ipynb": "a"})
    correct(course, "4101", last_name="One", lms_user_id=None)
    assert students(course)["4101"].canvas_id == "4101"
    correct(course, "4101", lms_user_id="4102")
    assert students(course)["4101"].canvas_id == "4102"


def test_a_roster_that_changes_a_name_says_so(marked):
    said = teach(marked, "roster", saved(marked, "id,name\na,Sample Other\nb,Sample B\n")).out
    assert "Changed, as the file says: a: Sample A to Sample Other." in said
    assert [students(marked)[id].name for id in "ab"] == ["Sample Other", "Sample B"]


def test_a_download_with_the_name_as_it_was_still_finds_the_student(course):
    take(course, {moodle("Sample Tow", 5): "a"})
    correct(course, "Sample Tow", first_name="Sample", last_name="Two")
    take(course, {moodle("Sample Tow", 91): "b"}, lesson="02")
    assert [one.name for one in students(course).values()] == ["Sample Two"]


def test_format_1_moves_into_the_gradebook_whose_corrections_win(tmp_path):
    course = Course.open(shutil.copytree(ROOT / "tests/fixtures/format-1/course", tmp_path / "course"))
    path = course.root / "term/students.json"
    old = json.loads(path.read_bytes())
    old["students"][1] |= {"email": "only-here@example.org", "canvas_id": "4102", "section": "B"}
    path.write_text(json.dumps(old))
    correct(course, "0001", last_name="Corrected")
    correct(course, "0003", first_name="Sample")
    found = students(course)
    assert [one.name for one in found.values()] == ["Corrected", *(f"Sample 0{n}" for n in range(2, 6))]
    assert all(one.listed and one.number == id for id, one in found.items())
    assert (found["0002"].section, found["0002"].aliases) == ("B", ("file:0002",))
    with open_gradebook(course) as book:
        row = book.find_student("0002")
        assert (row.email, row.lms_user_id) == ("only-here@example.org", "4102")
    assert json.loads(path.read_bytes())["format"] == 2 and "Sample" not in path.read_text()
    assert students(course) == found


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("students", {"students": [{"id": 123}], "moves": []}, "123 should be text"),
        ("students", {"students": [{"id": "a", "number": 7}], "moves": []}, "7 should be text"),
        ("students", {"students": [{"id": "a", "aliases": "file:a"}], "moves": []}, "should be a list"),
        ("students", {"students": [{"id": "a", "listed": "no"}], "moves": []}, "true or false"),
        ("students", {"students": [{"id": "a"}, {"id": "a"}], "moves": []}, "there twice"),
        ("students", {"students": [{"id": "../a"}], "moves": []}, "cannot be a folder's name"),
        ("students", {"students": [], "moves": [[1, "a"]]}, "1 should be text"),
        ("groups", {"groups": {"01-advisor": [["a", 2]]}, "excused": {}}, "2 should be text"),
        ("groups", {"groups": {}, "excused": {"01-advisor": "ab"}}, "should be a list"),
        ("zone", {"zone": -5}, "-5 should be text"),
        ("late-penalty", {"percent": "10"}, "is damaged"),
    ],
)
def test_a_slip_in_an_edited_file_gets_one_line(marked, name, content, cause):
    (path := marked.root / "term" / f"{name}.json").write_text(text := json.dumps({"format": 1, **content}))
    said = refusal(marked, "due")
    assert cause in said and path.name in said and path.read_text() == text


@pytest.mark.parametrize(
    ("encoding", "is_guessed"), [("utf-8", False), ("utf-16", False), ("mac-roman", True)]
)
def test_a_roster_whose_encoding_had_to_be_guessed_says_so(marked, encoding, is_guessed):
    path = saved(marked, "")
    path.write_text("id,name\na,Sample André\nb,Sample B\n", encoding)
    assert ('save it as "CSV UTF-8"' in teach(marked, "roster", path).out) == is_guessed
