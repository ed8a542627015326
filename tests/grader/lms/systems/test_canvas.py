import json

import pytest

from blackjack_course.errors import InputError
from blackjack_grader.publish.samples import submission
from support.downloads import cells_of, taken_in, written
from support.graded_class import AUTO, FULL, feedback
from support.grading import ADVISOR, command, solved
from support.term import (
    WRITTEN,
    download,
    enrol,
    exported,
    grade,
    mark_by_hand,
    saved,
    students,
    table,
    take,
    work,
)

GRADEBOOK = """\
LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Lesson 1 (501),Quiz (502),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,10.00,5.00,(read only)
A,Sample,11,0A,a,X,,4.00,80
B,Sample,12,0B,b,X,EX,-1,
C,Sample,13,0C,c,X,7.00,,70
D,Sample,14,0D,d,X,0.01,,
Student,Test,99,,0f3c,X,,,
"""


@pytest.mark.slow
def test_a_canvas_term_from_the_command_line(course, tmp_path):
    files = {
        "asample_11_901_advisor.ipynb": solved(),
        "bsample_LATE_12_902_w.zip": "junk",
        "stray.ipynb": "x",
    }
    done = command("blackjack-teach", "grade", "01", download(tmp_path, files), "--json", cwd=course.root)
    listed = json.loads(done.stdout)
    assert [(one["student"], one["score"]) for one in listed] == [("11", AUTO), ("12", None)]
    assert "Canvas marks it late." in listed[1]["notes"] and "stray.ipynb" in done.stderr
    roster = 'Student,ID,SIS User ID,SIS Login ID,Section\n"=A, Sample",11,007,s1,X\n"C, Sample",13,,s3,X\n'
    assert (
        "Not on the roster: bsample"
        in command("blackjack-teach", "roster", saved(course, roster), cwd=course.root).stdout
    )
    out = tmp_path / "grades.csv"
    done = command("blackjack-teach", "export", "--format", "canvas", "--out", out, cwd=course.root)
    assert out.read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,01-advisor",
        f"Points Possible,,,,,{FULL:g}",
        f'"\'=A, Sample",11,007,s1,X,{AUTO:g}',
    ]
    assert "1 unreadable" in done.stdout and "1 missing" in done.stdout
    assert set(feedback(course)) == {
        "asample_11_901_advisor-feedback.html",
        "bsample_12_902_advisor-feedback.html",
    }
    assert table(course)[0]["12"]["late"] == "marked late"


@pytest.mark.parametrize("finished", [0, 1])
def test_of_two_files_in_one_attempt_the_finished_one_counts(course, finished):
    names = ["a_4101_90003_advisor.ipynb", "a_4101_90004_advisor-1.ipynb"]
    take(course, dict.fromkeys(names, submission(ADVISOR, {})) | {names[finished]: solved()})
    assert grade(course)["4101"].score == AUTO


@pytest.mark.parametrize(
    ("names", "roster", "expected"),
    [
        (["team_1_4101_90001_advisor.ipynb"], "", ["4101"]),
        (["team_1_4101_90001_advisor.ipynb", "team_2_LATE_4102_90002_advisor.ipynb"], "", ["4101", "4102"]),
        (
            ["team_1_4101_90001_2027_a.ipynb", "3_4102_90002_a.ipynb", "t_2_4103_text.html"],
            "",
            ["4101", "4102", "4103"],
        ),
        (["team_101_4101_90001_a.ipynb", "red_4102_90002_a.ipynb"], "", ["4101", "4102"]),
        (["team_101_4101_90001_a.ipynb", "team_102_4102_90002_a.ipynb"], "4101 4102", ["4101", "4102"]),
        (["a_4101_90001_1_advisor.ipynb", "b_4102_90002_20270002_advisor.ipynb"], "", ["4101", "4102"]),
        (["a_11_901_2027_advisor.ipynb", "b_12_902_advisor.ipynb"], "", ["11", "12"]),
    ],
)
def test_a_number_in_a_groups_or_a_files_name_is_not_the_user(course, names, roster, expected):
    if roster:
        enrol(course, "Student,ID,Section\n" + "".join(f"Sample {id},{id},X\n" for id in roster.split()))
    assert not take(course, dict.fromkeys(names, "x")).unplaced
    assert list(work(course)) == expected


def test_a_name_that_can_be_read_two_ways_is_not_guessed(course):
    with pytest.raises(InputError, match="either of two numbers"):
        take(course, {"team_101_4101_90001_a.ipynb": "x", "team_102_4102_90002_a.ipynb": "y"})


@pytest.mark.parametrize(
    "text", [GRADEBOOK, "LastName,FirstName,ID,Section\n Points\u00a0Possible,,,\nA,Sample,11,X\n"]
)
def test_a_gradebook_with_names_in_two_columns_is_a_roster(course, text):
    enrol(course, text)
    found = students(course)
    assert (found["11"].name, found["11"].canvas_id) == ("Sample A", "11") and set(found) <= {
        "11",
        "12",
        "13",
        "14",
    }


def test_its_own_column_is_filled_in_and_scaled(graded):
    path = saved(graded, GRADEBOOK)
    mark_by_hand(graded, "0B", 1)
    with pytest.raises(InputError, match=r"--column: Lesson 1 \(501\), Quiz \(502\)\.$"):
        exported(graded, "canvas", worksheet=path)
    warnings = exported(graded, "canvas", worksheet=path, column="lesson 1")[1]
    cells, given = written(graded), [row[:7] for row in cells_of(GRADEBOOK)]
    # B is excused there and C has no score, so only the rows of A and D go back, with that one column.
    assert cells[:3] == given[:3] and [row[:6] for row in cells[3:]] == [given[3][:6], given[6][:6]]
    assert 0.01 < float(cells[4][6]) < float(cells[3][6]) == round(10 * AUTO / FULL, 2)
    assert "left so, though they have a score: Sample B" in warnings and "replaced, for Sample D" in warnings


def test_a_gradebook_with_decimal_commas_gets_them_back(graded):
    text = (
        "Student;ID;SIS User ID;SIS Login ID;Section;L (5)\nPoints Possible;;;;;0,50\nA, Sample;11;0A;a;X;\n"
    )
    exported(graded, "canvas", worksheet=saved(graded, text))
    assert written(graded)[2][5] == f"{round(AUTO / FULL / 2, 2):g}".replace(".", ",")


def test_the_advice_for_anonymous_grading_works(course):
    notebook = solved(**{WRITTEN.name: "Because."})
    take(course, {"anon_Ab3dE_901_advisor.ipynb": notebook})
    grade(course)
    mark_by_hand(course, "anon_Ab3dE", 3)
    warnings = exported(course, "canvas")[1]
    assert "until you post" in warnings and "`roster`" not in warnings and len(written(course)) == 2
    assert take(course, {"asample_11_901_advisor.ipynb": notebook}).unchanged == ["11"]
    grade(course)
    assert "anonym" not in exported(course, "canvas")[1]
    assert written(course)[2:] == [["asample", "11", "", "", "", f"{AUTO + 3:g}"]]


def test_groups_come_from_its_list_of_groups(course):
    groups = "name,canvas_user_id,login_id,sections,group_name\n" + "".join(
        f"Sample {id},{id},s{id},X,{group}\n"
        for id, group in ((4101, "Team 1"), (4102, "Team 1"), (4103, "Team 2"))
    )
    taken_in(course, {"team1_4102_90001_advisor.ipynb": solved()}, groups)
    grade(course)
    exported(course, "canvas")
    assert [(row[1], row[5]) for row in written(course)[2:]] == [
        ("4101", f"{AUTO:g}"),
        ("4102", f"{AUTO:g}"),
    ]
