"""What users stored with each format still opens, whole, and grades. Never edit tests/fixtures: add a folder."""

import csv
import json
import re
import shutil
from operator import itemgetter

import pytest
from nbclient import NotebookClient
from nbformat import read

from blackjack_course.checks.authoring.checker import METADATA_KEY
from blackjack_course.engine import house_edge
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model.course import Course
from support.grading import ADVISOR, LESSONS, ROOT, command, graded
from support.instructor import export, given_by_hand, rewrite_lesson, scores, set_points, teach
from support.term import download, kept, moodle, snapshot, table

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"
FORMAT_2 = ROOT / "tests" / "fixtures" / "format-2"
MARKING = ROOT / "tests" / "fixtures" / "format-2-marking"
EARLIER = ROOT / "tests" / "fixtures" / "format-2-earlier"
FORMAT_3 = ROOT / "tests" / "fixtures" / "format-3"
NOTEBOOKS = sorted((FORMAT_1 / "notebooks").glob("*.ipynb"))


def exported(course):
    command("blackjack-teach", "export", "--out", "grades.csv", cwd=course)
    with (course / "grades.csv").open(encoding="utf-8-sig") as file:
        return {
            row["student"]: (row["status"], row["score"], row["late_penalty"]) for row in csv.DictReader(file)
        }


@pytest.mark.parametrize("lesson_source", ["as stored", "today's"])
@pytest.mark.slow
def test_a_stored_course_exports_and_regrades_with_its_marks(tmp_path, lesson_source):
    course = shutil.copytree(FORMAT_1 / "course", tmp_path / "course")
    expected = {
        "0001": ("graded", "98", ""),
        "0002": ("graded", "74.7", "8.3"),
        "0003": ("graded", "83", ""),
        "0004": ("unreadable", "", ""),
        "0005": ("missing", "", ""),
    }
    if lesson_source == "as stored":
        assert exported(course) == expected
    else:
        shutil.copy(ADVISOR.path, course / "source" / "01-advisor")
    rows = json.loads(command("blackjack-teach", "grade", "01", "--force", "--json", cwd=course).stdout)
    assert [row["score"] for row in rows] == [90, 83, 83, None, None]
    assert exported(course) == expected
    assert "Well chosen." in (course / "feedback/0001/01-advisor/advisor.html").read_text()


def test_a_new_edition_of_the_lesson_in_mid_term_keeps_every_mark_and_comment(tmp_path):
    course = Course.open(shutil.copytree(FORMAT_1 / "course", tmp_path / "course"))
    with open_gradebook(course) as book:
        place = ("advisor", "01-advisor", "0003")
        override = book.find_grade("zone_test", *place)
        override.manual_score, override.extra_credit, override.needs_manual_grade = 4, 1, False
        book.find_comment("zone", *place).manual_comment = "About zone."
        book.db.commit()
    before = given_by_hand(course)
    assert len(before[0]) > 1 and len(before[1]) > 1
    shutil.copy(ADVISOR.path, course.source / "01-advisor")
    rewrite_lesson(course)
    assert scores(course) == {"0001": 98, "0002": 74.7, "0003": 78}
    teach(course, "grade 01")
    assert given_by_hand(course) == before and scores(course)["0001"] == 98
    assert "About zone." in course.feedback(ADVISOR, "0003").read_text("utf-8")


def test_a_course_of_format_2_keeps_its_names_groups_excuses_and_shares(tmp_path):
    course = Course.open(shutil.copytree(FORMAT_2 / "course", tmp_path / "course"))
    expected = {
        "0001": ("Sample One", "one@example.org", "graded", "81"),
        "0002": ("Sample Two", "two@example.org", "graded", "81"),
        "0003": ("Sample Three", "three@example.org", "excused", ""),
    }
    columns = itemgetter("name", "email", "status", "score")
    assert {id: columns(row) for id, row in export(course)[0].items()} == expected
    # The written question was marked 8 of 10, and then set to 0 points. The work was a day late, for 10%.
    set_points(course, choosing_tests=10)
    assert [row["score"] for row in teach(course, "grade 01 --json").json] == [90, 90, None]
    assert scores(course) == {"0001": 88.2, "0002": 88.2}
    assert "Well argued." in course.feedback(ADVISOR, "0002").read_text("utf-8")


def outcomes(course):
    return {id: row["score"] or row["status"] for id, row in export(course)[0].items()}


@pytest.mark.slow
def test_work_that_format_2_replaced_becomes_attempts_and_the_same_work_counts(tmp_path, monkeypatch):
    """0001 came again, late. 0002 sent a fix, 0003 has Moodle's extension, 0004 went back to an earlier notebook,
    and the instructor mended the file of 0005."""
    course = Course.open(shutil.copytree(EARLIER / "course", tmp_path / "course"))
    expected = {"0001": "49.5", "0002": "90", "0003": "81", "0004": "55", "0005": "90"}
    before = snapshot(course.submissions)
    with monkeypatch.context() as patch:
        patch.setattr(Course, "read_only", True)
        assert outcomes(course) == expected and snapshot(course.submissions) == before
    assert outcomes(course) == expected and not list(course.submissions.glob("*/*.earlier-*"))
    assert [len(kept(course, id)) for id in expected] == [2, 2, 1, 3, 1]
    notebooks = {data for path, (data, _) in before.items() if path.suffix == ".ipynb"}
    assert {path.read_bytes() for path in course.submissions.glob("*/.attempts-*/*/*.ipynb")} == notebooks

    # The term's first download once more: none of it is new.
    first = {
        name: (EARLIER / "course/submitted" / place / "advisor.ipynb").read_bytes()
        for name, place in [
            ("onesample_4101_901_advisor.ipynb", "0001/.earlier-01-advisor-1"),
            ("twosample_4102_902_advisor.ipynb", "0002/.earlier-01-advisor-1"),
            (moodle("Sample Three", 73), "0003/01-advisor"),
        ]
    } | {"fivesample_4105_905_advisor.ipynb": "{"}
    assert "4 as before" in teach(course, "grade 01", download(tmp_path, first)).out
    assert outcomes(course) == expected
    teach(course, "attempts --count best")
    assert outcomes(course) == expected | {"0001": "90", "0004": "90"}


@pytest.mark.slow
def test_a_course_of_format_3_keeps_its_attempts_choices_doubts_and_extensions(tmp_path):
    """The best attempt counts, but for 0004 another was chosen. One file has the name of 0002 and the id of 0005."""
    course = Course.open(shutil.copytree(FORMAT_3 / "course", tmp_path / "course"))
    expected = {"0001": "90", "0003": "81", "0004": "55"}
    expected |= dict.fromkeys(["0002", "0005", "Sample_Two_0005"], "unsettled")
    assert outcomes(course) == expected
    teach(course, "grade 01")
    assert outcomes(course) == expected
    teach(course, "due 01 2027-02-01T17:00 --zone Europe/Paris")
    assert outcomes(course)["0003"] == "81"


@pytest.mark.slow
def test_a_stored_project_keeps_its_casinos_group_excuse_ticks_and_workbook(tmp_path):
    course = Course.open(shutil.copytree(MARKING / "course", tmp_path / "course"))

    def grades():
        return {id: (row["status"], row["score"]) for id, row in table(Course.open(course.root))[0].items()}

    # 4101 and 4102 are a group, whose report met items 1 and 3. 4103 was a day late, for 10%.
    group = dict.fromkeys(["4101", "4102"], ("graded", "77"))
    expected = group | {"4103": ("unmarked", ""), "4104": ("excused", "")}
    assert grades() == expected
    assert [row["score"] for row in teach(course, "grade 11 --force --json").json] == [70, 70, 70, None]
    assert grades() == expected and "casino code" not in table(course)[1]
    assert "Handed in again" not in table(course)[1]

    # The workbook has items 1 and 2 for 4103.
    teach(course, "mark 11 --read", MARKING / "Ann.xlsx")
    assert grades()["4103"] == ("graded", "70.2")
    text = (path := course.lesson("11").path).read_text("utf-8")
    text = text.replace("4 points: Gives", "5 points: Gives").replace(
        "5 points: Describes", "4 points: Describes"
    )
    path.write_text(text, "utf-8")
    assert [grades()[id][1] for id in ("4101", "4102", "4103")] == ["78", "78", "71.1"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
@pytest.mark.sweep
def test_a_stored_notebook_still_earns_full_marks(path):
    (lesson,) = (lesson for lesson in LESSONS if lesson.notebook == path.stem)
    results = graded(path.read_bytes(), lesson)
    # The lesson may have gained exercises since.
    had = [
        results[name.removesuffix("_test")]
        for name in re.findall(r'"grade_id": "(\w+_test)"', path.read_text("utf-8"))
    ]
    assert had and [result.message for result in had if result.outcome != "passed"] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_stored_notebook_still_runs(path, tmp_path):
    notebook = read(path, 4)
    (lesson,) = (lesson for lesson in LESSONS if lesson.notebook == path.stem)
    given = [slot.released for slot in lesson.slots if slot.role == "given"]
    # While its given cells are today's, the lessons' own tests run them, and the imports are enough here.
    if given == [cell.source for cell in notebook.cells if "nbgrader" not in cell.metadata]:
        exec(next(cell.source for cell in notebook.cells if cell.cell_type == "code"), names := {})
        assert set(names["check"].exercises) == {test.exercise for test in lesson.tests}
        return
    client = NotebookClient(notebook, timeout=300)
    client.on_comm_open_jupyter_widget = lambda message: None
    outputs = [
        output for cell in client.execute(cwd=str(tmp_path)).cells for output in cell.get("outputs", [])
    ]
    assert {
        output.metadata[METADATA_KEY]["status"]
        for output in outputs
        if METADATA_KEY in output.get("metadata", {})
    } == {"passed"}


@pytest.mark.parametrize("name", ["chart.csv", "chart.xlsx"])
def test_a_stored_chart_has_the_same_edge(name):
    assert house_edge(FORMAT_1 / name) == pytest.approx(0.028669330808, abs=1e-11)
