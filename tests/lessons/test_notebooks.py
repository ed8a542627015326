"""The notebooks as files, and in a real kernel."""

import copy
import json
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.preprocessors import Execute
from nbgrader.utils import determine_grade

from blackjack_course.checks.authoring.checker import METADATA_KEY, WARM_UP_KEY
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish.samples import generated_class, solutions
from blackjack_reference.shares import ONE_EDIT
from support.checking import checker
from support.grading import LESSONS, ROOT, each_lesson, graded
from support.worked import copy_data


def released(lesson):
    return ROOT / "release" / lesson.name / lesson.path.name


def run_from_the_top(notebook, folder):
    """The errors that cells raised, what each check said, and the last thing shown."""
    nbformat.write(notebook, folder / "lesson.ipynb")
    client = NotebookClient(copy.deepcopy(notebook), timeout=300)
    client.on_comm_open_jupyter_widget = lambda message: None
    outputs = [output for cell in client.execute(cwd=str(folder)).cells for output in cell.get("outputs", [])]
    metadata = [output.get("metadata", {}) for output in outputs]
    checks = [each[key] for each in metadata for key in (METADATA_KEY, WARM_UP_KEY) if key in each]
    errors = [(output.ename, output.evalue) for output in outputs if output.output_type == "error"]
    last = outputs[-1].get("data", {}).get("text/plain", "")
    return errors, {check["name"]: check["status"] for check in checks}, last


def answers(lesson):
    return [slot.defines for slot in lesson.slots if slot.role == "answer" and slot.name != "casino_code"]


def test_release_holds_the_lessons_with_the_glossary_and_their_data_and_nothing_else():
    files = {
        path
        for path in (ROOT / "release").rglob("*")
        if path.is_file() and ".ipynb_checkpoints" not in path.parts
    }
    notebooks = set(map(released, LESSONS))
    data = Path("12-shuffles/draft_lottery_1970.csv")
    assert files == {
        *notebooks,
        *(path.with_name("glossary.md") for path in notebooks),
        ROOT / "release" / data,
    }
    assert (ROOT / "release" / data).read_bytes() == (ROOT / "source" / data).read_bytes()


@each_lesson
def test_release_equals_a_fresh_build(lesson):
    assert released(lesson).read_bytes() == as_bytes(lesson.release), "run: blackjack-teach release"
    glossary = (ROOT / "course/blackjack_course/glossary.md").read_bytes()
    assert released(lesson).with_name("glossary.md").read_bytes() == glossary, "run: blackjack-teach release"


@each_lesson
def test_release_holds_no_secret(lesson):
    text = "\n".join(cell.source for cell in nbformat.read(released(lesson), 4).cells)
    for secret in ("blackjack_reference", "blackjack_grader", "HIDDEN TESTS", "BEGIN SOLUTION", "grade("):
        assert secret not in text
    cells = zip(lesson.slots, lesson.source.cells, strict=True)
    for answer in [
        *solutions(lesson).values(),
        *(cell.source for slot, cell in cells if slot.role == "manual"),
    ]:
        assert answer not in text


@each_lesson
def test_a_lesson_has_the_promised_shape(lesson):
    # A lesson starts with 100 points, and may gain exercises.
    assert sum(slot.points for slot in lesson.slots) >= 100 or lesson.name == "00-start"
    assert sum(slot.role == "manual" for slot in lesson.slots) <= 1
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in lesson.source.cells)


@each_lesson
@pytest.mark.slow
def test_the_release_runs_with_only_its_unanswered_exercises_failing(lesson, tmp_path):
    copy_data(lesson, tmp_path)
    errors, checks, progress = run_from_the_top(lesson.release, tmp_path)
    assert errors == []
    assert checks == dict.fromkeys(answers(lesson), "untried")
    assert f"0 of {len(lesson.tests)} exercises pass" in progress
    assert ("still blank" in progress) == any(slot.role == "manual" for slot in lesson.slots)


@each_lesson
@pytest.mark.slow
def test_the_solved_lesson_runs_clean(lesson, tmp_path):
    copy_data(lesson, tmp_path)
    errors, checks, progress = run_from_the_top(lesson.source, tmp_path)
    assert (errors, checks) == ([], dict.fromkeys(answers(lesson), "passed"))
    assert f"{lesson.max_score:g} of {lesson.max_score:g} so far" in progress or not lesson.max_score


@each_lesson
def test_a_lesson_has_warm_ups_and_help(lesson):
    check = checker(lesson)
    assert set(check.warm_ups) == {slot.defines for slot in lesson.slots if slot.is_warm_up}
    assert len(check.warm_ups) >= 3 or lesson.name == "00-start"
    assert all(check.help[name]["nudge"] for name in check.warm_ups)
    for name in check.exercises:
        solution = solutions(lesson)[name]
        assert list(check.help[name]) == ["nudge", "plan", "skeleton"]
        assert "___" in check.help[name]["skeleton"]
        assert "".join(solution.split()) not in "".join(str(check.help[name]).split())


# Plain calls, arrays and charts, a class of tests, and a casino.
@pytest.mark.parametrize("lesson", [LESSONS[number] for number in (1, 4, 8, 11)], ids=lambda each: each.name)
@pytest.mark.slow
def test_scores_equal_those_under_plain_execute(lesson, tmp_path, monkeypatch):
    handed_in = generated_class(lesson, 3, seed=4)["sample-02"]
    (tmp_path / "lesson.ipynb").write_bytes(handed_in)
    notebook = nbformat.reads(handed_in.decode(), 4)
    tests = {}
    for slot, cell in zip(lesson.slots, notebook.cells, strict=True):
        if slot.role == "test":
            cell.source, tests[slot.exercise] = slot.cell.source, cell
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    Execute(timeout=300).preprocess(notebook, {"metadata": {"path": str(tmp_path)}})
    plain = {name: determine_grade(cell)[0] for name, cell in tests.items()}
    for name, result in graded(json.loads(handed_in), lesson).items():
        # A plain kernel has no model answers to lend, so there a slip may cost twice. Nor does it repair.
        is_favoured = result.notes or any(ONE_EDIT in group.message for group in result.groups)
        assert plain[name] <= result.score if is_favoured else plain[name] == result.score, name
