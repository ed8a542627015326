"""The workers that one submission needs. Most need one; an exercise gets another where fairness asks for it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from blackjack_course.checks.diagnosis.answers import Answer, LessonCode
from blackjack_course.checks.diagnosis.inspection import Inspection
from blackjack_course.checks.diagnosis.judging import Undefined
from blackjack_course.checks.diagnosis.programs import Run
from blackjack_course.checks.diagnosis.score import Score
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.barring import Bar
from blackjack_course.checks.running.calls import Batch, Call
from blackjack_course.checks.running.cases import Exercise
from blackjack_grader.grading import plain_tests
from blackjack_grader.grading.plain_hints import with_hints
from blackjack_grader.grading.variants import variant_of
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.variants import Variant
from blackjack_grader.model.work import Placed, Work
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
        self._for_repairs: dict[tuple[tuple[str, ...], Bar | None], Session] = {}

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

    def session(self, lent: tuple[str, ...] = (), bar: Bar | None = None) -> Session:
        """A worker with the model answers of `lent`, whose cells have had no help from what `bar` covers."""
        sessions = self._sessions.setdefault(lent, [])
        if not sessions:
            sessions.append(self._started(self._cells(lent)))
        for session in sessions:
            if not bar or (
                all(map(bar.covers, session.refused)) and not any(map(bar.covers, session.allowed))
            ):
                return session
        sessions.append(self._started(self._cells(lent), bar=bar))
        return sessions[-1]

    def _new_session(self, cells: list[Code], bar: Bar | None) -> Session:
        return Session(
            self._fork_server, cells, self._lesson.files, bar=bar, hidden=self._lesson.hidden_files
        )

    def _started(self, cells: list[Code], bar: Bar | None = None) -> Session:
        session = self.enter_context(self._new_session(cells, bar))
        session.start()
        return session

    @contextmanager
    def for_repairs(self, lent: tuple[str, ...], bar: Bar, afresh: bool) -> Iterator[Session]:
        """A worker for edited answers. They may hold pieces of a model answer, so none of its text is shown."""
        refused = bar if self.session(lent, bar).refused else None
        if afresh:
            with self._new_session(self._cells(lent), refused) as session:
                yield session
            return
        if (lent, refused) not in self._for_repairs:
            self._for_repairs[lent, refused] = self._started(self._cells(lent), bar=refused)
        yield self._for_repairs[lent, refused]

    def lesson_code(self, name: str) -> LessonCode:
        given = [slot.released for slot in self._lesson.slots if slot.is_code and slot.role != "test"]
        return LessonCode(self._model_answers().get(name, ""), given, self._lesson.path.parent)

    def _model_answers(self) -> dict[str, str]:
        if self._lesson.variants and self.variant:
            return self._lesson.variants.model_answers(self.variant)
        pairs = zip(self._lesson.slots, self._lesson.source.cells, strict=True)
        return {slot.name: cell.source for slot, cell in pairs if slot.role == "answer"}

    def _cells(self, lent: tuple[str, ...]) -> list[Code]:
        models = {name: code for name, code in self._model_answers().items() if name in lent} if lent else {}
        cells = []
        for cell in self.work.cells:
            if cell.slot and cell.slot.name in models:
                cells.append(Code(models[cell.slot.name], answers=cell.slot.name, lent=True))
            cells.append(_code(cell))
        return cells


def _code(cell: Placed) -> Code:
    if cell.slot and cell.slot.role == "test":
        return Code("", given=True, test=cell.slot.name)
    given = cell.slot is not None and cell.slot.role == "given"
    answers = cell.slot.name if cell.slot and cell.slot.role == "answer" else ""
    if not (cell.is_code and cell.runs):
        return Code("", given=True)
    return Code(cell.source, given, answers=answers, own=cell.own)


@dataclass(frozen=True)
class Conditions:
    """Of one run of a test. `lent` names the exercises whose model answers stand in for the student's."""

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
        session = self._workers.session(conditions.lent, Bar.of(exercise) if conditions.barred else None)
        self.exercises.append(exercise)
        self.refused_in_cells.update(session.refused)
        try:
            batch = session.run(self._test, self._name, calls, exercise)
        except Undefined as reason:
            raise Undefined(str(reason) or self._error_in_its_cell()) from None
        if conditions.draw and session.has_drawn and not self.pictures:
            self.pictures = session.pictures()
        return batch

    def inspect(self, call: Call | None, exercise: Exercise) -> Inspection:
        # Never from a worker that holds a model answer, whose text a student's code could pass off as its own.
        session = self._workers.session()
        return session.inspect(self._test, self._name, call, exercise, ignore=self._conditions.lent)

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
        if not self._conditions.repairs:
            return None
        with self._workers.for_repairs(self._conditions.lent, Bar.of(exercise), afresh) as session:
            return session.try_programs(self._test, self._name, texts, calls, limit, exercise)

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
