"""Drives lesson 08's answers: a split on scripted cards, and a class of unit tests."""

import unittest
from collections.abc import Callable
from typing import Any

from blackjack_course.checks.authoring.chance import seeded
from blackjack_course.checks.authoring.stand_ins import patch_globals
from blackjack_course.checks.running.crashes import describe_crash
from blackjack_course.checks.running.watchdog import TooSlow
from blackjack_course.checks.splits import planted_bugs

# The lowest total on which each stands, against upcards up to 6 and from 7.
STANDS_FROM = {"basic": (12, 17), "mimic": (17, 17), "always_hit": (99, 99)}


def _strategy(name: str) -> Callable[[int, int], str]:
    return lambda total, upcard: "Hit" if total < STANDS_FROM[name][upcard >= 7] else "Stand"


def split_hands(answer: Any, pair: list[str], upcard: int, shoe: list[str], name: str) -> Any:
    return answer(pair, upcard, shoe, _strategy(name))


def shoe_after_split(answer: Any, pair: list[str], upcard: int, shoe: list[str], name: str) -> dict[str, Any]:
    return {"hands": split_hands(answer, pair, upcard, shoe, name), "shoe": shoe}


def asking(answer: Any, cards: list[str], upcard: int, name: str) -> Any:
    return answer(cards, upcard, _strategy(name))


class _Result(unittest.TestResult):
    """Notes where each test failed, and lets through what is no verdict on the game."""

    def __init__(self) -> None:
        super().__init__()
        self.dealt = 0
        self.noted: list[dict[str, Any]] = []

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        self.dealt = 0

    def _note(self, test: Any, error: BaseException, *, ends_test: bool = True) -> None:
        if isinstance(error, TooSlow | MemoryError | NotImplementedError):
            raise error
        self.noted.append(
            {
                "test": getattr(test, "_testMethodName", ""),
                "rounds": self.dealt,
                "by_assertion": isinstance(error, AssertionError),
                "ends_test": ends_test,
                "text": "" if self.noted else describe_crash(error),
            }
        )

    def addError(self, test: Any, err: Any) -> None:
        self._note(test, err[1])

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self._note(test, err[1], ends_test=False)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self._note(test, AssertionError("it was expected to fail"))


def run_suite(tests: Any, outcome_of: Callable[[str], str | None] = lambda script: None) -> dict[str, Any]:
    """Run the tests on a game that gives these outcomes, and is right for a script that has none."""
    if not (isinstance(tests, type) and issubclass(tests, unittest.TestCase)):
        return {"tests": 0, "failures": [], "scripts": []}
    scripts: dict[str, None] = {}
    result = _Result()

    def look_up(script: str) -> str | None:
        result.dealt += 1
        if len(scripts) <= planted_bugs.MOST_SCRIPTS:
            scripts[script] = None
        return outcome_of(script)

    token = planted_bugs.look_up.set(look_up)
    try:
        # Tests that shuffle then deal the same scripts on every run.
        with seeded(0):
            unittest.TestLoader().loadTestsFromTestCase(tests).run(result)
    finally:
        planted_bugs.look_up.reset(token)
    return {"tests": result.testsRun, "failures": result.noted, "scripts": list(scripts)}


def first_run(tests: Any) -> dict[str, Any]:
    """The run on the right game. One on nonsense goes before it, for tests that keep the first result they see."""
    run_suite(
        tests, lambda script: planted_bugs.all_wrong_outcome(planted_bugs.transcript([script])[script], None)
    )
    return run_suite(tests)


def replay(tests: Any, versions: list[dict[str, str]]) -> list[list[dict[str, Any]]]:
    """The failures on each version of the game."""
    return [run_suite(tests, outcomes.get)["failures"] for outcomes in versions]


def with_most_books(tests: Any, most: int) -> list[dict[str, Any]]:
    """The failures at a library that lends to an adult who has up to this many books out."""

    def can_borrow(age: int, books_out: int, fine: float) -> bool:
        return fine <= 0 and books_out <= (2 if age < 12 else most)

    method = next(value for value in vars(tests).values() if callable(value))
    with patch_globals(method, can_borrow=can_borrow):
        return run_suite(tests)["failures"]
