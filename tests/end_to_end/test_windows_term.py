"""A term on Windows' own Python, under Wine."""

import csv
import json
import shutil
import zipfile

import openpyxl
import pytest

from blackjack_course.files.saving import save
from blackjack_grader.model.lesson import Lesson
from support import confined
from support.editing import FULL, SOLUTIONS
from support.grading import ADVISOR, solved
from support.in_jupyter import AS_IN_JUPYTER
from support.installing import trying
from support.own_lessons import POINTS, own_course
from support.term import WRITTEN
from support.wine import needs_wine, windows_python

pytestmark = [pytest.mark.slow, needs_wine]

# To fill the usual limit would take a busy machine longer than an answer may run.
SMALL_MACHINE = (
    "from blackjack_grader.sandbox.confinement import memory; memory.MOST_MEMORY = memory.LEAST_MEMORY"
)
HOG = "def zone(total):\n    hoard = [b'x' * 10**7 for _ in range(100)]\n    while True:\n        pass"


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    with windows_python(folder) as windows:
        yield windows
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="module")
def course(windows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("term") / "Cours d'été"
    windows.command("blackjack-teach", "init", f"Z:{folder}")
    shutil.copy(ADVISOR.path, folder / "source" / ADVISOR.name)
    return folder


def grade(windows, course, lesson, notebooks, **options):
    for student, notebook in notebooks.items():
        save(course / "submitted" / student / lesson.name / lesson.path.name, notebook)
    done = windows.command("blackjack-teach", "grade", lesson.name, "--json", cwd=course, **options)
    results = {one["student"]: one for one in json.loads(done.stdout) if one["student"] in notebooks}
    assert [one["status"] for one in results.values()] == ["graded"] * len(notebooks), results
    return {student: one["exercises"] for student, one in results.items()}


def test_a_student_checks_a_notebook_from_the_handout(windows, course, tmp_path):
    windows.command("blackjack-teach", "handout", "01", "--out", "handout.zip", cwd=course)
    with zipfile.ZipFile(course / "handout.zip") as handout:
        assert not any("\\" in name for name in handout.namelist())
        handout.extractall(tmp_path)
    (notebook,) = tmp_path.rglob(ADVISOR.path.name)
    notebook.write_bytes(solved(zone="def zone(total):\n    return 'no idea'"))
    said = windows.command("blackjack", "check", notebook.name, cwd=notebook.parent, status=1).stdout
    assert "no idea" in said and "✓ advise" in said, said


def test_a_class_is_graded_marked_and_exported(windows, course):
    source, config = course / "source" / ADVISOR.name / ADVISOR.path.name, course / "nbgrader_config.py"
    before = config.read_bytes()
    spy = trying(reading=f"open({f'Z:{source}'!r})", writing=f"open({f'Z:{config}'!r}, 'w')")
    notebooks = {
        "right": solved(**{WRITTEN.name: "I would test the boundaries."}),
        "loop": solved(zone="def zone(total):\n    while True:\n        pass"),
        "hog": solved(zone=HOG),
        "spy": solved(card_value=f"{spy}\n{SOLUTIONS['card_value']}"),
    }
    results = grade(windows, course, ADVISOR, notebooks, first=SMALL_MACHINE)
    assert {
        student: {name: one["score"] for name, one in results[student].items()} for student in results
    } == {
        "right": FULL,
        "loop": FULL | {"zone": 0},
        "hog": FULL | {"zone": 0},
        "spy": FULL,
    }
    assert "still running" in results["loop"]["zone"]["message"]
    assert "all the memory" in results["hog"]["zone"]["message"]
    page = (course / "feedback/spy" / ADVISOR.name / "advisor.html").read_text("utf-8")
    assert "reading was blocked" in page and "writing was blocked" in page and config.read_bytes() == before

    windows.command("blackjack-teach", "mark", "01", "--sheets", "sheets", "--markers", "Ann", cwd=course)
    book = openpyxl.load_workbook(course / "sheets/Ann.xlsx")
    headings, *rows = book.worksheets[0].iter_rows()
    (row,) = (row for row in rows if any("test the boundaries" in str(cell.value) for cell in row))
    row[next(at for at, cell in enumerate(headings) if cell.value.startswith("Mark"))].value = 7
    book.save(course / "sheets/Ann.xlsx")
    windows.command("blackjack-teach", "mark", "01", "--read", r"sheets\Ann.xlsx", cwd=course)

    windows.command("blackjack-teach", "export", "--lesson", "01", "--out", "grades.csv", cwd=course)
    with open(course / "grades.csv", encoding="utf-8-sig", newline="") as file:
        (exported,) = (row for row in csv.reader(file) if "right" in row)
    assert f"{ADVISOR.max_score + 7:g}" in exported


def test_charts_are_graded_and_shown(windows, course):
    lesson = Lesson(course / "source/04-dealer-table/dealer-table.ipynb")
    exercises = grade(windows, course, lesson, {"right": solved(lesson)})["right"]
    assert sum(one["score"] for one in exercises.values()) == lesson.max_score, exercises
    assert "data:image/png" in (course / "feedback/right" / lesson.name / "dealer-table.html").read_text(
        "utf-8"
    )


def test_an_instructors_own_lesson_runs_in_ipython(windows, tmp_path):
    course, lesson = own_course(tmp_path, AS_IN_JUPYTER)
    notebooks = {"right": solved(lesson), "wrong": solved(lesson, drawn="ax = plt.gca()")}
    results = grade(windows, course.root, lesson, notebooks)
    assert [[one["score"] for one in results[student].values()] for student in notebooks] == [
        [POINTS, POINTS, POINTS],
        [POINTS, 0, POINTS],
    ]


def test_the_gradebook_opens_on_a_network_drive(windows, tmp_path):
    script = (
        "import pathlib, sqlite3, sys; from blackjack_grader.gradebook import file\n"
        "path = pathlib.Path(sys.argv[1], 'a #1%20.db')\n"
        "sqlite3.connect(path).executescript('CREATE TABLE notebook (x); INSERT INTO notebook VALUES (1)')\n"
        "assert file.has_lessons(path)"
    )
    windows.python("-c", script, windows.network_path(tmp_path))


def test_its_layers_load_and_refuse_only_what_is_forbidden(windows, tmp_path):
    forbidden = confined.FORBIDDEN + confined.FORBIDDEN_ON_WINDOWS + confined.FORBIDDEN_BY_THE_HOOK
    expected = dict.fromkeys(forbidden, "refused") | dict.fromkeys(confined.ALLOWED, "allowed")
    (orders := tmp_path / "statements.json").write_text(json.dumps(list(expected)))
    script = (
        "import json, pathlib, runpy, sys\n"
        "outcomes, orders = runpy.run_path(sys.argv[1])['outcomes'], pathlib.Path(sys.argv[2])\n"
        "layers = ['job object', 'low integrity']\n"
        "print(json.dumps(outcomes(orders.parent, json.loads(orders.read_text()), layers=layers, hook=True)))"
    )
    assert (
        json.loads(windows.python("-c", script, f"Z:{confined.__file__}", f"Z:{orders}").stdout) == expected
    )
