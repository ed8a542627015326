"""From answer sheets to scores, through the commands."""

import shutil
import zipfile
from random import Random

import pytest
from PIL import Image

from blackjack_course.files.saving import save
from blackjack_grader.exams.exam import open_exam
from blackjack_grader.exams.scans.simulating import scans_pdf
from blackjack_grader.model.course import Course
from support.exams import make_plain_exam
from support.grading import hand_in, small_course, solved
from support.instructor import NO_ADVICE, refusal, teach
from support.term import enrol, rows_of


@pytest.fixture(scope="module")
def examined(tmp_path_factory):
    course = small_course(tmp_path_factory.mktemp("examined"))
    rows = "".join(f"{id},Sample,{id.upper()},{id}@example.org\n" for id in ("a", "b", "c", "007"))
    enrol(course, f"id,first name,last name,email\n{rows}")
    hand_in(course, "a", solved())
    hand_in(course, "b", solved(advise=NO_ADVICE))
    hand_in(course, "c", solved())
    teach(course, "grade 01")
    make_plain_exam(course)
    return course


@pytest.fixture
def course(examined, tmp_path):
    return Course.open(shutil.copytree(examined.root, tmp_path / "course"))


def answers(course, label, wrong=(), **given):
    """The key, but for the `wrong` questions and for those `given` as q1="AB"."""
    key = next(one.key for one in open_exam(course, "midterm").papers if one.label == label)
    key = ["AB"[letter == "A"] if number in wrong else letter for number, letter in enumerate(key, start=1)]
    return [given.get(f"q{number}", letter) for number, letter in enumerate(key, start=1)]


def typed(course, *rows, name="answers.csv", heading="student,1,2,3,4,5,6"):
    return save(course.root / name, "\n".join([heading, *(",".join([who, *row]) for who, row in rows)]))


def scans(course, rows, name="scans.pdf"):
    papers = (course.root / "papers/papers.pdf").read_bytes()
    return save(course.root / name, scans_pdf(papers, open_exam(course, "midterm"), rows, Random(name)))


def exported(course):
    teach(course, "export --lesson midterm --out grades.csv")
    return {row["student"]: row["score"] or row["status"] for row in rows_of(course.root / "grades.csv")}


def test_scans_with_a_doubt_a_spare_and_an_unused_paper(course):
    right = answers(course, "b")[2]
    rows = {
        "007": [""] * 6,
        "a": answers(course, "a", wrong=[1], q6=""),
        "b": answers(course, "b", q3="AB"),
        "spare-1": answers(course, "spare-1", wrong=[2]),
        "spare-2": [""] * 6,
    }
    said = teach(course, "grade midterm", scans(course, rows)).out
    assert (
        "s3.3 (Sample B (b)): more than one box" in said and "whose spare-1" in said and "spare-2" not in said
    )
    assert exported(course) == {"007": "unsettled", "a": "4", "b": "unsettled", "c": "missing"}
    assert "not known whose these sheets are" in teach(course, "export --out grades.csv").out
    page = course.root / "reports/midterm-to-settle.html"
    assert page.read_text("utf-8").count("data:image/jpeg") == 3
    assert not list(course.root.glob("feedback/b/midterm/*"))

    assert "one of A, B" in refusal(course, "settle midterm s1=ignore s3.3=F")
    assert exported(course)["007"] == "unsettled"
    teach(course, f"settle midterm s1=ignore s3.3={right.lower()} s4=c@example.org")
    assert "read before: 5" in teach(course, "grade midterm scans.pdf").out
    assert exported(course) == {"007": "missing", "a": "4", "b": "6", "c": "5"}
    assert not page.exists()
    teach(course, "settle midterm s1=count s2.2=none")
    assert exported(course) == {"007": "0", "a": "3", "b": "6", "c": "5"}


def test_a_second_sheet_takes_the_score_away_until_one_is_chosen(course):
    teach(course, "grade midterm", scans(course, {"a": answers(course, "a")}))
    assert list(course.root.glob("feedback/a/midterm/*"))
    said = teach(course, "grade midterm", typed(course, ("a", answers(course, "a", wrong=[4])))).out
    assert "one student has 2 sheets" in said and exported(course)["a"] == "unsettled"
    assert not list(course.root.glob("feedback/a/midterm/*"))
    teach(course, "settle midterm s1=ignore")
    assert exported(course)["a"] == "5"


def test_the_unused_sheet_of_somebody_who_sat_a_spare_is_passed_over(course):
    teach(course, "grade midterm", scans(course, {"a": [""] * 6, "spare-1": answers(course, "spare-1")}))
    assert "Nothing waits" in teach(course, "settle midterm s2=a").out
    assert exported(course)["a"] == "6"


def test_an_unreadable_page_is_shown(course):
    (course.root / "pictures").mkdir()
    Image.effect_noise((300, 400), 90).save(course.root / "pictures/page.png")
    assert "s1 (page.png): no code" in teach(course, "grade midterm pictures").out
    assert "data:image/jpeg" in (course.root / "reports/midterm-to-settle.html").read_text("utf-8")
    assert "could not be read" in refusal(course, "settle midterm s1=a")
    assert "Nothing waits" in teach(course, "settle midterm s1=ignore").out


def test_a_typed_sheet_as_people_type_it_and_correct_it(course):
    rows = [
        ("Sample A", [f" {one.lower()}" for one in answers(course, "a")]),
        ("7", answers(course, "007", q2="-")),
    ]
    rows += [("b", answers(course, "b", q1="A/B")), ("c", [""] * 6)]
    heading = "Midterm\n\nStudent,Q1,q2,Question 3,4,5.0,Q06"
    found = teach(course, "grade midterm --json", typed(course, *rows, heading=heading)).json
    assert [(one["status"], one["score"]) for one in found] == [
        ("graded", 5), ("graded", 6), ("unsettled", None), ("missing", None),
    ]  # fmt: skip
    said = teach(course, "grade midterm", typed(course, ("b", answers(course, "b", wrong=[1, 2])))).out
    assert "new answers count: b (s3)." in said and "a (s1), 007 (s2)" in said
    assert exported(course) == {"007": "5", "a": "6", "b": "4", "c": "missing"}


def test_answers_that_were_typed_under_the_wrong_name_move_with_the_correction(course):
    row = answers(course, "c")
    teach(course, "grade midterm", typed(course, ("b", row), ("a", "AAAAAA"), ("a", answers(course, "a"))))
    assert exported(course)["a"] == "unsettled"
    teach(course, "grade midterm", typed(course, ("c", row), ("a", answers(course, "a"))))
    assert exported(course) == {"007": "missing", "a": "6", "b": "missing", "c": "6"}


@pytest.mark.parametrize(
    ("heading", "who", "cause"),
    [
        ("name,1,2,3,4,5,6", "b", "no column called student"),
        ("student,1,2,3,4,5,notes", "b", "no column for question 6"),
        ("student,1,2,3,4,5,6,6", "b", "a column too many for question 6"),
        ("student,1,2,3,4,5,6", "nobody", "row 3: There is no student 'nobody'"),
        ("student,1,2,3,4,5,6", "", "row 3: No student"),
    ],
)
def test_a_bad_typed_sheet_is_refused_whole(course, heading, who, cause):
    assert cause in refusal(
        course, "grade midterm", typed(course, ("a", "AAAAAA"), (who, "BBBBBB"), heading=heading)
    )
    assert "No answer sheet" in refusal(course, "grade midterm")


@pytest.fixture
def sat(course):
    wrong = {"a": [1, 2], "b": [1, 2, 3], "c": [3]}
    teach(course, "grade midterm", typed(course, *((id, answers(course, id, wrong[id])) for id in wrong)))
    return course


def test_an_exam_is_exported_and_excused_like_a_lesson(sat):
    teach(sat, "excuse midterm c")
    teach(sat, "export --lesson midterm --format canvas --out canvas.csv")
    assert [float(row["midterm"].replace("EX", "-1")) for row in rows_of(sat.root / "canvas.csv")] == [
        6,
        4,
        3,
        -1,
    ]
    with zipfile.ZipFile(sat.root / "canvas-feedback-midterm.zip") as pages:
        assert pages.namelist() == ["a/midterm-feedback.html", "b/midterm-feedback.html"]
        page = pages.read("a/midterm-feedback.html").decode()
    assert "4 / 6" in page and "Twice 5 is 10." in page and page.count("The right answer is") == 2

    teach(sat, "export --out all.csv")
    assert {row["lesson"] for row in rows_of(sat.root / "all.csv")} == {"01-advisor", "midterm"}
    save(sat.root / "own.csv", "email,Midterm\na@example.org,\nb@example.org,\n")
    teach(sat, "export --worksheet own.csv --out-of 30 --out filled.csv")
    assert [row["Midterm"] for row in rows_of(sat.root / "filled.csv")] == ["20", "15"]


def test_voiding_gives_everybody_the_point(sat):
    teach(sat, "void midterm 3")
    assert exported(sat) == {"007": "missing", "a": "4", "b": "4", "c": "6"}
    assert "was voided" in (sat.root / "feedback/b/midterm/midterm.html").read_text("utf-8")
    teach(sat, "void midterm 3 --undo")
    assert exported(sat)["c"] == "5"
    assert "from 1 to 6" in refusal(sat, "void midterm 7")


def test_the_report_lists_only_those_with_full_marks_who_could_not_trace(sat):
    teach(sat, "report midterm")
    page = (sat.root / "reports/midterm.html").read_text("utf-8")
    listed = page.partition("Something to talk about")[2].partition("</ul>")[0]
    assert "Sample A (a) missed 2 of 2" in listed and listed.count("<li>") == 1
    assert page.count(">33% ") == 3 and page.count(">100% ") == 3


def test_the_score_follows_a_student_whose_id_changes(sat):
    hand_in(sat, "other-account", "", "notes.txt", "no-lesson")
    teach(sat, "same-student a other-account")
    scores = exported(sat)
    assert len(scores) == 4 and scores.get("a", scores.get("other-account")) == "4"


def test_the_key_outlasts_the_lesson_and_the_homework(sat):
    before = exported(sat)
    shutil.rmtree(sat.root / "submitted")
    shutil.rmtree(sat.root / "source/01-advisor")
    teach(sat, "grade midterm answers.csv")
    assert exported(sat) == before
