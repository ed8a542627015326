"""More mistakes than the samples hold, tried on the visible check alone, which is quick.

Each file of mistakes/ is named after a lesson. An entry's `swap` is pairs of old and new text in the lesson's
solution, and `hint` is part of the hint that must name the mistake.
"""

import tomllib
from pathlib import Path

import pytest

from blackjack_grader.publish.samples import solutions
from support.checking import visible_verdict
from support.grading import graded, solved
from support.worked import lesson_named

FILES = sorted(Path(__file__).with_name("mistakes").glob("*.toml"))
MISTAKES = [
    pytest.param(path.stem, name, entry["swap"], entry["hint"], id=f"{path.stem}-{name}-{number}")
    for path in FILES
    for name, entries in tomllib.loads(path.read_text("utf-8")).items()
    for number, entry in enumerate(entries, start=1)
]


@pytest.mark.parametrize(("lesson_name", "name", "swap", "hint"), MISTAKES)
def test_a_mistake_is_named(lesson_name, name, swap, hint):
    lesson = lesson_named(lesson_name)
    code = solutions(lesson)[name]
    for old, new in zip(swap[::2], swap[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    verdict = visible_verdict(lesson, name, code)
    assert hint in verdict.hint and not verdict.general, str(verdict)


@pytest.mark.parametrize("constant", ["1", "-1", "'D'"])
@pytest.mark.parametrize("lesson_name", [path.stem for path in FILES])
def test_credit_for_slips_gives_a_constant_nothing(lesson_name, constant):
    lesson = lesson_named(lesson_name)
    answers = {name: f"def {name}(*args):\n    return {constant}" for name in solutions(lesson)}
    scores = {name: result.score for name, result in graded(solved(lesson, **answers), lesson).items()}
    assert scores == dict.fromkeys(answers, 0)
