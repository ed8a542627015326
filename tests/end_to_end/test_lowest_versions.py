"""The lowest versions that pyproject.toml allows are enough to grade a lesson."""

import json
import sys
import tomllib

import pytest

from blackjack_course.files.saving import save
from support.editing import FULL, SLIP, WITH_SLIP
from support.grading import ADVISOR, ROOT, solved
from support.in_jupyter import AS_IN_JUPYTER
from support.installing import BIN, LOCK, name_of, run, uv
from support.own_lessons import own_course

PROJECT = ROOT / "pyproject.toml"


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info >= (3, 12), reason="the lowest versions go with the lowest Python")
def test_a_lesson_is_graded_at_the_lowest_versions(tmp_path):
    direct = set(map(name_of, tomllib.loads(PROJECT.read_text("utf-8"))["project"]["dependencies"]))
    # What our dependencies need in turn stays at its locked version, so that a new release cannot fail this test.
    pins = [line for line in LOCK.read_text("utf-8").splitlines() if name_of(line) not in direct]
    constraints, environment = save(tmp_path / "pins.txt", "\n".join(pins)), tmp_path / "environment"
    uv("venv", "--python", sys.executable, environment)
    install = ("pip", "install", "--python", environment)
    uv(*install, "--resolution", "lowest-direct", "--constraint", constraints, "--requirement", PROJECT)
    uv(*install, "--no-deps", "--refresh-package", "blackjack-teach", ROOT)

    teach, course = environment / BIN / "blackjack-teach", tmp_path / "course"
    run(teach, "init", course)
    save(course / "source" / ADVISOR.name / ADVISOR.path.name, ADVISOR.path.read_bytes())
    for student, notebook in {"right": solved(), "slip": solved(advise=SLIP)}.items():
        save(course / "submitted" / student / ADVISOR.name / ADVISOR.path.name, notebook)
    results = json.loads(run(teach, "grade", "01", "--json", cwd=course).stdout)
    scores = [{name: one["score"] for name, one in result["exercises"].items()} for result in results]
    assert scores == [FULL, WITH_SLIP]
    run(teach, "export", "--out", "grades.csv", cwd=course)

    own, lesson = own_course(tmp_path / "own", AS_IN_JUPYTER)
    save(own.root / "submitted/right" / lesson.name / lesson.path.name, solved(lesson))
    (result,) = json.loads(run(teach, "grade", "12", "--json", cwd=own.root).stdout)
    assert result["score"] == lesson.max_score, result
