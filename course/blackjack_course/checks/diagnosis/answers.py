"""A student's answer as a judge sees it: in this process, or in a worker."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blackjack_course.checks.diagnosis.inspection import Inspection, inspect_answer
from blackjack_course.checks.diagnosis.programs import Run, try_programs
from blackjack_course.checks.running.calls import Batch, Call, run_into, run_one, too_slow, unattended
from blackjack_course.checks.running.cases import Exercise
from blackjack_course.checks.running.forbidden_calls import ForbiddenCalls, forbidding
from blackjack_course.checks.running.watchdog import TooSlow, time_limit

# Steps limit the search for a repair. This only ends a single step that never does, such as an enormous power.
BACKSTOP_SECONDS = 20.0


@dataclass(frozen=True)
class LessonCode:
    """What a grader knows of an exercise, and a notebook does not. `given` has the released code cells."""

    model: str
    given: Sequence[str]
    folder: Path


class Answer(ABC):
    """A student's answer, here or in another process. A grader knows its `points`, and a notebook does not."""

    points: float | None = None

    @property
    def lesson(self) -> LessonCode | None:
        return None

    @abstractmethod
    def run(self, calls: Sequence[Call], exercise: Exercise) -> Batch: ...

    def inspect(self, call: Call | None, exercise: Exercise) -> Inspection:
        """The answer's code or, with a failing call, what the code does in it."""
        return Inspection()

    def try_programs(
        self,
        texts: Sequence[str],
        calls: Sequence[Call],
        limit: int,
        exercise: Exercise,
        *,
        afresh: bool = False,
    ) -> list[Run] | None:
        """What each program does in the answer's place. None if they could not be run to their end."""
        return None


class LocalAnswer(Answer):
    """Without the notebook's `namespace`, no repair is looked for."""

    def __init__(
        self, value: Any, namespace: dict[str, Any] | None = None, points: float | None = None
    ) -> None:
        self._value, self._namespace, self.points = value, namespace or {}, points

    def run(self, calls: Sequence[Call], exercise: Exercise) -> Batch:
        batch = Batch()
        with forbidding(ForbiddenCalls.of(exercise)) as watch:
            try:
                with time_limit(exercise.seconds) as limit:
                    run_into(batch, self._value, calls, watch)
            except TooSlow:
                batch.stopped = too_slow(limit.seconds, limit.place)
        batch.refused = sorted(watch.refused)
        return batch

    def inspect(self, call: Call | None, exercise: Exercise) -> Inspection:
        with suppress(TooSlow), time_limit(exercise.seconds):
            return inspect_call(self._value, exercise.name, self._namespace, call, (), exercise.siblings)
        return Inspection()

    def try_programs(
        self,
        texts: Sequence[str],
        calls: Sequence[Call],
        limit: int,
        exercise: Exercise,
        *,
        afresh: bool = False,
    ) -> list[Run] | None:
        with suppress(TooSlow), forbidding(ForbiddenCalls.of(exercise)), time_limit(BACKSTOP_SECONDS):
            return try_programs(exercise.name, self._namespace, texts, calls, limit)
        return None


def inspect_call(
    answer: Any,
    name: str,
    namespace: dict[str, Any],
    call: Call | None,
    lent: Collection[str],
    siblings: Collection[str],
) -> Inspection:
    """`siblings` are the lesson's other exercises, and `lent` those of them whose slips are told elsewhere."""
    with unattended():
        again = (lambda: run_one(answer, call)) if call else None
        return inspect_answer(answer, name, namespace, again, lent, set(siblings) - {name})
