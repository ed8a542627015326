"""A green check means full marks, and a red one costs points.

A seeded sample of each solution's mutants is tried. Set BLACKJACK_ALL_MUTANTS=1 to try them all.
"""

import os
import random
from dataclasses import replace

import pytest

from blackjack_grader.publish.samples import solutions
from support.checking import checker, visible_verdict
from support.grading import LESSONS, PROJECT, graded, solved
from support.mutating import mutants

EVERY_MUTANT = bool(os.environ.get("BLACKJACK_ALL_MUTANTS"))
SAMPLE, RED_SAMPLE = 12, 2
# Drawing is slow.
DRAWINGS = {"charts": 3, "edge_chart": 3, "outcome_pies": 3}


def sample(name, solution):
    found = sorted(set(mutants(solution)))
    size = len(found) if EVERY_MUTANT else DRAWINGS.get(name, SAMPLE)
    return random.Random(name).sample(found, min(size, len(found)))


# The project's checks are only a start: it is the student's to test.
@pytest.mark.parametrize(
    "lesson", [each for each in LESSONS if each is not PROJECT], ids=lambda each: each.name
)
@pytest.mark.slow
def test_the_check_and_the_grader_agree_on_each_slip(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exercises, surprises, reds = checker(lesson).exercises, [], 0
    for name in exercises:
        solution = solutions(lesson)[name]
        with monkeypatch.context() as patch:
            patch.setitem(exercises, name, replace(exercises[name], seconds=exercises[name].seconds / 6))
            verdicts = {
                code: visible_verdict(lesson, name, code, diagnose=False) for code in sample(name, solution)
            }
        green = [code for code, verdict in verdicts.items() if verdict.status == "passed"]
        red = [
            code
            for code, verdict in verdicts.items()
            if code not in green and "still running" not in verdict.detail
        ]
        reds += len(red)
        for code in green + (red if EVERY_MUTANT else red[:RED_SAMPLE]):
            result = graded(solved(lesson, **{name: code}), lesson, only=[name])[name]
            lost = result.score < result.max_score if result.max_score else result.outcome != "passed"
            if lost == (code in green):
                surprises.append(f"{code}\n{verdicts[code]}\n{result.message}")
    assert reds
    assert not surprises, "\n\n".join(surprises)
