"""Ordinary nbgrader tests. A lesson that has one runs whole in IPython's shell, as under nbgrader."""

import ast
import importlib.util
import re
from collections.abc import Callable
from functools import lru_cache

from blackjack_course.checks.diagnosis.score import Score
from blackjack_course.checks.diagnosis.verdict import Verdict
from blackjack_course.checks.running.crashes import shorten
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.model.lesson import Lesson, Slot, as_bytes
from blackjack_grader.model.work import PlacedCell, Work
from blackjack_grader.sandbox import shell_session
from blackjack_grader.sandbox.cells import Code
from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault
from blackjack_grader.sandbox.shell_session import CellOutput, ShellSession

_IMPORT = re.compile(r"^(?:import|from(?= +\S+ +import\b)) +(\w+(?:\.\w+)*)", re.MULTILINE)


@lru_cache(maxsize=256)
def _is_plain(source: str) -> bool:
    return SECRET_PACKAGE not in source and not re.search(r"^grade\(", source, re.MULTILINE)


def is_plain(test: Slot) -> bool:
    return _is_plain(test.cell.source)


@lru_cache(maxsize=256)
def _asserts(source: str) -> bool:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return "assert" in source
    return any(
        isinstance(node, ast.Assert) or getattr(node, "attr", "").startswith("assert")
        for node in ast.walk(tree)
    )


def lines_to_run(test: Slot) -> str:
    """All of an ordinary test. Of one that runs in the grader, the visible lines if they assert anything."""
    if is_plain(test):
        return str(test.cell.source) or "pass"
    return test.released if test.released != test.cell.source and _asserts(test.released) else ""


def needs_shell(lesson: Lesson) -> bool:
    """For its tests, or so that a marker sees what a code cell shows."""
    return any(
        lines_to_run(slot) if slot.role == "test" else slot.role == "manual" and slot.is_code
        for slot in lesson.slots
    )


def libraries(lesson: Lesson) -> list[str]:
    """What the warm parent should import. A module that comes with the lesson, or that a cell writes, is none."""
    text = "\n".join(cell.source for cell in lesson.source.cells if cell.cell_type == "code")
    own = {
        SECRET_PACKAGE,
        "__main__",
        *(path.stem for path in lesson.files),
        *re.findall(r"(\w+)\.py\b", text),
    }
    tops = {name: name.partition(".")[0] for name in _IMPORT.findall(text)}
    installed = [name for name, top in tops.items() if top not in own and importlib.util.find_spec(top)]
    return [*shell_session.MODULES, *installed]


def run(
    work: Work,
    lesson: Lesson,
    fork_server: ForkServer,
    lines: Callable[[Slot], str] = lines_to_run,
    mode: str = "autograde",
) -> ShellSession:
    """A worker that has run the work, and the `lines` of each test in its place. The caller closes it."""
    settings = lesson.execution
    places = {id(slot): index for index, slot in enumerate(lesson.slots)}

    def code(cell: PlacedCell) -> Code:
        slot, index = cell.slot, places.get(id(cell.slot))
        seconds = settings.added_seconds if index is None else settings.seconds[index]
        if not (cell.is_code and cell.runs) or index in settings.skipped:
            return Code("", seconds=seconds)
        if slot and slot.role == "test":
            return Code(lines(slot), test=slot.name, seconds=seconds)
        answers = slot.name if slot and slot.role != "given" else ""
        return Code(cell.source, answers=answers, own=cell.own, seconds=seconds)

    cells = list(map(code, work.cells))
    session = ShellSession(
        fork_server, cells, lesson.files, settings.ignored_stderr, mode, hidden=lesson.hidden_files
    )
    session.start()
    return session


def model_work(lesson: Lesson) -> Work:
    return recognise(as_bytes(lesson.source), lesson)


def place_of(test: Slot, work: Work) -> int:
    return next(index for index, cell in enumerate(work.cells) if cell.slot and cell.slot.name == test.name)


def failure(shown: CellOutput) -> str:
    """Why a test failed, or "". As under nbgrader, writing to stderr is failing."""
    return shown.error or (f"The test wrote to stderr: {shorten(shown.stderr)}" if shown.stderr else "")


def score(test: Slot, work: Work, lesson: Lesson, session: ShellSession) -> Score:
    shown = session.shown[place_of(test, work)]
    if not (error := failure(shown)):
        return from_value(test, shown.value if is_plain(test) else None)
    if error.startswith("NotImplementedError"):
        return Score(0, test.points, Verdict(test.exercise, "untried", "not written yet"))
    summary = error.partition("\n")[0]
    # A library may be missing here, or the machine too slow. No student should pay for that.
    if (
        not error.startswith("AssertionError")
        and summary == _model_failures(lesson, session.fork_server)[test.name]
    ):
        raise GraderFault(f"The model answer fails the test {test.name} too. {summary}")
    return Score(0, test.points, Verdict(test.exercise, "wrong", "a test fails", _shown(error, test, work)))


@lru_cache(maxsize=1)
def _model_failures(lesson: Lesson, fork_server: ForkServer) -> dict[str, str]:
    work = model_work(lesson)
    with run(work, lesson, fork_server) as session:
        shown = {test.name: session.shown[place_of(test, work)] for test in lesson.tests}
    return {name: failure(each).partition("\n")[0] for name, each in shown.items()}


def from_value(test: Slot, value: float | bool | None) -> Score:
    """A test's last value is partial credit if it is a number."""
    earned = test.points if value is None or value is True else float(value) if value > 0 else 0.0
    if earned > test.points:
        raise GraderFault(
            f"The test {test.name} ends in {value:g}, which is more than its {test.points:g} points."
        )
    if earned == test.points and value is not False:
        return Score(earned, test.points, Verdict(test.exercise, "passed", "the test passes"))
    headline = "a test fails" if value is False else f"the test gives {earned:g} points"
    return Score(earned, test.points, Verdict(test.exercise, "wrong", headline))


def _shown(error: str, test: Slot, work: Work) -> str:
    """The error, with the line that raised it only if the student can see that line anyway."""
    summary, _, place = error.partition("\n")
    line = place.partition(": ")[2].rstrip("…")
    if any(
        line in (cell.slot.released if cell.slot and not cell.own else cell.source) for cell in work.cells
    ):
        return error
    return f"{summary}\nin a hidden test" if line in test.cell.source else summary
