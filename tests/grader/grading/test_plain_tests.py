"""An instructor's own nbgrader lesson gets nbgrader's scores."""

import copy

import nbformat
import pytest
from nbgrader.preprocessors import Execute
from nbgrader.utils import determine_grade

from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish.samples import solutions, submission
from blackjack_grader.sandbox.fork_server import GraderFault
from support.authoring import answer_cell, grading_cell, hidden, write_lesson

GIVEN = "import numpy as np\nfrom helpers import double\nnp.random.seed(3)\nopen('data.txt', 'w').write('4')"
# For each exercise: the solution, its test, and a wrong answer.
EXERCISES = {
    "size": ("size = int(open('data.txt').read())", "assert size == double(2)", "size = 5"),
    "draw": ("draw = np.random.randint(100)", "assert draw == 24", "draw = 7"),
    "Box": (
        "class Box:\n    def __init__(self, item=None):\n        self.item = item",
        "assert isinstance(Box(item=3), Box)\n" + hidden("assert Box().item is None"),
        "class Box:\n    def __init__(self, item=0):\n        self.item = item",
    ),
    "root": (
        "def root(x):\n    if x < 0:\n        raise ValueError\n    return np.sqrt(x)",
        "np.testing.assert_allclose(root(2), 2**0.5)\n"
        + hidden(
            "try:\n    root(-1)\nexcept ValueError:\n    pass\nelse:\n    raise AssertionError('no error')"
        ),
        "def root(x):\n    return abs(x) ** 0.5",
    ),
    "ordered": (
        "def ordered(items):\n    return sorted(items)",
        "items = [2, 1]\nassert ordered(items) == [1, 2]\nassert items == [2, 1]",
        "def ordered(items):\n    items.sort()\n    return items",
    ),
    "sign": (
        "def sign(x):\n    return (x > 0) - (x < 0)",
        "assert sign(0) == 0\n" + hidden("assert sign(5) == 1"),
        "def sign(x):\n    return 1",
    ),
    "square": (
        "def square(x):\n    return x * x",
        "%time right = [square(n) == n**2 for n in range(4)]\nsum(right) / 2",
        "def square(x):\n    return x + x",
    ),
    "queue": ("queue = [1]", "assert queue == [1]\nqueue.append(2)\nqueue", "queue = [1, 2]"),
}


def own_lesson(folder, exercises):
    cells = [nbformat.v4.new_code_cell(GIVEN)]
    for name, (solution, test, _) in exercises.items():
        cells += [answer_cell(name, solution), grading_cell(f"check_{name}", test, 2)]
    path = write_lesson(folder / "source" / "12-own" / "own.ipynb", cells)
    path.with_name("helpers.py").write_text("def double(x):\n    return 2 * x\n")
    return Lesson(path)


def scored(lesson, answers):
    with fork_server_for(lesson, lesson.path.parents[2]) as fork_server:
        return score_work(recognise(submission(lesson, answers), lesson), lesson, fork_server)


def ours(lesson, answers):
    return scored(lesson, answers).exercises


def nbgraders(lesson, answers):
    notebook = copy.deepcopy(lesson.master)
    for slot, cell in zip(lesson.slots, notebook.cells, strict=True):
        cell.source = answers.get(slot.name, cell.source)
    Execute(timeout=300).preprocess(notebook, {"metadata": {"path": str(lesson.path.parent)}})
    cells = zip(lesson.slots, notebook.cells, strict=True)
    return {slot.name: determine_grade(cell)[0] for slot, cell in cells if slot.role == "test"}


@pytest.mark.parametrize(("answered", "total"), [("right", 16), ("wrong", 1), ("blank", 0)])
def test_scores_equal_nbgraders(tmp_path, answered, total):
    lesson = own_lesson(tmp_path, EXERCISES)
    wrong = {name: code for name, (_, _, code) in EXERCISES.items()}
    answers = {"right": solutions(lesson), "wrong": wrong, "blank": {}}[answered]
    results = ours(lesson, answers)
    assert {name: result.score for name, result in results.items()} == nbgraders(lesson, answers)
    assert sum(result.score for result in results.values()) == total
    if answered == "wrong":
        assert "assert sign(0) == 0" in results["check_sign"].message
        assert "item is None" not in results["check_Box"].message


def test_last_values_earn_what_nbgrader_gives_and_doubtful_ones_are_noted(tmp_path):
    doubtful = ["1 == 5", "-1", "float('nan')", "np.float64(0.5)", "np.all([0])"]
    clear = ["True", "np.all([1])", "0", "0.5", "'0'", "np.int64(7)", "0;", hidden("7;")]
    lesson = own_lesson(
        tmp_path, {f"x{n}": (f"x{n} = 1", last, "") for n, last in enumerate(doubtful + clear)}
    )
    result = scored(lesson, solutions(lesson))
    assert {name: each.score for name, each in result.exercises.items()} == nbgraders(
        lesson, solutions(lesson)
    )
    assert [note.split()[2] for note in result.notes] == [f"check_x{n}" for n in range(len(doubtful))]


def test_a_last_value_above_the_points_is_an_error_as_under_nbgrader(tmp_path):
    lesson = own_lesson(tmp_path, {"size": ("size = 4", "3", "")})
    with pytest.raises(ValueError, match="greater than maximum"):
        nbgraders(lesson, solutions(lesson))
    with pytest.raises(GraderFault, match="not a score"):
        ours(lesson, solutions(lesson))


def test_a_test_that_ends_python_earns_nothing_and_spares_the_next(tmp_path):
    lesson = own_lesson(tmp_path, {name: EXERCISES[name] for name in ("sign", "queue")})
    results = ours(lesson, solutions(lesson) | {"sign": "import os\nsign = os._exit"})
    assert [result.score for result in results.values()] == [0, 2]


def test_visible_asserts_count_beside_a_hidden_grade(tmp_path):
    test = "assert sign(0) == 0\n" + hidden(
        "from blackjack_course.checks import Case, Group\nfrom blackjack_reference.start import grade\n"
        "grade('sign', sign, add=[Group('five', [Case((5,), 1)])])"
    )
    lesson = own_lesson(tmp_path, {"sign": (EXERCISES["sign"][0], test, "")})
    assert ours(lesson, solutions(lesson))["check_sign"].score == 2
    assert ours(lesson, {"sign": EXERCISES["sign"][2]})["check_sign"].score == 0
