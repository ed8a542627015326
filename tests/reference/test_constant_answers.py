"""An answer that gives the same result whatever it is asked earns nothing, even where that result is right."""

import pytest

from blackjack_grader.publish.samples import solutions
from support.grading import graded, solved
from support.worked import lesson_named


@pytest.mark.sweep
@pytest.mark.parametrize("constant", ["1", "-1", "False", "'Cannot tell'", "'D'"])
@pytest.mark.parametrize("lesson_name", ["07-noise", "08-splits", "09-optimal", "10-betting"])
def test_a_constant_earns_nothing(lesson_name, constant):
    lesson = lesson_named(lesson_name)
    answers = {name: f"def {name}(*args):\n    return {constant}" for name in solutions(lesson)}
    scores = {name: result.score for name, result in graded(solved(lesson, **answers), lesson).items()}
    assert scores == dict.fromkeys(answers, 0)
