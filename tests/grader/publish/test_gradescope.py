"""The autograder's two scripts are run in a scratch folder that is laid out as Gradescope's /autograder is."""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from blackjack_course.errors import InputError
from blackjack_grader.model.results import ExerciseResult, GroupResult
from blackjack_grader.publish.gradescope import write_autograder
from blackjack_grader.publish.gradescope_run import as_results, unpacked
from support.authoring import write_lesson
from support.graded_class import AUTO, MISTAKE, WRONG
from support.grading import ADVISOR, command, graded, solved
from support.installing import LOCK, clean_variables, run, uv
from support.own_lessons import Exercise, own_course

LETS_THESE_THROUGH = """
strict = _Guard.open
_Guard.open = lambda self, path, *how: str(path).startswith({scratch!r}) or strict(self, path, *how)
"""
needs_root = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs its scripts as root on Linux"
)


@pytest.fixture(scope="module")
def autograder(empty_course):
    """As on a machine with neither Landlock nor seccomp. pytest's own folders are closed to other users."""
    with tempfile.TemporaryDirectory() as scratch:
        os.chmod(scratch, 0o755)
        top, packed = Path(scratch, "autograder"), Path(scratch, "autograder.zip")
        said = command("blackjack-teach", "gradescope", "01", "--out", packed, cwd=empty_course.root).stdout
        assert f"{AUTO:g} autograder points" in said
        shutil.unpack_archive(packed, top / "source")
        packed.unlink()
        shutil.copyfile(top / "source/run_autograder", top / "run_autograder")
        (top / "run_autograder").chmod(0o755)
        variables = clean_variables(BLACKJACK_PREFIX=scratch, UV_CONSTRAINT=LOCK)
        built = run("bash", top / "source/setup.sh", cwd=top, env=variables)
        assert f"earn all {AUTO:g} points" in built.stdout
        uv("pip", "uninstall", "--python", top / "source/environment", "landlock", "pyseccomp")
        # And as for an expert who has got past the audit hook's rules for files.
        (hook,) = top.glob("source/environment/lib/*/*/blackjack_grader/sandbox/confinement/audit_hook.py")
        hook.write_text(f"{hook.read_text()}\n{LETS_THESE_THROUGH.format(scratch=scratch)}")
        yield top


def results_for(top, files):
    shutil.rmtree(top / "submission", ignore_errors=True)
    (top / "submission").mkdir()
    for name, content in files.items():
        (top / "submission" / name).write_bytes(content)
    run(top / "run_autograder", cwd=top)
    return json.loads((top / "results/results.json").read_bytes())


@needs_root
@pytest.mark.slow
def test_it_gives_our_scores_and_feedback_and_keeps_the_answers(autograder):
    closed = [
        (autograder / "source/secret/blackjack_reference/advisor/__init__.py", "r"),
        (autograder / "source/secret/source/01-advisor/advisor.ipynb", "r"),
        (autograder / "run_autograder", "a"),
        (autograder / "results/results.json", "w"),
    ]
    assert all(path.exists() for path, _ in closed[:3])
    # The answer is defined only if every one of those is refused, and a file that is open to all is not.
    other = next(test.exercise for test in reversed(ADVISOR.tests) if test.exercise != MISTAKE.exercise)
    (open_to_all := autograder.parent / "open.txt").write_text("yes")
    open_to_all.chmod(0o644)
    notebook = json.loads(WRONG)
    cell = next(
        one for one in notebook["cells"] if one["metadata"].get("nbgrader", {}).get("grade_id") == other
    )
    cell["source"] = "".join(cell["source"]) + (
        f"\n{other}, kept = None, {other}\nrefused = 0\n"
        f"for path, mode in {[(str(path), mode) for path, mode in closed]}:\n"
        "    try:\n        open(path, mode)\n    except PermissionError:\n        refused += 1\n"
        f"if refused == {len(closed)} and open({str(open_to_all)!r}).read() == 'yes':\n    {other} = kept\n"
    )
    results, ours = results_for(autograder, {"mine (1).ipynb": json.dumps(notebook).encode()}), graded(WRONG)
    tests = {test["name"]: test for test in results["tests"]}
    assert {name: (test["score"], test["max_score"]) for name, test in tests.items()} == {
        name: (one.score, one.max_score) for name, one in ours.items()
    }
    assert (
        ours[other].score > 0 and results["score"] == round(sum(one.score for one in ours.values()), 2) < AUTO
    )
    assert ours[MISTAKE.exercise].message in tests[MISTAKE.exercise]["output"]


@needs_root
@pytest.mark.slow
def test_a_student_is_told_of_a_wrong_file(autograder, empty_course):
    results = results_for(autograder, {"hands.ipynb": solved(empty_course.lesson("02"))})
    assert results["score"] == 0 and "it is lesson 02-hands, not 01-advisor" in results["output"]


def test_an_exercise_shows_its_groups():
    groups = (
        GroupResult("low totals", 4, 4),
        GroupResult("high totals", 0, 6, "f(20) returned 1.\nHint: look again."),
        GroupResult("prints", -1, 0, "It prints."),
        GroupResult("unused penalty", 0, 0),
    )
    exercise = ExerciseResult(3, 10, "f: wrong", "wrong", notes=("A note.",), groups=groups)
    results = as_results(ADVISOR, {"f": exercise}, (), "hidden")
    assert (results["score"], results["visibility"]) == (3, "hidden") and "marked by hand" in results[
        "output"
    ]
    assert results["tests"][0]["output"].splitlines() == [
        "f: wrong",
        "A note.",
        "",
        "low totals: 4 / 4",
        "high totals: 0 / 6",
        "    f(20) returned 1.",
        "    Hint: look again.",
        "prints: -1",
        "    It prints.",
    ]


def test_the_courses_header_and_time_limit_go_with_it(tmp_path):
    write_lesson(tmp_path / "header.ipynb", [new_code_cell("ONE = 1")])
    settings = "c.IncludeHeaderFooter.header = 'header.ipynb'\nc.Execute.timeout = 200"
    course, lesson = own_course(tmp_path, {"x": Exercise("x = ONE", "assert x == 1")}, settings)
    write_autograder(course, lesson, tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path / "there")
    there = unpacked(tmp_path / "there")[1].lesson("12")
    assert [cell.source for cell in there.master.cells] == [cell.source for cell in lesson.master.cells]
    assert there.master.cells[0].source == "ONE = 1" and max(there.execution.seconds) == 200


def test_the_zip_has_its_scripts_at_the_top_and_no_secret_in_public(course, tmp_path):
    write_autograder(course, course.lesson("01"), out := tmp_path / "a.zip")
    write_autograder(course, course.lesson("01"), out)
    with zipfile.ZipFile(out) as archive:
        assert all(
            archive.getinfo(name).external_attr >> 16 & 0o100 for name in ("setup.sh", "run_autograder")
        )
        public = [name for name in archive.namelist() if name.startswith("public/")]
    assert public and not [
        name for name in public if "blackjack_reference" in name or name.endswith(".ipynb")
    ]
    out.write_text("somebody's own file")
    with pytest.raises(InputError, match="left alone"):
        write_autograder(course, course.lesson("01"), out)
