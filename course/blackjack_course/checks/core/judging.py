"""Runs an exercise's cases against an answer and reaches a verdict."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from blackjack_course.checks.core import hints, plain
from blackjack_course.checks.core.cases import Case, Exercise, Hint, Miss, Problem
from blackjack_course.checks.core.comparing import same, show, size
from blackjack_course.checks.core.course_calls import forbidden_call
from blackjack_course.checks.core.crashes import shorten
from blackjack_course.checks.core.running import ENDED, Batch, Call, Outcome, RemoteAnswer, run_here

Status = Literal["passed", "wrong", "crashed", "untried"]
MARKS = {"passed": "✓", "wrong": "✗", "crashed": "⚠", "untried": "○"}
# What a judge or a hint raises when a result does not have the form that the exercise asked for.
WRONG_FORM = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


@dataclass(frozen=True)
class Verdict:
    """The goal, what happened and the hint, kept apart."""

    name: str
    status: Status
    headline: str
    detail: str = ""
    hint: str = ""

    def __str__(self) -> str:
        lines = [*self.detail.splitlines(), *([f"Hint: {self.hint}"] if self.hint else [])]
        return "\n  ".join([f"{MARKS[self.status]} {self.name}: {self.headline}", *lines])


class Undefined(Exception):
    """The notebook gives the exercise's name no value. The text says why, if that is known."""


class Plan:
    """Cases, and the distinct calls that they need."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        self.calls: list[Call] = []
        self.call_of: dict[Case, int] = {}
        seen: dict[str, int] = {}
        for case in cases:
            probe = f"{case.probe.__module__}:{case.probe.__name__}" if case.probe else ""
            call = Call(probe, plain.encode(tuple(case.args)))
            self.call_of[case] = seen.setdefault(json.dumps(call), len(seen))
            if len(seen) > len(self.calls):
                self.calls.append(call)


def undefined(name: str, reason: str = "") -> Verdict:
    if reason:
        return Verdict(name, "crashed", "its cell does not run", reason)
    detail = (
        f"Python knows nothing called {name}. Run its cell, see that there is no error, and keep that name."
    )
    return Verdict(name, "untried", "not defined yet", detail)


def examine(exercise: Exercise, plan: Plan, answer: Any) -> tuple[Verdict, set[Case]]:
    """The verdict, and the cases that passed."""
    name = exercise.name
    try:
        if isinstance(answer, RemoteAnswer):
            batch = answer.run(plan.calls, exercise.seconds)
        else:
            batch = run_here(answer, plan.calls, exercise.seconds)
    except Undefined as reason:
        return undefined(name, str(reason)), set()
    if function := forbidden_call(exercise, batch.called):
        detail = f"It relies on {shorten(function, 100)}, which does this exercise's work for it."
        hint = "the points are for writing this yourself, so the course's own version earns none."
        return Verdict(name, "wrong", "this answer is borrowed from the course", detail, hint), set()

    passed: set[Case] = set()
    misses: list[Miss] = []
    for case in plan.cases:
        if plan.call_of[case] < len(batch.outcomes):
            outcome = batch.outcomes[plan.call_of[case]]
            got, problem = _judge(case, outcome)
            if problem:
                misses.append(Miss(case, got, outcome.printed, outcome.error, problem, misses))
            else:
                passed.add(case)
    return _verdict(exercise, plan, batch, misses, len(passed)), passed


def _judge(case: Case, outcome: Outcome) -> tuple[Any, Problem | None]:
    if outcome.error:
        return None, Problem(f"stopped with {outcome.error}")
    try:
        got = plain.decode(outcome.value)
    except plain.NotPlain as error:
        return None, Problem(f"gave a result that cannot be checked: {error}.")
    gave = "gave" if case.probe else "returned"
    if not callable(case.expected):
        if same(got, case.expected):
            return got, None
        return got, Problem(f"{gave} {show(got)}; {case.because or f'it should be {show(case.expected)}'}.")
    try:
        found = case.expected(got)
    except WRONG_FORM:
        found = f"{gave} {show(got)}, which is not the kind of result that the exercise asks for."
    if found is not None and not isinstance(found, str | Problem):
        raise TypeError(f"A judge returns None, a text or a Problem, not {found!r}.")
    return got, Problem(found) if isinstance(found, str) else found


def _verdict(exercise: Exercise, plan: Plan, batch: Batch, misses: list[Miss], passed: int) -> Verdict:
    name, total = exercise.name, len(plan.cases)
    if passed == total:
        return Verdict(name, "passed", f"all {total} checks pass" if total > 1 else "the check passes")
    count = f"{passed} of {total} checks pass"
    if batch.stopped:
        case = next(case for case in plan.cases if plan.call_of[case] >= len(batch.outcomes))
        # A process that dies takes its outcomes with it, and with them which call it was on.
        subject = _describe(name, case) if batch.outcomes or "\n" in batch.stopped else name
        hint = hints.ENDS_PYTHON if batch.stopped == ENDED else hints.NEVER_ENDS
        return Verdict(name, "crashed", count, f"{subject} {batch.stopped}", hint)

    # The smallest case of the first kind that fails: an author lists the plainest kind first.
    kinds = list(dict.fromkeys(case.probe for case in plan.cases))
    miss = min(misses, key=lambda miss: (kinds.index(miss.case.probe), size(miss.args)))
    if unwritten := batch.outcomes[plan.call_of[miss.case]].unwritten:
        if unwritten.split(".")[0] == name and not passed:
            detail = f"{unwritten} still has its placeholder line: raise NotImplementedError()"
            return Verdict(name, "untried", "not written yet", detail)
        return Verdict(name, "untried", count, f"It needs {unwritten}, which is not written yet.")
    detail = shorten(f"{_describe(name, miss.case)} {miss.problem.text}", 1200)
    return Verdict(name, "crashed" if miss.error else "wrong", count, detail, _hint(exercise, miss))


def _describe(name: str, case: Case) -> str:
    return case.says or f"{name}({', '.join(map(show, case.args))})"


def _holds(hint: Hint, miss: Miss) -> bool:
    try:
        return bool(hint.text and hint.when(miss))
    except WRONG_FORM:
        return False


def _hint(exercise: Exercise, miss: Miss) -> str:
    if miss.error:
        # A hint about the logic would mislead, so only those that look at the error are heard.
        without_error = replace(miss, error="")
        about_error = [hint for hint in exercise.hints if not _holds(hint, without_error)]
        candidates = [*about_error, *hints.CRASHES]
    else:
        candidates = [*hints.FIRST, Hint(miss.problem.hint), *exercise.hints, Hint(miss.case.hint)]
    return next((hint.text for hint in candidates if _holds(hint, miss)), "")
