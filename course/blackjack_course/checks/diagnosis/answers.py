"""A student's answer as a judge sees it: in this process, or in a worker."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from blackjack_course.checks.diagnosis.inspection import Inspection, inspect_answer
from blackjack_course.checks.running.barring import Bar, barring
from blackjack_course.checks.running.calls import Batch, Call, run_into, run_one, too_slow, unattended
from blackjack_course.checks.running.cases import Exercise
from blackjack_course.checks.running.watchdog import TooSlow, time_limit


class Answer(ABC):
    """A student's answer, here or in another process."""

    @abstractmethod
    def run(self, calls: Sequence[Call], exercise: Exercise) -> Batch: ...

    def inspect(self, call: Call | None, exercise: Exercise) -> Inspection:
        """What the answer's code shows, when it runs this failing call."""
        return Inspection()


class LocalAnswer(Answer):
    def __init__(self, value: Any) -> None:
        self._value = value

    def run(self, calls: Sequence[Call], exercise: Exercise) -> Batch:
        batch = Batch()
        with barring(Bar.of(exercise)) as watch:
            try:
                with time_limit(exercise.seconds) as limit:
                    run_into(batch, self._value, calls, watch)
            except TooSlow:
                batch.stopped = too_slow(exercise.seconds, limit.place)
        batch.refused = sorted(watch.refused)
        return batch

    def inspect(self, call: Call | None, exercise: Exercise) -> Inspection:
        with suppress(TooSlow), time_limit(exercise.seconds):
            return inspect_call(self._value, call)
        return Inspection()


def inspect_call(answer: Any, call: Call | None, ignore: Sequence[str] = ()) -> Inspection:
    with unattended():
        return inspect_answer(answer, (lambda: run_one(answer, call)) if call else None, ignore)
