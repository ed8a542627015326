"""What users stored with each format still opens, whole, and grades. Never edit tests/fixtures: add a folder."""

import csv
import json
import shutil

import pytest
from nbclient import NotebookClient
from nbformat import read

from blackjack_course.checks.core.checker import METADATA_KEY
from blackjack_course.engine import house_edge
from support.grading import ADVISOR, LESSONS, ROOT, command, graded

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"
NOTEBOOKS = sorted((FORMAT_1 / "notebooks").glob("*.ipynb"))


def exported(course):
    command("blackjack-teach", "export", "--out", "grades.csv", cwd=course)
    with (course / "grades.csv").open(encoding="utf-8-sig") as file:
        return {
            row["student"]: (row["status"], row["score"], row["late_penalty"]) for row in csv.DictReader(file)
        }


@pytest.mark.parametrize("lesson_source", ["as stored", "today's"])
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


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_stored_notebook_still_earns_full_marks(path):
    (lesson,) = (lesson for lesson in LESSONS if lesson.notebook == path.stem)
    results = graded(path.read_bytes(), lesson).values()
    assert [result.message for result in results if result.outcome != "passed"] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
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
