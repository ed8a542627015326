"""Runs a lesson's tests here, in the grader, on answers that live in a worker."""

import ast
import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from blackjack_course.checks.core import plain
from blackjack_course.checks.core.cases import Exercise
from blackjack_course.checks.core.crashes import shorten
from blackjack_course.checks.core.judging import Undefined, Verdict
from blackjack_course.checks.core.running import Batch, Call, RemoteAnswer
from blackjack_course.checks.core.score import Score
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.names import printable
from blackjack_grader.model.results import ExerciseResult
from blackjack_grader.model.work import Placed, Work
from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault
from blackjack_grader.sandbox.session import Code, Session

_HIDDEN = re.compile(r"BEGIN HIDDEN TESTS.*?\n(.*?)^[^\n]*END HIDDEN TESTS", re.DOTALL | re.MULTILINE)
_ALWAYS_WARM = ("numpy.random", "IPython.core.inputtransformer2")


@dataclass(frozen=True)
class Scored:
    """`outputs` has, for each cell of the work, what it printed and the error that it met."""

    exercises: dict[str, ExerciseResult]
    outputs: list[str]
    pictures: dict[str, list[bytes]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def fork_server_for(lesson: Lesson, course_root: Path, **options: bool) -> ForkServer:
    sources = [slot.released if slot.is_code and slot.role != "test" else "" for slot in lesson.slots]
    beside = {path.stem for path in lesson.files}
    modules = [name for name in (*_ALWAYS_WARM, *lesson.imports) if name.split(".")[0] not in beside]
    return ForkServer(modules, [course_root], sources=sources, **options)


def score_work(
    work: Work, lesson: Lesson, fork_server: ForkServer, only: Sequence[str] | None = None
) -> Scored:
    """Raises if a test cannot be run, since that is our fault and not the student's."""
    with Session(fork_server, [_code(cell) for cell in work.cells], lesson.files) as session:
        session.start()
        exercises = {
            test.exercise: _run_test(test, session, work)
            for test in lesson.tests
            if only is None or test.exercise in only
        }
        outputs = zip(session.printed, session.errors, strict=True)
        return Scored(exercises, [f"{printed.rstrip()}\n{error}".strip("\n") for printed, error in outputs])


def _code(cell: Placed) -> Code:
    if cell.slot and cell.slot.role == "test":
        return Code("", given=True, test=cell.slot.name)
    given = cell.slot is not None and cell.slot.role == "given"
    answers = cell.slot.name if cell.slot else ""
    return Code(cell.source, given, answers=answers) if cell.is_code and cell.runs else Code("", given=True)


class WorkerAnswer(RemoteAnswer):
    """What a name of the student's means in a test. It can also be called, with plain data, by a plain assert."""

    def __init__(self, name: str, test: Slot, session: Session, work: Work) -> None:
        self._name, self._test, self._session, self._work = name, test, session, work
        self.called_directly = False

    def run(self, calls: Sequence[Call], seconds: float) -> Batch:
        batch = self._session.run(self._test.name, self._name, calls, seconds)
        if batch is None:
            cells = zip(self._work.cells, self._session.errors, strict=True)
            raise Undefined(
                next((error for cell, error in cells if cell.slot and cell.slot.name == self._name), "")
            )
        return batch

    def __call__(self, *args: Any) -> Any:
        self.called_directly = True
        try:
            batch = self.run([Call("", plain.encode(args))], Exercise.seconds)
        except Undefined as reason:
            raise AssertionError(f"{self._name} is not defined. {reason}") from None
        if batch.stopped or batch.outcomes[0].error:
            raise AssertionError(f"{self._name} {batch.stopped or f'stopped with {batch.outcomes[0].error}'}")
        return plain.decode(batch.outcomes[0].value)


@lru_cache(maxsize=256)
def _compiled(source: str) -> tuple[CodeType, CodeType, set[str]]:
    """A test's statements, its final expression, and the names that it takes from the notebook."""
    tree = ast.parse("\n".join(_HIDDEN.findall(source)) or source)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - vars(builtins).keys()
    last = tree.body[-1] if tree.body else None
    value = ast.parse("None", mode="eval")
    if isinstance(last, ast.Expr):
        value = ast.Expression(last.value)
        tree.body.pop()
    return compile(tree, "<test>", "exec"), compile(value, "<test>", "eval"), names


def _run_test(test: Slot, session: Session, work: Work) -> ExerciseResult:
    remotes: dict[str, WorkerAnswer] = {}
    try:
        body, last, names = _compiled(test.cell.source)
        remotes = {name: WorkerAnswer(name, test, session, work) for name in names}
        namespace: dict[str, Any] = dict(remotes)
        exec(body, namespace)
        value = eval(last, namespace)
    except GraderFault:
        raise
    except Exception as error:
        if not any(remote.called_directly for remote in remotes.values()):
            raise GraderFault(
                f"The test {test.name} failed to run: {type(error).__name__}: {error}"
            ) from error
        detail = shorten(str(error)) if isinstance(error, AssertionError) else ""
        return _result(0, test, Verdict(test.exercise, "wrong", "a hidden test fails", detail))

    if isinstance(value, Score):
        if value.out_of != test.points:
            raise GraderFault(
                f"The cell {test.name} is worth {test.points:g} points, but says points={value.out_of:g}."
            )
        return _result(float(value), test, value.verdict)
    if not any(remote.called_directly for remote in remotes.values()):
        raise GraderFault(
            f"The test {test.name} neither ends with grade(...) nor calls the student's function."
        )
    earned = test.points if value is None or value is True else value
    if not isinstance(earned, int | float) or not 0 <= earned <= test.points:
        raise GraderFault(f"The test {test.name} ends in {shorten(repr(value), 40)}, which is not a score.")
    if earned == test.points:
        return _result(earned, test, Verdict(test.exercise, "passed", "the hidden test passes"))
    return _result(earned, test, Verdict(test.exercise, "wrong", "a hidden test fails"))


def _result(score: float, test: Slot, verdict: Verdict) -> ExerciseResult:
    parts = (str(verdict), verdict.status, verdict.headline, verdict.detail, verdict.hint)
    texts: list[Any] = [printable(shorten(part, 3000)) for part in parts]
    return ExerciseResult(float(score), test.points, *texts)
