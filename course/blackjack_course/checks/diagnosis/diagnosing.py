"""Finds out why an answer fails: by a known mistake, by a repair, or at least by the failing case's trace."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

from blackjack_course.checks.diagnosis import mistakes, repairs
from blackjack_course.checks.diagnosis.answers import LessonCode
from blackjack_course.checks.diagnosis.judging import Trial, judge
from blackjack_course.checks.diagnosis.programs import Program, Run
from blackjack_course.checks.diagnosis.search import (
    DEAREST_IN_WEAK_TESTS,
    MOST_STEPS,
    ProgramResult,
    Repair,
    SearchStopped,
    find_repair,
)
from blackjack_course.checks.diagnosis.verdict import Verdict
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.calls import Outcome
from blackjack_course.checks.running.cases import Case, Exercise
from blackjack_course.checks.running.comparing import same

LEAST_STRENGTH, MANY_ITEMS, DEAREST_FOR_A_LINE = 3, 20, 3.0

# What it costs to copy a call's arguments, and results of about that size.
LETTERS_PER_STEP = 10


class Diagnosis:
    """Of a trial that did not pass. A repair has to pass the `required` cases, which are all of them by default.

    A mistake is recognised by the results of `recognise_by`, if the trial's own cases are not those it was run on.
    If a repair `may_earn` points, the search is always a full one.
    """

    def __init__(
        self,
        trial: Trial,
        required: Collection[Case] | None = None,
        recognise_by: Trial | None = None,
        *,
        may_earn: bool = False,
    ) -> None:
        self._may_earn = may_earn
        self._trial, self._answer, self._recognise_by = trial, trial.answer, recognise_by or trial
        self._cases: dict[int, list[Case]] = {}
        for case in trial.plan.cases if required is None else required:
            self._cases.setdefault(trial.plan.call_of[case], []).append(case)
        self._is_off = mistakes.record(partial(_digest, trial)) or not trial.can_be_diagnosed

    @cached_property
    def mistake(self) -> mistakes.Mistake | None:
        folder = self._answer.lesson.folder if self._answer.lesson else Path()
        known = [] if self._is_off else mistakes.known(self._trial.exercise, folder)
        results = known and _digest(self._recognise_by)
        return next((each for each in known if results in each.results), None)

    @cached_property
    def repair(self) -> Repair | None:
        trial, lesson = self._trial, self._answer.lesson
        order = sorted(self._cases, key=lambda call: _effort(self._cases[call][0]))
        failing = [call for call in order if not trial.passed.issuperset(self._cases[call])]
        if self._is_off or not failing or not trial.exercise.repair:
            return None
        passing = [call for call in order if call not in failing]
        if trial.was_stopped:
            # Steps can end a loop of the student's lines, as its trace shows. They cannot end a wait or a crash.
            stuck = trial.shown_case()
            if not (stuck and trial.inspect(trial.plan.call_of[stuck]).trace):
                return None
            # The calls after the one that was stopped have not been tried.
            passing += [call for call in failing if call > trial.calls_done]
            failing = [call for call in failing if call <= trial.calls_done]
        inputs = [value for call in failing[:6] for value in _scalars(self._cases[call][0].args)]
        return find_repair(
            _without_examples(trial.inspect(None).program, lesson, trial.exercise),
            self._run,
            failing,
            passing,
            inputs=inputs,
            model=lesson.model if lesson else "",
            thorough=not self.mistake,
            is_endless=trial.was_stopped,
            may_be_long=any(_effort(cases[0]) > MANY_ITEMS for cases in self._cases.values()),
            dearest=self._dearest(),
        )

    def _dearest(self) -> float | None:
        if sum(map(_strength, chain(*self._cases.values()))) < LEAST_STRENGTH:
            return DEAREST_IN_WEAK_TESTS
        # Once the mistake is known, and no points depend on a repair, it would only add the line.
        return DEAREST_FOR_A_LINE if self.mistake and not self._may_earn else None

    @cached_property
    def is_a_slip(self) -> bool:
        """One small edit of the student's own work makes it wholly right."""
        lesson, program = self._answer.lesson, self._trial.inspect(None).program
        if not (lesson and self.repair) or (self.mistake and self.mistake.given):
            return False
        if not repairs.is_a_slip(self.repair, program, self._trial.exercise.name, lesson.model, lesson.given):
            return False
        # Points depend on it, so it must hold in a worker that has learnt nothing from the search.
        try:
            (tried,) = self._run([self.repair.text], sorted(self._cases), MOST_STEPS, afresh=True)
        except SearchStopped:
            return False
        return len(tried.passed) == len(self._cases)

    def verdict(self, cases: Collection[Case] | None = None, trial: Trial | None = None) -> Verdict:
        """On all the cases, or on these. `trial` is another run of the same answer, if it decided them."""
        trial = trial or self._trial
        verdict = trial.verdict(cases)
        if verdict.status == "untried" and self.repair:
            verdict = replace(
                verdict, status="crashed", headline="it is written, but cannot be used as it stands"
            )
        if self._is_off or verdict.status not in ("wrong", "crashed"):
            return verdict
        if shown := trial.shown_case(cases):
            verdict = replace(verdict, trace=trial.inspect(trial.plan.call_of[shown]).trace)
        if cases and not any(case in self._cases.get(self._trial.plan.call_of[case], ()) for case in cases):
            return verdict
        # A line that was seen to go wrong says more than results do.
        if self.mistake and not verdict.line:
            verdict = replace(verdict, hint=self.mistake.hint, general=False, mistake=self.mistake.hint)
        if not self.repair:
            return verdict
        # The author's advice on this very case is worth keeping beside the line.
        if shown and verdict.hint == getattr(shown.hint, "text", shown.hint):
            verdict = replace(verdict, general=False)
        return self._with_repair(verdict, self.repair)

    def _with_repair(self, verdict: Verdict, repair: Repair) -> Verdict:
        # Beside a known mistake, an unlikely edit is worth its line, and its words would only confuse.
        is_vague = bool(self.mistake) and (
            repair.is_borrowed or len(repair.edits) > 1 or repair.edits[0].cost >= 4.5
        )
        found = repairs.describe(repair, self._trial.inspect(None).program, briefly=is_vague)
        if (
            verdict.hint
            and verdict.line == found.line
            and repair.edits[-1].line - repair.edits[0].line in (0, 1, -1)
        ):
            return verdict
        # Any other hint is a guess at what the student misunderstood, and a slip of the fingers shows it wrong.
        is_sure = (
            verdict.mistake
            or "NameError" in verdict.detail
            or not any(edit.slip.typing for edit in repair.edits)
        )
        if verdict.hint and not verdict.general and not verdict.line and is_sure:
            hint = f"{verdict.hint} {found.hint[0].upper()}{found.hint[1:]}"
            return replace(verdict, hint=hint, line=found.line, mistake=verdict.mistake or verdict.hint)
        return replace(verdict, hint=found.hint, general=False, line=found.line, mistake=found.heading)

    def _run(
        self, texts: Sequence[str], tests: Sequence[int], limit: int, afresh: bool = False
    ) -> list[ProgramResult]:
        calls = [self._trial.plan.calls[test] for test in tests]
        runs = self._answer.try_programs(texts, calls, limit, self._trial.exercise, afresh=afresh)
        if runs is None:
            raise SearchStopped
        return list(map(partial(self._judged, tests), runs))

    def _judged(self, tests: Sequence[int], run: Run) -> ProgramResult:
        passed, failed, error, steps = list[int](), list[int](), "", run.steps
        for test, outcome in zip(tests, run.outcomes, strict=False):
            if outcome:
                is_right = all(_passes(case, outcome) for case in self._cases[test])
                (passed if is_right else failed).append(test)
                error = error or outcome.error.partition("\n")[0]
                steps += self._trial.plan.sizes[test] // LETTERS_PER_STEP
        return ProgramResult(passed, failed, steps, error, run.lines)


def _without_examples(program: Program, lesson: LessonCode | None, exercise: Exercise) -> Program:
    """An edit need not try a function that the lesson gives, and that neither this answer nor the model uses."""
    if not lesson:
        return program
    given, used = "\n".join(lesson.given), " ".join([program.text, lesson.model, *exercise.siblings])
    kept = [name for name in program.functions if name in used or f"def {name}(" not in given]
    return program._replace(functions=kept)


def _passes(case: Case, outcome: Outcome) -> bool:
    """An edit can give a result so odd that a judge crashes on it. The student's own answer did not."""
    try:
        if callable(case.expected) or outcome.error:
            return not judge(case, outcome)[1]
        return same(plain.decode(outcome.value), case.expected)
    except Exception:
        return False


def _digest(trial: Trial) -> str:
    """Many different mistakes give a constant, or never end."""
    is_telling = trial.misses and not trial.was_stopped and not trial.is_constant
    return mistakes.digest(trial.misses) if is_telling else ""


def _strength(case: Case) -> int:
    """How unlikely it is to be passed by accident."""
    is_easy = isinstance(case.expected, str | None) or (
        isinstance(case.expected, int) and abs(case.expected) < 100
    )
    return 1 if is_easy else LEAST_STRENGTH


def _scalars(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for item in list(value)[:8]:
            yield from _scalars(item)
    elif isinstance(value, str | int):
        yield value


@lru_cache(maxsize=4096)
def _effort(case: Case) -> float:
    return _magnitude(case.args)


def _magnitude(value: Any) -> float:
    """A guess at how long a call takes: a large number is often a number of trials."""
    if isinstance(value, list | tuple):
        return sum(map(_magnitude, value))
    return max(1, value // 10) if type(value) is int else getattr(value, "size", 1)
