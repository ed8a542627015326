"""The workers that one submission needs. Most need one; an exercise gets another where fairness asks for it."""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from blackjack_course.checks.diagnosis.answers import Answer, LessonCode
from blackjack_course.checks.diagnosis.inspection import Inspection
from blackjack_course.checks.diagnosis.judging import Undefined
from blackjack_course.checks.diagnosis.programs import Run
from blackjack_course.checks.diagnosis.score import Score
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.calls import Batch, Call
from blackjack_course.checks.running.cases import Exercise
from blackjack_course.checks.running.forbidden_calls import ForbiddenCalls
from blackjack_grader.grading import plain_tests
from blackjack_grader.grading.plain_hints import with_hints
from blackjack_grader.grading.variants import variant_of
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.variants import Variant
from blackjack_grader.model.work import PlacedCell, Work
from blackjack_grader.sandbox.cells import Code
from blackjack_grader.sandbox.fork_server import ForkServer
from blackjack_grader.sandbox.session import Session
from blackjack_grader.sandbox.shell_session import ShellSession


class Workers(ExitStack):
    """`first` has run the student's cells as they are. It is the only one whose output the student may see."""

    def __init__(self, work: Work, lesson: Lesson, fork_server: ForkServer) -> None:
        super().__init__()
        self.work, self._lesson, self._fork_server = work, lesson, fork_server
        self._sessions: dict[tuple[str, ...], list[Session]] = {}
        self.inspections: dict[str, Inspection] = {}

    @cached_property
    def variant(self) -> Variant | None:
        """The one that the work names, if the lesson differs by student."""
        variants = self._lesson.variants
        return variant_of(self.work, self._lesson, variants, self.session()) if variants else None

    @property
    def first(self) -> Session:
        return self.shell if plain_tests.needs_shell(self._lesson) else self.session()

    @cached_property
    def shell(self) -> ShellSession:
        """A worker that has run the whole notebook in IPython's shell, with each ordinary test in its place."""
        return self.enter_context(plain_tests.run(self.work, self._lesson, self._fork_server))

    @cached_property
    def plain_scores(self) -> dict[str, Score]:
        """Of the tests that have lines to run in the shell, by grade id."""
        tests = [test for test in self._lesson.tests if plain_tests.lines_to_run(test)]
        scores = {test.name: plain_tests.score(test, self.work, self._lesson, self.shell) for test in tests}
        return scores and with_hints(scores, self.work, self._lesson, self.shell)

    def session(self, lent: tuple[str, ...] = (), forbidden: ForbiddenCalls | None = None) -> Session:
        """A worker with the model answers of `lent`, whose cells have had no help from what `forbidden` covers."""
        sessions = self._sessions.setdefault(lent, [])
        if not sessions:
            sessions.append(self._started(self._cells(lent)))
        for session in sessions:
            if not forbidden or (
                all(map(forbidden.covers, session.refused))
                and not any(map(forbidden.covers, session.allowed))
            ):
                return session
        sessions.append(self._started(self._cells(lent), forbidden=forbidden))
        return sessions[-1]

    def _started(self, cells: list[Code], forbidden: ForbiddenCalls | None = None) -> Session:
        files, hidden = self._lesson.files, self._lesson.hidden_files
        session = self.enter_context(
            Session(self._fork_server, cells, files, forbidden=forbidden, hidden=hidden)
        )
        session.start()
        return session

    def lesson_code(self, name: str) -> LessonCode:
        given = [slot.released for slot in self._lesson.slots if slot.is_code and slot.role != "test"]
        return LessonCode(self._model_answers.get(name, ""), given, self._lesson.path.parent)

    @cached_property
    def _model_answers(self) -> dict[str, str]:
        if self._lesson.variants and self.variant:
            return self._lesson.variants.model_answers(self.variant)
        pairs = zip(self._lesson.slots, self._lesson.source.cells, strict=True)
        return {slot.name: cell.source for slot, cell in pairs if slot.role == "answer"}

    def _cells(self, lent: tuple[str, ...]) -> list[Code]:
        models = {name: code for name, code in self._model_answers.items() if name in lent} if lent else {}
        cells = []
        for cell in self.work.cells:
            if cell.slot and cell.slot.name in models:
                cells.append(Code(models[cell.slot.name], answers=cell.slot.name, lent=True))
            cells.append(_code(cell))
        return cells


def _code(cell: PlacedCell) -> Code:
    if cell.slot and cell.slot.role == "test":
        return Code("", given=True, test=cell.slot.name)
    given = cell.slot is not None and cell.slot.role == "given"
    answers = cell.slot.name if cell.slot and cell.slot.role == "answer" else ""
    if not (cell.is_code and cell.runs):
        return Code("", given=True)
    return Code(cell.source, given, answers=answers, own=cell.own)


class Recording:
    """Lets a test be run twice, while the student's code runs once.

    A worker that has tried repairs is of no use for anything else. So every test first runs without them, and
    one that `wants_repairs` is replayed at the end, when the worker is no longer needed.
    """

    def __init__(self) -> None:
        self.wants_repairs = self.is_replaying = False
        self._batches: list[tuple[object, Batch]] = []

    def batch(self, request: object, run: Callable[[], Batch]) -> Batch:
        if not self.is_replaying:
            self._batches.append((request, run()))
            return self._batches[-1][1]
        found = next((index for index, (asked, _) in enumerate(self._batches) if asked == request), None)
        return run() if found is None else self._batches.pop(found)[1]


@dataclass(frozen=True)
class Conditions:
    """Of one run of a test. `lent` names the exercises whose model answers stand in for the student's."""

    recording: Recording
    lent: tuple[str, ...] = ()
    barred: bool = True
    draw: bool = False
    repairs: bool = True


class WorkerAnswer(Answer):
    """What a name of the student's means in a test. It can also be called, with plain data, by an assert.

    The test's own lines use it, so it remembers how: for which `exercises`, and what it drew.
    """

    def __init__(self, name: str, test: Slot, workers: Workers, conditions: Conditions) -> None:
        self._name, self._test, self._workers, self._conditions = name, test.name, workers, conditions
        self.points = test.points
        self.was_called = False
        self.exercises: list[Exercise] = []
        self.refused_in_cells: set[str] = set()
        self.pictures: list[bytes] = []

    def run(self, calls: Sequence[Call], exercise: Exercise) -> Batch:
        conditions = self._conditions
        session = self._workers.session(
            conditions.lent, ForbiddenCalls.of(exercise) if conditions.barred else None
        )
        self.exercises.append(exercise)
        self.refused_in_cells.update(session.refused)
        request = (self._name, exercise.name, conditions.lent, conditions.barred, calls)
        try:
            batch = conditions.recording.batch(
                request, lambda: session.run(self._test, self._name, calls, exercise)
            )
        except Undefined as reason:
            raise Undefined(str(reason) or self._error_in_its_cell()) from None
        if conditions.draw and session.has_drawn and not self.pictures:
            self.pictures = session.pictures()
        return batch

    def inspect(self, call: Call | None, exercise: Exercise) -> Inspection:
        # Never from a worker that holds a model answer, whose text a student's code could pass off as its own.
        workers, lent = self._workers, self._conditions.lent
        if (
            key := json.dumps([self._test, self._name, exercise.name, lent, call])
        ) not in workers.inspections:
            workers.inspections[key] = workers.session().inspect(
                self._test, self._name, call, exercise, ignore=lent
            )
        return workers.inspections[key]

    @property
    def lesson(self) -> LessonCode | None:
        return self._workers.lesson_code(self._name)

    def try_programs(
        self,
        texts: Sequence[str],
        calls: Sequence[Call],
        limit: int,
        exercise: Exercise,
        *,
        afresh: bool = False,
    ) -> list[Run] | None:
        conditions = self._conditions
        conditions.recording.wants_repairs |= conditions.repairs
        if not (conditions.repairs and conditions.recording.is_replaying):
            return None
        session = self._workers.session(conditions.lent, ForbiddenCalls.of(exercise))
        return session.try_programs(self._test, self._name, texts, calls, limit, exercise, afresh=afresh)

    def __call__(self, *args: Any) -> Any:
        self.was_called = True
        try:
            batch = self.run([Call("", plain.encode(args))], Exercise(self._name))
        except Undefined as reason:
            raise AssertionError(f"{self._name} is not defined. {reason}") from None
        if batch.stopped or batch.outcomes[0].error:
            raise AssertionError(f"{self._name} {batch.stopped or f'stopped with {batch.outcomes[0].error}'}")
        return plain.decode(batch.outcomes[0].value)

    def _error_in_its_cell(self) -> str:
        cells = zip(self._workers.work.cells, self._workers.session().errors, strict=True)
        return next((error for cell, error in cells if cell.slot and cell.slot.name == self._name), "")
