"""Ordinary nbgrader tests. All their lines run beside the student's code, and mean what they mean to nbgrader."""

import ast
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from blackjack_course.checks.diagnosis.score import Score
from blackjack_course.checks.diagnosis.verdict import Verdict
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.work import Work
from blackjack_grader.sandbox.cells import Code
from blackjack_grader.sandbox.confinement import SECRET_PACKAGE
from blackjack_grader.sandbox.fork_server import GraderFault
from blackjack_grader.sandbox.session import Session

# What nbgrader's Execute allows a cell.
SECONDS = 30.0


@lru_cache(maxsize=256)
def _is_plain(source: str) -> bool:
    return SECRET_PACKAGE not in source and not re.search(r"^grade\(", source, re.MULTILINE)


def is_plain(test: Slot) -> bool:
    return _is_plain(test.cell.source)


def is_plain_lesson(lesson: Lesson) -> bool:
    return bool(lesson.tests) and all(map(is_plain, lesson.tests))


@lru_cache(maxsize=256)
def _asserts(source: str) -> bool:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return False
    return any(
        isinstance(node, ast.Assert) or getattr(node, "attr", "").startswith("assert")
        for node in ast.walk(tree)
    )


def lines_to_run(test: Slot) -> str:
    """All of an ordinary test. Of one that runs in the grader, the visible lines if they assert anything."""
    if is_plain(test):
        return str(test.cell.source)
    return test.released if test.released != test.cell.source and _asserts(test.released) else ""


def with_tests(work: Work, lesson: Lesson, cells: list[Code]) -> list[Code]:
    """In a lesson of ordinary tests every given cell runs in full, since any of them may prepare a test."""
    if is_plain_lesson(lesson):
        cells = [replace(cell, given=False) for cell in cells]
    return [
        replace(cell, source=lines_to_run(placed.slot)) if placed.slot and cell.test else cell
        for placed, cell in zip(work.cells, cells, strict=True)
    ]


def score(test: Slot, work: Work, session: Session) -> Score:
    name = test.exercise
    index = next(index for index, cell in enumerate(work.cells) if cell.slot and cell.slot.name == test.name)
    error = session.errors[index]
    if error.startswith("NotImplementedError"):
        return Score(0, test.points, Verdict(name, "untried", "not written yet"))
    if error or test.name not in session.values:
        return Score(0, test.points, Verdict(name, "wrong", "a test fails", _shown(error, test)))
    shown = _number(session.values[test.name]) if is_plain(test) else None
    return from_value(test, shown if shown is not None and shown >= 0 else None)


def _number(shown: object) -> float | None:
    """nbgrader reads a last value from its text, so False and NumPy's numbers are none."""
    try:
        return float(str(shown))
    except ValueError:
        return None


def doubts(lesson: Lesson, last_values: Mapping[str, object]) -> list[str]:
    """A note for each test that earns full marks, as under nbgrader, with a last value that says otherwise."""
    notes = []
    for test in filter(is_plain, lesson.tests):
        shown = str(last_values.get(test.name))
        if numpy := re.fullmatch(r"np\.\w+\((.{1,40})\)", shown):
            is_doubtful = (value := _number(numpy[1])) is not None and not value >= test.points
        else:
            is_doubtful = shown in ("False", "np.False_") or not (_number(shown) or 0) >= 0
        if is_doubtful:
            notes.append(
                f"The test {test.name} ends in {shown}, which earns full marks, as under nbgrader. "
                "To take points off, a test needs an assert, or a plain number from 0 up as its last value."
            )
    return notes


def from_value(test: Slot, value: object) -> Score:
    """A test's last value is partial credit if it is a number."""
    earned = value if isinstance(value, int | float) and value is not True else test.points
    if earned is False or not 0 <= earned <= test.points:
        raise GraderFault(f"The test {test.name} ends in {value!r}, which is not a score. Use assert.")
    if earned == test.points:
        return Score(earned, test.points, Verdict(test.exercise, "passed", "the test passes"))
    return Score(earned, test.points, Verdict(test.exercise, "wrong", f"the test gives {earned:g} points"))


def _shown(error: str, test: Slot) -> str:
    """The error, without the line that raised it if that line is hidden."""
    summary, _, place = error.partition("\n")
    line = place.partition(": ")[2].rstrip("…")
    is_hidden = line in test.cell.source and line not in test.released
    return f"{summary}\nin a hidden test" if is_hidden else error
