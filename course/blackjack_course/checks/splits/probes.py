"""Drives lesson 08's answers: a split on scripted cards, and a class of unit tests."""

import random
import unittest
from typing import Any

from blackjack_course.checks.core.crashes import describe_crash
from blackjack_course.checks.core.watchdog import TooSlow
from blackjack_course.checks.splits import planted_bugs

# The lowest total on which each stands, against upcards up to 6 and from 7.
STANDS_FROM = {"basic": (12, 17), "mimic": (17, 17), "always_hit": (99, 99)}


def split_hands(answer: Any, pair: list[str], upcard: int, shoe: list[str], name: str) -> dict[str, Any]:
    def strategy(total: int, upcard: int) -> str:
        return "Hit" if total < STANDS_FROM[name][upcard >= 7] else "Stand"

    return {"hands": answer(pair, upcard, shoe, strategy), "shoe": shoe}


class _Result(unittest.TestResult):
    """Keeps the first failure in a student's words, and lets through what is no verdict on the game."""

    first = ""

    def _note(self, test: Any, error: BaseException) -> None:
        if isinstance(error, TooSlow | MemoryError | NotImplementedError):
            raise error
        self.first = self.first or f"{getattr(test, '_testMethodName', test)}: {describe_crash(error)}"

    def addError(self, test: Any, err: Any) -> None:
        self._note(test, err[1])

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self._note(test, err[1])

    def addUnexpectedSuccess(self, test: Any) -> None:
        self._note(test, AssertionError("it was expected to fail"))


def run_suite(tests: Any, outcomes: dict[str, str]) -> dict[str, Any]:
    """Run the tests on a game that gives these outcomes, and is right for every other script."""
    if not (isinstance(tests, type) and issubclass(tests, unittest.TestCase)):
        return {"tests": 0, "failure": "", "scripts": []}
    scripts: dict[str, None] = {}

    def look_up(script: str) -> str | None:
        if len(scripts) <= planted_bugs.MOST_SCRIPTS:
            scripts[script] = None
        return outcomes.get(script)

    result, state = _Result(), random.getstate()
    token = planted_bugs.look_up.set(look_up)
    # Tests that shuffle then deal the same scripts on every run.
    random.seed(0)
    try:
        unittest.TestLoader().loadTestsFromTestCase(tests).run(result)
    finally:
        random.setstate(state)
        planted_bugs.look_up.reset(token)
    return {"tests": result.testsRun, "failure": result.first, "scripts": list(scripts)}


def replay(tests: Any, versions: list[dict[str, str]]) -> list[str]:
    """The first failure on each version of the game, or "" where there is none."""
    return [run_suite(tests, outcomes)["failure"] for outcomes in versions]


def hunt(tests: Any) -> dict[str, Any]:
    """A run on the right game, with the bugs that the tests catch."""
    run = run_suite(tests, {})
    right = planted_bugs.transcript(run["scripts"])
    versions = {bug: planted_bugs.transcript(run["scripts"], bug) for bug in planted_bugs.BUGS}
    again, *failures = replay(tests, [right, *versions.values()])
    caught = [
        bug for bug, failure in zip(versions, failures, strict=True) if failure and versions[bug] != right
    ]
    return run | {"failure": run["failure"] or again, "caught": caught}
