"""However a test cell calls `grade`, it grades for the cell's points."""

import pytest

from blackjack_course.checks import Case, Group
from blackjack_course.files.saving import save
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.sandbox.fork_server import GraderFault
from blackjack_reference import grade
from support.authoring import hidden
from support.own_lessons import POINTS, Exercise, own_course, points, scored

GROUPS = """from blackjack_course.checks import Case, Group
from blackjack_reference import grade
groups = [Group("small", [Case((1,), 2), Case((2,), 4)]), Group("large", [Case((50,), 100)])]
"""
CALLS = {
    "direct": 'grade("NAME", NAME, add=groups)',
    "keyword": 'grade("NAME", answer=NAME, add=groups)',
    "renamed": 'mark = grade\nmark("NAME", NAME, add=groups)',
    "wrapped": 'grade("NAME", lambda n: NAME(n), add=groups)',
    "inside": "def test():\n    def call(n):\n        return NAME(n)\n"
    '    return grade("NAME", call, add=groups)\ntest()',
    "twice": 'min(grade("NAME", NAME, add=groups[:1]), grade("NAME", NAME, add=groups))',
}


def lesson_with(folder, calls):
    exercises = {
        name: Exercise(f"def {name}(n):\n    return 2 * n", hidden(GROUPS + call.replace("NAME", name)))
        for name, call in calls.items()
    }
    return own_course(folder, exercises)[1]


def test_each_way_of_calling_grade_gets_the_points_of_its_cell(tmp_path):
    half_right = {name: f"def {name}(n):\n    return {{1: 2, 2: 4}}.get(n, n)" for name in CALLS}
    right, half = map(points, scored(lesson_with(tmp_path, CALLS), {}, half_right))
    assert right == dict.fromkeys(CALLS, POINTS) and half == dict.fromkeys(CALLS, POINTS / 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('NAME(1)\nmark = grade\nmark("NAME", lambda n: NAME(n), add=groups)', "No notebook"),
        ('grade.score("NAME", NAME, 7, groups)', "has 2 points, but grades for 7"),
    ],
)
def test_a_test_that_cannot_know_its_points_gives_no_score(tmp_path, monkeypatch, call, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(GraderFault, match=cause):
        scored(lesson_with(tmp_path, {"double": call}), {})


def test_a_plain_kernel_reads_the_points_from_the_saved_notebook(tmp_path, monkeypatch):
    save(tmp_path / "own.ipynb", as_bytes(lesson_with(tmp_path, {"double": CALLS["direct"]}).source))
    monkeypatch.chdir(tmp_path)
    assert grade("double", lambda n: 2 * n, add=[Group("one", [Case((1,), 2)])]) == POINTS
