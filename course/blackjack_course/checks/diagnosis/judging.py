"""Runs an exercise's cases against an answer and reaches a verdict."""

import ast
import json
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from blackjack_course.checks.diagnosis import hints
from blackjack_course.checks.diagnosis.answers import Answer, LocalAnswer
from blackjack_course.checks.diagnosis.inspection import Inspection
from blackjack_course.checks.diagnosis.repairs import has_a_leftover_placeholder, ignores_its_arguments
from blackjack_course.checks.diagnosis.verdict import BORROWED, Status, Verdict, borrowed, undefined
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.calls import ENDED, Batch, Call, Outcome
from blackjack_course.checks.running.cases import Case, Exercise, Hint, Miss, Problem, itself
from blackjack_course.checks.running.comparing import alike, same, show, size
from blackjack_course.checks.running.crashes import shorten

# What a judge or a hint raises when a result does not have the form that the exercise asked for.
WRONG_FORM = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)
# With fewer cases than this, a single right branch would look like an exception to a constant.
MANY_CASES = 30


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
        self.place_of = seen
        self.sizes = [len(repr(call)) for call in self.calls]


class Trial:
    """One run of a plan. `refusal` is set if the answer is missing or borrowed, and then nothing passes.

    If an `earlier` trial of the answer has made all the calls, they are not made again.
    """

    def __init__(self, exercise: Exercise, plan: Plan, answer: Any, earlier: "Trial | None" = None) -> None:
        self.exercise, self.plan = exercise, plan
        self.answer = answer if isinstance(answer, Answer) else LocalAnswer(answer)
        self._inspections: dict[int | None, Inspection] = {}
        self.refusal: Verdict | None = None
        self.passed: set[Case] = set()
        self.misses: list[Miss] = []
        try:
            self._batch = (earlier and earlier._batch_for(plan)) or self.answer.run(plan.calls, exercise)
        except Undefined as reason:
            self._batch, self.refusal = Batch(), undefined(exercise.name, str(reason))
        if self._batch.refused:
            self._batch, self.refusal = Batch(), borrowed(exercise.name, min(self._batch.refused))
        for case in plan.cases:
            if outcome := self._outcome(case):
                got, problem = judge(case, outcome)
                if problem:
                    source = "" if outcome.unwritten else self.inspect(None).source
                    miss = Miss(case, got, outcome.printed, outcome.error, problem, self.misses, source)
                    self.misses.append(miss)
                else:
                    self.passed.add(case)

    def _batch_for(self, plan: Plan) -> Batch | None:
        if self.refusal or self.was_stopped or not plan.place_of.keys() <= self.plan.place_of.keys():
            return None
        return Batch([self._batch.outcomes[self.plan.place_of[call]] for call in plan.place_of])

    @property
    def was_stopped(self) -> bool:
        return bool(self._batch.stopped)

    @property
    def calls_done(self) -> int:
        return len(self._batch.outcomes)

    @property
    def can_be_diagnosed(self) -> bool:
        """There is code of the student's own to look at, and it fails."""
        if self.refusal:
            return self.refusal.headline != BORROWED and bool(self.inspect(None).program.text)
        if any(outcome.unwritten for outcome in self._batch.outcomes):
            return has_a_leftover_placeholder(self.inspect(None).program.text)
        return True

    @cached_property
    def is_nearly_constant(self) -> bool:
        """It gives one result in nearly every case, and is right nearly only where that is the one wanted."""
        results = {case: self._outcome(case) for case in self.plan.cases if not case.probe}
        texts = {case: json.dumps(each.value) for case, each in results.items() if each and not each.error}
        if self.is_constant or len(texts) < MANY_CASES:
            return self.is_constant
        ((usual, count),) = Counter(texts.values()).most_common(1)
        by_luck = sum(texts.get(case) == usual for case in self.passed)
        by_logic = sum(case in results for case in self.passed) - by_luck
        return bool(by_luck) and count >= 0.9 * len(results) and 5 * by_logic < len(results) - by_luck

    @cached_property
    def is_constant(self) -> bool:
        """The answer fails somewhere, and gives the same whatever it is asked."""
        if not self.misses or self.was_stopped:
            return False
        direct = [
            (call, each)
            for call, each in zip(self.plan.calls, self._batch.outcomes, strict=True)
            if not call.probe
        ]
        results = {
            json.dumps([each.value, each.printed if each.value is None else ""])
            for _, each in direct
            if not each.error
        }
        # It is no constant that gives one wrong result where one right result is wanted.
        is_right_somewhere = any(not case.probe for case in self.passed)
        if len(results) == 1 and not any(each.error for _, each in direct):
            wanted = {repr(miss.expected) for miss in self.misses if not miss.case.probe}
            if wanted and (is_right_somewhere or len(wanted) > 1) and len(direct) > 1:
                return True
        return ignores_its_arguments(self.inspect(None).source, self.exercise.name)

    def never_tried(self, cases: Collection[Case]) -> bool:
        """True if some other case ran out of time before all of these had their turn."""
        calls = {self.plan.call_of[case] for case in cases}
        done = len(self._batch.outcomes)
        return self.was_stopped and done not in calls and max(calls) > done

    def is_near(self, cases: Collection[Case], *, only_form: bool = False) -> bool:
        """True if these cases fail in nothing but their form, or in a slip that the exercise forgives."""
        misses = self._misses_of(cases)
        all_ran = self.passed.union(miss.case for miss in misses).issuperset(cases)
        return all_ran and all(
            _has_wrong_form(miss) or (not only_form and _is_forgiven(self.exercise, miss)) for miss in misses
        )

    def verdict(self, cases: Collection[Case] | None = None) -> Verdict:
        """On all the cases, or on these."""
        if self.refusal:
            return self.refusal
        cases = self.plan.cases if cases is None else cases
        name, total, passed = self.exercise.name, len(cases), sum(case in self.passed for case in cases)
        if passed == total:
            return Verdict(name, "passed", f"all {total} checks pass" if total > 1 else "the check passes")
        count = f"{passed} of {total} checks pass"
        if not all(map(self._outcome, cases)):
            return self._stopped(count)

        miss = self._smallest_miss(cases)
        if unwritten := self._batch.outcomes[self.plan.call_of[miss.case]].unwritten:
            if unwritten.split(".")[0] == name:
                detail = f"{unwritten} still has its placeholder line: raise NotImplementedError()"
                return Verdict(
                    name,
                    "untried",
                    count if self.passed else "not written yet",
                    f"{detail}. Delete that line.",
                )
            return Verdict(name, "untried", count, f"It needs {unwritten}, which is not written yet.")
        case, hint = _describe(name, miss.case), self._hint(miss)
        detail = shorten(f"{case} {miss.problem.text}", 1200)
        status: Status = "crashed" if miss.error else "wrong"
        verdict = Verdict(name, status, count, detail, hint.text, hint.is_general, case)
        return self._placed(replace(verdict, mistake=hint.text) if hint.sure else verdict, miss.case)

    def shown_case(self, cases: Collection[Case] | None = None) -> Case | None:
        """The one that the failing verdict on these cases is about, if that is known."""
        cases = self.plan.cases if cases is None else cases
        if self.refusal:
            return None
        return self._smallest_miss(cases).case if all(map(self._outcome, cases)) else self._stopped_at()

    def _smallest_miss(self, cases: Collection[Case]) -> Miss:
        """Of the first kind that fails: an author lists the plainest kind first."""
        kinds = list(dict.fromkeys(case.probe for case in self.plan.cases))
        return min(self._misses_of(cases), key=lambda miss: (kinds.index(miss.case.probe), size(miss.args)))

    def _stopped_at(self) -> Case | None:
        """The case in which a line of the student's was seen to be stuck."""
        case = next(case for case in self.plan.cases if not self._outcome(case))
        return case if "\n" in self._batch.stopped else None

    def _placed(self, verdict: Verdict, case: Case) -> Verdict:
        """With its line, if its hint is the clue that this case gave."""
        if verdict.hint and verdict.hint == self._clue(case):
            found = self.inspect(self.plan.call_of[case])
            return replace(verdict, line=found.line, mistake=found.clue)
        return verdict

    def _outcome(self, case: Case) -> Outcome | None:
        index = self.plan.call_of[case]
        return self._batch.outcomes[index] if index < len(self._batch.outcomes) else None

    def _misses_of(self, cases: Collection[Case]) -> list[Miss]:
        chosen = set(cases)
        return [miss for miss in self.misses if miss.case in chosen]

    def inspect(self, call: int | None) -> Inspection:
        if call not in self._inspections:
            self._inspections[call] = self.answer.inspect(
                None if call is None else self.plan.calls[call], self.exercise
            )
        return self._inspections[call]

    def _clue(self, case: Case) -> str:
        found = self.inspect(self.plan.call_of[case])
        return found.clue and f"in line {found.line}, `{found.quoted}`, {found.clue}"

    def _stopped(self, count: str) -> Verdict:
        name, batch = self.exercise.name, self._batch
        case = next(case for case in self.plan.cases if not self._outcome(case))
        # A process that dies takes its outcomes with it, and with them which call it was on.
        is_known = bool(batch.outcomes) or "\n" in batch.stopped
        subject = _describe(name, case) if is_known else name
        hint, general = hints.NEVER_ENDS, True
        if batch.stopped == ENDED:
            hint = hints.ENDS_PYTHON
        elif "\n" in batch.stopped and (clue := self._clue(case)):
            hint, general = clue, False
        elif ": while " in batch.stopped:
            hint, general = hints.ENDLESS_WHILE, False
        verdict = Verdict(name, "crashed", count, f"{subject} {batch.stopped}", hint, general, subject)
        return self._placed(verdict, case) if self._stopped_at() else verdict

    def _hint(self, miss: Miss) -> Hint:
        clue = Hint(self._clue(miss.case), lambda miss: True)
        last = miss.case.hint if isinstance(miss.case.hint, Hint) else Hint(miss.case.hint)
        own = [*self.exercise.hints, last]
        if miss.error:
            # A hint about the logic would mislead, so only those that look at the error are heard.
            about_error = [hint for hint in own if not _holds(hint.when, replace(miss, error=""))]
            if miss.error.startswith("NameError"):
                candidates = [*about_error, *hints.about_names(miss)]
            else:
                candidates = [*hints.about_names(miss), clue, *about_error]
            candidates += hints.CRASHES
        else:
            judged = Hint(miss.problem.hint, lambda miss: True, general=miss.problem.general)
            candidates = [clue, *hints.FIRST, judged, *own]
        candidates.sort(key=lambda hint: hint.is_general)
        return next((hint for hint in candidates if hint.text and _holds(hint.when, miss)), Hint(""))


def examine(exercise: Exercise, plan: Plan, answer: Any) -> tuple[Verdict, set[Case]]:
    """The verdict, and the cases that passed."""
    trial = Trial(exercise, plan, answer)
    return trial.verdict(), trial.passed


def judge(case: Case, outcome: Outcome) -> tuple[Any, Problem | None]:
    if outcome.error:
        return None, Problem(f"stopped with {outcome.error}")
    try:
        got = plain.decode(outcome.value)
    except plain.NotPlain as error:
        return None, Problem(f"gave a result that cannot be checked: {error}.")
    return got, _problem(case, got)


def _problem(case: Case, got: Any) -> Problem | None:
    gave = "returned" if not case.probe else "is" if case.probe is itself else "gave"
    if not callable(case.expected):
        if same(got, case.expected):
            return None
        return Problem(f"{gave} {show(got)}; {case.because or f'it should be {show(case.expected)}'}.")
    try:
        found = case.expected(got)
    except WRONG_FORM:
        found = f"{gave} {show(got)}, which is not the kind of result that the exercise asks for."
    if found is not None and not isinstance(found, str | Problem):
        raise TypeError(f"A judge returns None, a text or a Problem, not {found!r}.")
    return Problem(found) if isinstance(found, str) else found


def _is_forgiven(exercise: Exercise, miss: Miss) -> bool:
    return miss.problem.near or bool(exercise.near and _holds(exercise.near, miss))


def _has_wrong_form(miss: Miss) -> bool:
    if miss.error:
        return False
    if miss.got is None and miss.printed.strip():
        return any(_is_right_but_for_form(miss.case, value) for value in _printed_values(miss.printed))
    return _is_right_but_for_form(miss.case, miss.got)


def _is_right_but_for_form(case: Case, got: Any) -> bool:
    return _problem(case, got) is None if callable(case.expected) else alike(got, case.expected)


def _printed_values(printed: str) -> list[Any]:
    """What the last printed line may stand for: itself, its last word, or the value that it spells."""
    line = printed.strip().splitlines()[-1]
    try:
        return [line, ast.literal_eval(line)]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return [line, line.split()[-1]]


def _describe(name: str, case: Case) -> str:
    return case.says or f"{name}({', '.join(map(show, case.args))})"


def _holds(condition: Callable[[Miss], Any], miss: Miss) -> bool:
    try:
        return bool(condition(miss))
    except WRONG_FORM:
        return False
