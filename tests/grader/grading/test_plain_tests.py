"""Ordinary nbgrader tests, where we differ from nbgrader on purpose. test_like_nbgrader.py has where we agree."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell

from blackjack_grader.grading import autograded
from blackjack_grader.grading.plain_tests import from_value
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model.lesson import Slot
from blackjack_grader.publish.samples import submission
from blackjack_grader.sandbox.fork_server import GraderFault
from support.authoring import grading_cell, hidden, labelled
from support.own_lessons import Exercise, own_course, points, scored

SIGN = Exercise(
    "def sign(x):\n    return (x > 0) - (x < 0)", "assert sign(0) == 0\n" + hidden("assert sign(5) == 1")
)
LAST_VALUES = {
    0: ["False", "np.False_", "np.array(False)", "-1", "-np.inf", "float('nan')", "np.float32('nan')", "0"],
    0.5: ["0.5", "np.float64(0.5)", "np.float32(0.5)", "np.array(0.5)", "Fraction(1, 2)", "Decimal('0.5')"],
    1: ["1", "np.int64(1)", "np.sum([True, False])"],
    2: ["True", "np.True_", "2", "'0'", "[0]", "np.zeros(2)", "None", "0;", "0j"],
}


def test_a_last_value_earns_what_it_says(tmp_path):
    cases = [(last, earned) for earned, lasts in LAST_VALUES.items() for last in lasts]
    imports = "import numpy as np\nfrom decimal import Decimal\nfrom fractions import Fraction"
    exercises = {
        f"x{n}": Exercise(f"x{n} = {last.rstrip(';')}", f"x{n}" + ";" * (";" in last))
        for n, (last, _) in enumerate(cases)
    }
    _, lesson = own_course(tmp_path, exercises, above=[new_code_cell(imports)])
    (result,) = scored(lesson, {})
    assert dict(zip(dict(cases), points(result).values(), strict=True)) == dict(cases)
    assert result.notes == ()


@given(st.floats())
def test_no_last_value_earns_more_than_it_says(value):
    test = Slot("test", "x_test", "", grading_cell("x_test", "", 2))
    if value > 2:
        with pytest.raises(GraderFault, match="more than its 2 points"):
            from_value(test, value)
    else:
        assert from_value(test, value) == (0 if math.isnan(value) else max(value, 0))


@pytest.mark.slow
def test_a_warning_costs_nothing_and_an_error_leaves_out_one_statement(tmp_path):
    right = SIGN.solution
    answers = [
        "import warnings\ndef sign(x):\n    warnings.warn('old')\n    return min(x, 1)",
        "import logging\ndef sign(x):\n    logging.warning('old')\n    return min(x, 1)",
        f"print(nothing)\n{right}",
        f"raise NotImplementedError()\n{right}",
        f"print('a'\n\n{right}",
        f"{right}\nif x:\n        a\n    b",
        f"return 1\nexit()\ninput()\n{right}",
        f"%%capture\n1 / 0\n{right}",
        f"!pip install cards\n%nope\nimport cards\n{right}",
        f"while True:\n    pass\n{right}",
        f"import time\ntime.sleep(1000)\n{right}",
        f"import asyncio\nawait asyncio.Event().wait()\n{right}",
        f"import os\nos._exit(0)\n{right}",
        f"hog = bytearray(2**40)\n{right}",
    ]
    _, lesson = own_course(tmp_path, {"sign": SIGN}, "c.Execute.timeout = 1")
    results = scored(lesson, *({"sign": answer} for answer in answers))
    assert dict(zip(answers, map(points, results), strict=True)) == dict.fromkeys(answers, {"sign": 2})


@pytest.mark.slow
def test_a_test_that_is_stopped_earns_nothing_and_spares_the_next(tmp_path):
    once = Exercise("lines = open('log').readlines()", "assert len(lines) == 1")
    above = [new_code_cell("print('line', file=open('log', 'a'), flush=True)")]
    _, lesson = own_course(
        tmp_path, {"sign": SIGN, "lines": once}, "c.ExecutePreprocessor.timeout = 1", above
    )
    stuck = [
        "import os\nsign = os._exit",
        "def sign(x):\n    exit()",
        "import time\ndef sign(x):\n    time.sleep(1.3)\n    return min(x, 1)",
        "def sign(x):\n    while True:\n        try:\n            sum(range(999))\n        except:\n            pass",
        "def sign(x):\n    while True:\n        print(x)",
    ]
    results = scored(lesson, *({"sign": answer} for answer in stuck))
    assert list(map(points, results)) == [{"sign": 0, "lines": 2}] * len(stuck)
    assert (
        "still running after 1 seconds\nat line 2 of the cell, in sign"
        in results[-1].exercises["sign"].detail
    )


def test_a_hidden_line_is_never_shown(tmp_path):
    tests = {
        "visible": "assert visible == 1",
        "plain": hidden("assert plain == 'secret'"),
        "timed": "%%time\n" + hidden("assert timed == 'secret'"),
        "captured": "%%capture\n" + hidden("assert captured == 'secret'"),
        "printed": hidden(
            "import traceback\ntry:\n    assert printed == 'secret'\nexcept Exception:\n    traceback.print_exc()"
        ),
    }
    exercises = {
        name: Exercise(f"{name} = {1 if name == 'visible' else repr('secret')}", test)
        for name, test in tests.items()
    }
    _, lesson = own_course(tmp_path, exercises)
    (result,) = scored(lesson, {name: f"{name} = 0\nprint(globals())" for name in tests})
    assert points(result) == dict.fromkeys(tests, 0)
    assert "assert visible == 1" in result.exercises["visible"].message
    printed_by_answers = "".join(result.outputs[::2])
    assert "secret" not in repr(result.exercises) + printed_by_answers and "plain = 0" in printed_by_answers


def test_a_test_that_the_model_answer_cannot_pass_here_is_no_zero(tmp_path):
    exercise = Exercise("x = cards.ACE", "assert x == 1", given="import no_such_library as cards")
    with pytest.raises(GraderFault, match="model answer fails the test x_test too.*NameError"):
        scored(own_course(tmp_path, {"x": exercise})[1], {})


def test_visible_asserts_count_beside_a_hidden_grade(tmp_path):
    test = "assert sign(0) == 0\n" + hidden(
        "from blackjack_course.checks import Case, Group\nfrom blackjack_reference.start import grade\n"
        "grade('sign', sign, add=[Group('five', [Case((5,), 1)])])"
    )
    _, lesson = own_course(tmp_path, {"sign": Exercise(SIGN.solution, test)})
    results = scored(lesson, {}, {"sign": "def sign(x):\n    return 1"})
    assert list(map(points, results)) == [{"sign": 2}, {"sign": 0}]


@pytest.mark.parametrize("fork", [True, False])
def test_a_cell_that_is_marked_by_hand_shows_its_chart_and_its_value(tmp_path, fork):
    chart = labelled("pass", "chart", grade=True, solution=True, points=3)
    _, lesson = own_course(tmp_path, {}, above=[chart])
    answer = "import pandas as pd\npd.Series([1, 4]).plot()\n6 * 7"
    work = recognise(submission(lesson, {"chart": answer}), lesson)
    with fork_server_for(lesson, tmp_path, fork=fork) as fork_server:
        (cell,) = autograded.build(work, lesson, score_work(work, lesson, fork_server))["cells"]
    (picture,) = autograded.shown(cell, "drawn").pictures
    assert picture.startswith("data:image/png") and cell["outputs"][0]["text"] == "42\n"
