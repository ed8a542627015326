"""Workbooks go out to assistants, and come back as spreadsheets save them."""

import csv
import random
import shutil
import subprocess

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_grader.marking.sheets.sharing import distribute
from support.grading import hand_in, solved
from support.instructor import given_by_hand, refusal, scores, set_points, teach
from support.marking import ANSWERS, ITEMS, session_at, set_item_points, set_rubric
from support.pages import PNG_URI, Page
from support.term import WRITTEN, mark_by_hand

KNOWN_BY = {"a": "of A", "b": "HYPERLINK", "c": "of C", "d": "中文", "e": "of E"}
COLUMNS = {"one": "1.", "two": "2.", "three": "3.", "mark": "Mark", "comment": "Comment", "flag": "Flag"}


def rows_by_student(sheet):
    rows = list(sheet.iter_rows(min_row=2))
    return {id: row for id, words in KNOWN_BY.items() for row in rows if words in row[1].value}


def students_in(path):
    return "".join(rows_by_student(openpyxl.load_workbook(path).worksheets[0]))


def fill(path, **by_student):
    book = openpyxl.load_workbook(path)
    headings, rows = [cell.value for cell in book.worksheets[0][1]], rows_by_student(book.worksheets[0])
    for student, values in by_student.items():
        for name, value in values.items():
            starts = COLUMNS.get(name, name.capitalize())
            rows[student][
                next(at for at, text in enumerate(headings) if text.startswith(starts))
            ].value = value
    book.save(path)
    return path


def marks(course):
    return {student: mark for (student, _), (mark, _, _) in given_by_hand(course)[0].items()}


@pytest.fixture
def workbook(unmarked):
    teach(unmarked, "mark 01 --sheets sheets --markers Ann")
    return unmarked.root / "sheets" / "Ann.xlsx"


def test_only_unmarked_answers_go_out_evenly_and_no_workbook_is_replaced(unmarked):
    mark_by_hand(unmarked, "e", 1)
    teach(unmarked, "mark 01 --sheets sheets --markers", "Ann, ../Bo")
    shares = [students_in(path) for path in unmarked.root.glob("sheets/*.xlsx")]
    assert list(map(len, shares)) == [2, 2] and sorted("".join(shares)) == list("abcd")
    assert "may hold marks" in refusal(unmarked, "mark 01 --sheets sheets --markers Ann")


def test_sections_stay_whole(unmarked):
    teach(unmarked, "mark 01 --sheets each --by-section")
    teach(unmarked, "mark 01 --sheets two --by-section --markers A,B")
    shares = {path.stem: students_in(path) for path in unmarked.root.glob("*/*.xlsx")}
    assert shares == {"S1": "abc", "S2": "d", "S3": "e", "A": "abc", "B": "de"}


@given(st.integers(0, 200), st.integers(1, 9))
def test_everything_is_dealt_once_and_evenly(answers, markers):
    shares = distribute([[number] for number in range(answers)], list(map(str, range(markers)))).values()
    assert sorted(sum(shares, [])) == list(range(answers))
    assert max(map(len, shares)) - min(map(len, shares)) <= 1


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--sheets s", "--markers"),
        ("--markers A", "--sheets"),
        ("--sheets s --markers A,a", "names that differ"),
        ("--sheets s --markers A,,B", "no name"),
        ("--sheets s --markers A --read x", "one at a time"),
        ("--read A.xlsx --read B.xlsx", "once for each"),
        ("--read nbgrader_config.py", "no Reference column"),
    ],
)
def test_wrong_flags_get_one_line(unmarked, flags, words):
    assert words in refusal(unmarked, f"mark 01 {flags}")


def test_students_text_stays_text_and_nobody_is_named(workbook):
    book, page = openpyxl.load_workbook(workbook), Page(workbook.with_suffix(".html").read_text("utf-8"))
    rows = rows_by_student(book.worksheets[0])
    assert (rows["b"][1].value, rows["b"][1].data_type) == (ANSWERS["b"], "s")
    assert rows["d"][1].value.startswith("<r>é & 中文") and "Ann.html" in rows["a"][1].value
    assert page.pictures == [PNG_URI] and not page.dangers
    assert "Sample" not in page.text + str([list(sheet.values) for sheet in book])


FILLED = {
    "a": {"one": "x", "three": " X ", "comment": "Très bien.\nSay more."},
    "b": {"mark": 7.5},
    "c": {"mark": 0, "flag": "x"},
    "d": {"two": 2, "one": 0, "mark": "2,0"},
}


def by_libreoffice(path):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice (soffice) is not installed")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True, timeout=300)
    return path.parent / "saved" / path.name


def as_sorted_csv(path):
    heading, *rows = openpyxl.load_workbook(path).worksheets[0].values
    with path.with_suffix(".csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [["Week 1"], heading[::-1], *(row[::-1] for row in rows[::-1])]
        )
    return path.with_suffix(".csv")


@pytest.mark.sweep
@pytest.mark.parametrize("saved", [by_libreoffice, as_sorted_csv])
def test_a_filled_workbook_comes_back(unmarked, workbook, saved):
    path = saved(fill(workbook, **FILLED))
    said = teach(unmarked, "mark 01 --read", path).out
    assert "Saved 4 of the 4" in said and "Still unmarked in 01-advisor: 1." in said
    assert marks(unmarked) == {"a": 8, "b": 7.5, "c": 0, "d": 2}
    assert given_by_hand(unmarked)[1] == {("a", WRITTEN.name): FILLED["a"]["comment"]}
    session = session_at(unmarked, "a")
    assert [item.met for item in session.items] == [True, False, True] and session.count("flagged") == 1
    assert "4 were in already" in teach(unmarked, "mark 01 --read", path).out


def test_one_wrong_row_refuses_the_whole_workbook(unmarked, workbook):
    blank = workbook.read_bytes()
    assert "no marks in it" in refusal(unmarked, "mark 01 --read", workbook)
    for values, words in [
        ({"mark": 11}, "out of range"),
        ({"mark": -1}, "not a number from 0 to 10"),
        ({"mark": "7/10"}, "not a number"),
        ({"one": 1}, "put x or nothing"),
        ({"one": "x", "mark": 6}, "the items give 5, but the mark is 6"),
        ({"mark": 5, "reference": None}, "Reference is missing"),
        ({"mark": 5, "comment": "#NAME?"}, "type it again"),
    ]:
        workbook.write_bytes(blank)
        assert words in refusal(unmarked, "mark 01 --read", fill(workbook, a={"mark": 3}, b=values))
    assert marks(unmarked) == {}


def test_a_mark_typed_as_a_percentage_is_not_taken_for_a_fraction_of_a_point(unmarked, workbook):
    book = openpyxl.load_workbook(workbook)
    book.worksheets[0]["F2"].value, book.worksheets[0]["F2"].number_format = 0.7, "0%"
    book.save(workbook)
    assert "'70%' is not a number" in refusal(unmarked, "mark 01 --read", workbook)


def test_what_has_changed_since_is_listed_and_left_alone(unmarked, workbook):
    mark_by_hand(unmarked, "a", 9)
    session_at(unmarked, "e").set_comment("Mine.")
    hand_in(unmarked, "b", solved(**{WRITTEN.name: "Second thoughts."}))
    teach(unmarked, "grade 01")
    hand_in(unmarked, "c", solved(**{WRITTEN.name: "Not graded yet."}))
    said = teach(unmarked, "mark 01 --read", fill(workbook, **{id: {"mark": 4} for id in "abcde"})).out
    assert marks(unmarked) == {"a": 9, "d": 4}
    assert "(a): someone else has marked it since, with 9 (the workbook gives 4)" in said
    assert "(b): the answer has changed" in said and "(c): the work has changed" in said
    assert "(e): someone else has commented" in said


def test_a_marker_may_correct_their_own_marks_but_not_anothers(unmarked, workbook):
    teach(unmarked, "mark 01 --sheets sheets --markers Bo")
    teach(unmarked, "mark 01 --read", fill(workbook, a={"one": "x"}, b={"mark": 4}, c={"mark": 4}))
    teach(unmarked, "mark 01 --read", fill(workbook.with_stem("Bo"), c={"mark": 1}))
    session_at(unmarked, "b").set_mark("9")
    said = teach(unmarked, "mark 01 --read", fill(workbook, a={"two": "x"}, b={"mark": 5})).out
    assert marks(unmarked) == {"a": 7, "b": 9, "c": 4}
    assert "Changed (1):" in said and "Sample A (a): the mark 5 becomes 7." in said
    said = teach(unmarked, "mark 01 --read", fill(workbook, c={"mark": None, "comment": "Later."})).out
    assert "(c): the mark 4 is taken away." in said and "c" not in marks(unmarked)


@pytest.mark.slow
def test_rows_that_were_sorted_apart_are_refused(unmarked, workbook):
    book = openpyxl.load_workbook(fill(workbook, **{id: {"mark": n} for n, id in enumerate("abcde")}))
    heading, *rows = book.worksheets[0].values
    path, rng = workbook.with_suffix(".csv"), random.Random(1)

    def with_order(order, *left_out):
        moved = [
            [rows[old if name in left_out else new][at] for at, name in enumerate(heading)]
            for old, new in enumerate(order)
        ]
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([heading, *moved])
        return path

    for left_out in (["Reference"], ["No."], ["Answer"], ["No.", "Reference"], ["No.", "Answer"]):
        for order in ([1, 0, 2, 3, 4], [4, 3, 2, 1, 0], rng.sample(range(5), 5)):
            assert "not those of one answer" in refusal(
                unmarked, "mark 01 --read", with_order(order, *left_out)
            )
    assert marks(unmarked) == {}
    teach(unmarked, "mark 01 --read", with_order([3, 1, 4, 0, 2]))
    assert marks(unmarked) == {id: n for n, id in enumerate("abcde")}


def test_a_note_typed_into_an_answer_does_no_harm(unmarked, workbook):
    teach(unmarked, "mark 01 --read", fill(workbook, a={"mark": 3, "answer": "The reasons of A. (weak)"}))
    assert marks(unmarked) == {"a": 3}


def test_a_workbook_shows_the_rubric_in_the_points_of_its_cell(unmarked):
    set_item_points(unmarked, 1, 1, 1)
    assert "scaled to the cell's 10" in teach(unmarked, "mark 01 --sheets . --markers Ann").out
    path = fill(unmarked.root / "Ann.xlsx", a={"one": "x", "two": 3.33}, b={"one": "x", "mark": 3.33})
    assert "rubric" not in teach(unmarked, "mark 01 --read", path).out
    assert marks(unmarked) == pytest.approx({"a": 20 / 3, "b": 10 / 3})


def test_a_workbook_follows_changes_to_the_rubric_and_the_points(unmarked, workbook):
    set_points(unmarked, **{WRITTEN.name: 20})
    set_item_points(unmarked, 12, 4, 4)
    said = teach(unmarked, "mark 01 --read", fill(workbook, a={"one": "x"}, b={"mark": 7})).out
    assert marks(unmarked) == {"a": 12, "b": 14} and "scaled to 20" in said
    set_rubric(unmarked, *zip((10, 4, 4, 2), (*ITEMS, "Is short."), strict=True))
    said = teach(unmarked, "mark 01 --read", fill(workbook, c={"two": "x"})).out
    assert marks(unmarked)["c"] == 4 and "new item" in said


def test_without_a_rubric_there_is_only_a_mark(unmarked):
    set_rubric(unmarked)
    teach(unmarked, "mark 01 --sheets . --markers Ann")
    teach(unmarked, "mark 01 --read", fill(unmarked.root / "Ann.xlsx", a={"mark": 6}, b={"mark": 0}))
    assert marks(unmarked) == {"a": 6, "b": 0} and scores(unmarked)["a"] == 96


def test_another_lessons_workbook_is_refused(unmarked, workbook):
    hands = unmarked.lesson("02")
    hand_in(unmarked, "a", solved(hands), hands.path.name, hands.name)
    teach(unmarked, "grade 02")
    assert "another lesson" in refusal(unmarked, "mark 02 --read", fill(workbook, a={"mark": 6}))
