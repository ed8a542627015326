"""A notebook that was handed out before its lesson changed loses nothing, and its student is not blamed."""

import json

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from blackjack_course.editions.student import update
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.editions import ADDED_LATER
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.publish.samples import submission
from support.editing import SLIP, SOLUTIONS, WITH_SLIP, scores, strip_labels
from support.editions import EDITS, edited, find, in_format, released
from support.grading import ADVISOR, LESSONS, PROJECT, ROOT, graded

FIRST_EDITION = ROOT / "tests" / "fixtures" / "format-1" / "notebooks"


@pytest.mark.parametrize("lesson", LESSONS[: LESSONS.index(PROJECT)], ids=lambda each: each.name)
@pytest.mark.parametrize("labels", [True, False], ids=["as saved", "without labels"])
def test_only_the_answers_of_a_first_edition_count_as_the_students(lesson, labels):
    """tests/compatibility/test_stored.py grades these same notebooks, and requires full marks."""
    nb = json.loads((FIRST_EDITION / lesson.path.name).read_bytes())
    answers = {
        label["grade_id"]: "".join(cell["source"])
        for cell in nb["cells"]
        if (label := cell["metadata"].get("nbgrader", {})).get("solution") and cell["cell_type"] == "code"
    }
    work = recognise(json.dumps(nb if labels else strip_labels(nb)).encode(), lesson, LESSONS)
    assert {cell.slot and cell.slot.name: cell.source for cell in work.cells if cell.own} == answers
    assert [note for note in work.notes if "grading labels" not in note and ADDED_LATER not in note] == []
    # An earlier given cell runs only for a name that the answers need, which is never a demonstration's.
    earlier = [cell.source for cell in work.cells if not cell.slot and cell.runs]
    assert all("import " in source or "def " in source or "class " in source for source in earlier)


def labelled(source, name, make=new_code_cell, **label):
    label = {
        "schema_version": 3,
        "grade_id": name,
        "solution": False,
        "grade": False,
        "locked": False,
    } | label
    return make(source, id=name, metadata={"nbgrader": label})


def exercise(name, points=5, argument="n"):
    body = f"def {name}({argument}):\n    ### BEGIN SOLUTION\n    return 2 * {argument}\n    ### END SOLUTION"
    test = f"### BEGIN HIDDEN TESTS\nassert {name}(4) == 8\n### END HIDDEN TESTS"
    return [labelled(body, name, solution=True), labelled(test, f"{name}_test", grade=True, points=points)]


def lesson_of(folder, *cells):
    folder.mkdir()
    nbformat.write(new_notebook(cells=list(cells)), folder / "small.ipynb")
    return Lesson(folder / "small.ipynb")


WHY = labelled("Because.", "why", new_markdown_cell, solution=True, grade=True, points=2)
WARM_UP = labelled("factor = 2  # ANSWER", "warm_up_factor", solution=True)


@pytest.fixture
def before(tmp_path):
    return lesson_of(
        tmp_path / "before",
        new_markdown_cell("Doubling.", id="title"),
        new_code_cell("ONE = 1", id="one"),
        new_code_cell("TWO = ONE + ONE", id="two"),
        new_code_cell("def twice(n):\n    return n * n", id="helper"),
        new_code_cell("n = 0\nwhile True:\n    n += 1", id="slow"),
        *exercise("first"),
        *exercise("second"),
        *exercise("third"),
        WHY,
        new_markdown_cell("That was all.", id="end"),
    )


@pytest.fixture
def after(tmp_path):
    return lesson_of(
        tmp_path / "after",
        new_markdown_cell("Doubling, rewritten.", id="title"),
        new_code_cell("def twice(n):\n    return n + n", id="helper"),
        *exercise("third", argument="number"),
        *exercise("second", points=7),
        *exercise("first"),
        WHY,
    )


def test_a_rewritten_lesson_grades_the_earlier_notebook_in_full(before, after, tmp_path):
    answers = {
        "first": "def first(n):\n    return TWO * n",
        "second": "def second(n):\n    return twice(n)",
        "third": "factor = 2\ndef third(n):\n    return factor * n",
    }
    after.source.cells[4:4] = [WARM_UP, new_code_cell("factor = 3", id="new")]
    work = recognise(submission(before, answers), after)
    assert work.notes == ()
    assert [cell.source for cell in work.cells if not cell.slot] == ["ONE = 1", "TWO = ONE + ONE"]
    with fork_server_for(after, tmp_path) as fork_server:
        results = score_work(work, after, fork_server).exercises
    assert {name: result.score for name, result in results.items()} == {"first": 5, "second": 7, "third": 5}


def test_earlier_stubs_and_text_are_not_taken_for_answers(before, after):
    work = recognise(as_bytes(before.release), after)
    assert [cell.source for cell in work.cells if cell.own] == [] and work.notes == ()


@pytest.mark.parametrize("names_its_edition", [True, False])
def test_new_points_blame_nobody(tmp_path, names_its_edition):
    nb = json.loads(as_bytes(lesson_of(tmp_path / "a", *exercise("first")).release))
    if not names_its_edition:
        nb["metadata"] = {}
    assert recognise(json.dumps(nb).encode(), lesson_of(tmp_path / "b", *exercise("first", 9))).notes == ()


def test_an_exercise_that_the_student_never_had_is_named(before, after, tmp_path):
    after.source.cells += exercise("fourth")
    work = recognise(as_bytes(before.release), after)
    assert work.notes == ("fourth was added to the lesson after this notebook was handed out.",)
    with fork_server_for(after, tmp_path) as fork_server:
        results = score_work(work, after, fork_server).exercises
    assert [name for name, result in results.items() if ADDED_LATER in result.message] == ["fourth"]


def test_a_warm_up_gets_no_note_and_does_not_count_as_an_answer(tmp_path):
    lesson = lesson_of(tmp_path / "a", WARM_UP, *exercise("first"))
    nb = json.loads(submission(lesson, {"warm_up_factor": "factor = 2"}))
    assert recognise(json.dumps(nb).encode(), lesson).answered == 0
    del nb["cells"][0]
    assert recognise(json.dumps(nb).encode(), lesson).notes == ()


def test_an_update_leaves_the_students_code_working_and_its_score_as_it_was(before, after, tmp_path):
    answers = {
        "first": "def first(n):\n    return TWO * n",
        "second": "def second(n):\n    return twice(n)",
        "third": "factor = 2\ndef third(n):\n    return factor * n",
    }
    after.source.cells[4:4] = [WARM_UP, new_code_cell("factor = 3", id="new")]
    merged = update(json.loads(submission(before, answers)), json.loads(as_bytes(after.release))).notebook
    names = {}
    for cell in merged["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert [names[name](4) for name in answers] == [8, 8, 8]
    work = recognise(json.dumps(merged).encode(), after)
    assert work.notes == () and {cell.source for cell in work.cells if cell.own} == set(answers.values())
    with fork_server_for(after, tmp_path) as fork_server:
        results = score_work(work, after, fork_server).exercises
    assert {name: result.score for name, result in results.items()} == {"first": 5, "second": 7, "third": 5}


@pytest.mark.slow
@settings(max_examples=15)
@given(EDITS, EDITS, st.sampled_from([2, 3]))
def test_after_any_edits_on_both_sides_an_updated_notebook_earns_the_same(instructors, own, number):
    today = json.loads(as_bytes(ADVISOR.release))
    handed_out = released(*edited(today, instructors, "instructor", plain_cells_only=True)["cells"])
    for name, answer in (SOLUTIONS | {"advise": SLIP}).items():
        find(handed_out, name)["source"] = answer
    mine = edited(in_format(number, handed_out), own, "student", plain_cells_only=True)
    assert scores(graded(update(mine, today).notebook)) == WITH_SLIP


def test_a_note_of_an_update_is_not_taken_for_a_written_answer(before):
    mine, new = (json.loads(as_bytes(before.release)) for _ in range(2))
    del mine["cells"][-1]
    new["cells"][-1]["source"] = "That was all, corrected."
    merged = update(mine, new, announce=True).notebook
    assert "That was all, corrected." in "".join(merged["cells"][-1]["source"])
    assert [cell.source for cell in recognise(json.dumps(merged).encode(), before).cells if cell.own] == []
