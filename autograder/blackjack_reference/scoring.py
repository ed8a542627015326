"""The `grade` that a hidden test calls."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from blackjack_course.checks import Checker, Group
from blackjack_course.checks.diagnosis.answers import Answer
from blackjack_course.checks.diagnosis.diagnosing import Diagnosis
from blackjack_course.checks.diagnosis.judging import Plan, Trial
from blackjack_course.checks.diagnosis.score import Part, Score
from blackjack_course.checks.notebook import saved_notebook
from blackjack_course.checks.running.cases import Exercise
from blackjack_course.errors import InputError
from blackjack_reference.shares import parts_of, passed_shares, short_of_half

GroupMaker = Callable[[], Sequence[Group]]
VISIBLE = "the cases of the check in your notebook"
# What an answer loses if every hidden group passes and its visible check does not.
VISIBLE_SHARE = 0.1
# After a case has run out of time, later groups get a run of their own, until this many have run out too.
MOST_STOPS = 2


class Grader:
    """A lesson's hidden tests. They share the hints and limits of its visible checks."""

    def __init__(self, check: Checker) -> None:
        self._check = check
        self._groups: dict[str, GroupMaker] = {}
        self._plans: dict[str, Plan] = {}
        self._visible_plan = functools.cache(lambda name: Plan(check.visible_cases(name)))

    def hidden(self, name: str) -> Callable[[GroupMaker], GroupMaker]:
        """Decorates the function that lists an exercise's hidden cases. It is called once."""

        def register(groups: GroupMaker) -> GroupMaker:
            self._groups[name] = functools.cache(groups)
            return groups

        return register

    def __call__(
        self, name: str, answer: Any, *, add: Sequence[Group] = (), drop: Sequence[str] = (), **others: object
    ) -> Score:
        """The points that `answer` earns. `add` and `drop` change the exercise's groups from the notebook."""
        # A TypeError could be taken for the student's.
        if others:
            raise InputError(f"grade takes add= and drop=, but not {min(others)}=, so remove that.")
        return self.score(name, answer, _points_of(name, answer), add, drop)

    def score(
        self, name: str, answer: Any, points: float, add: Sequence[Group] = (), drop: Sequence[str] = ()
    ) -> Score:
        groups = self._chosen(name, add, drop)
        exercise = self._check.exercise_named(name)
        cases = list(dict.fromkeys(case for group in groups for case in group.cases))
        plan = self._plans.get(name)
        if plan is None or plan.cases != cases:
            plan = self._plans[name] = Plan(cases)
        trial = Trial(exercise, plan, answer)
        verdict, diagnosis = trial.verdict(), None
        trials = _trials(trial, groups, exercise, answer)
        if verdict.status != "passed":
            required = [case for group in groups if not group.penalty for case in group.cases]
            # The known mistakes were run on the exercise's own cases, which the instructor has changed.
            is_changed = (add or drop) and self._visible_plan(name).cases
            visible = Trial(exercise, self._visible_plan(name), answer) if is_changed else None
            may_earn = bool(short_of_half(points, passed_shares(groups, trials, points)))
            diagnosis = Diagnosis(trial, dict.fromkeys(required), visible, may_earn=may_earn)
            verdict = diagnosis.verdict()
        parts = parts_of(groups, trials, points, diagnosis)

        # An instructor who drops a group has ruled on what counts, and the visible cases may disagree.
        if verdict.status == "passed" and not drop and self._visible_plan(name).cases:
            visible = Trial(exercise, self._visible_plan(name), answer, earlier=trial)
            if visible.verdict().status != "passed":
                verdict = Diagnosis(visible).verdict()
                parts.append(Part(VISIBLE, -round(points * VISIBLE_SHARE, 2), 0, verdict))

        failed = [part.name for part in parts if part.verdict]
        if failed and verdict.status != "untried" and not trial.refusal:
            verdict = replace(verdict, headline="not yet right for " + "; ".join(failed))
        return Score(round(sum(part.score for part in parts), 2), points, verdict, parts)

    def _chosen(self, name: str, add: Sequence[Group], drop: Sequence[str]) -> list[Group]:
        own = self._groups.get(name, list)()
        names = [group.name for group in own]
        if unknown := set(drop).difference(names):
            raise InputError(f"{name} has no group {min(unknown)!r}. In drop=, choose from: {names}.")
        groups = [group for group in own if group.name not in drop] + list(add)
        if all(group.penalty for group in groups) or not all(group.cases for group in groups):
            raise InputError(f"{name} has no hidden cases, or a group without any.")
        return groups


def _points_of(name: str, answer: Any) -> float:
    """The test cell's points: from the grader, or else from the saved notebook that a plain kernel is running."""
    if isinstance(answer, Answer) and answer.points is not None:
        return answer.points
    for notebook in saved_notebook.nearby():
        if name in notebook.points:
            return notebook.points[name]
    raise InputError(f"No notebook in this folder has a test cell {name}_test. Save the notebook first.")


def _trials(first: Trial, groups: Sequence[Group], exercise: Exercise, answer: Any) -> list[Trial]:
    """For each group, the run that decides it."""
    trials, stops = [], 0
    for group in groups:
        trial = first
        if stops < MOST_STOPS and first.never_tried(group.cases):
            trial = Trial(exercise, Plan(group.cases), answer)
            stops += trial.was_stopped
        trials.append(trial)
    return trials
