"""The `check` that a lesson's notebook calls."""

import functools
import sys
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from importlib.resources import files
from typing import Any

from blackjack_course import mode
from blackjack_course.checks.diagnosis.hints import about_syntax
from blackjack_course.checks.diagnosis.judging import Plan, Trial
from blackjack_course.checks.diagnosis.verdict import Verdict, borrowed, undefined
from blackjack_course.checks.notebook import saved_notebook
from blackjack_course.checks.notebook.beforehand import Filled
from blackjack_course.checks.notebook.display import display
from blackjack_course.checks.notebook.progress import Progress
from blackjack_course.checks.notebook.saved_notebook import SavedNotebook
from blackjack_course.checks.notebook.stale import why_stale
from blackjack_course.checks.running.barring import Bar
from blackjack_course.checks.running.cases import Case, Exercise, Hint, Miss, itself
from blackjack_course.checks.running.own_code import own_code
from blackjack_course.errors import InputError

METADATA_KEY = "blackjack_check"
WARM_UP_KEY = "blackjack_warm_up"
HELP_STEPS = {"nudge": "A nudge.", "plan": "A plan.", "skeleton": "A skeleton: fill in each ___."}
CaseMaker = Callable[[], Sequence[Case]]
Namespace = Mapping[str, Any]


class CheckFailed(AssertionError):
    """Raised under nbgrader's Validate, which only notices errors."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class Checker:
    """A lesson's visible checks. `check("advise")` tries the notebook's `advise` and shows how it did.

    `package` is the lesson's folder of checks, which holds its help.toml.
    """

    def __init__(self, package: str | None = None) -> None:
        self.exercises: dict[str, Exercise] = {}
        self.warm_ups: dict[str, Exercise] = {}
        self._package = package
        self._cases: dict[str, CaseMaker] = {}
        self._checked: dict[str, Sequence[Case]] = {}
        self._help_given: Counter[str] = Counter()

    def exercise(
        self,
        name: str,
        *,
        hints: Sequence[Hint] = (),
        forbid: Sequence[str] = (),
        allow: Sequence[str] = (),
        seconds: float = Exercise.seconds,
        near: Callable[[Miss], Any] | None = None,
        never_lend: Sequence[str] = (),
    ) -> Callable[[CaseMaker], CaseMaker]:
        """Decorates the function that lists an exercise's visible cases."""
        return self._register(self.exercises, Exercise(name, hints, forbid, allow, seconds, near, never_lend))

    def warm_up(
        self, name: str, *, hints: Sequence[Hint] = (), seconds: float = Exercise.seconds
    ) -> Callable[[CaseMaker], CaseMaker]:
        """Like `exercise`, for practice that earns no points. It may use all of the course package."""
        everything = ("engine", "game", "given", "plots", "toolbox")
        return self._register(self.warm_ups, Exercise(name, hints, allow=everything, seconds=seconds))

    def warm_up_value(self, name: str, expected: Any, *, hints: Sequence[Hint] = ()) -> None:
        """A warm-up whose answer is a variable. `expected` is its value, or a judge."""
        self.warm_up(name, hints=hints)(lambda: [Case((), expected, probe=itself, says=name)])

    def _register(self, kind: dict[str, Exercise], exercise: Exercise) -> Callable[[CaseMaker], CaseMaker]:
        def register(cases: CaseMaker) -> CaseMaker:
            kind[exercise.name], self._cases[exercise.name] = exercise, cases
            return cases

        return register

    def visible_cases(self, name: str) -> Sequence[Case]:
        return self._cases.get(name, list)()

    @functools.cached_property
    def help(self) -> dict[str, dict[str, str]]:
        path = files(self._package) / "help.toml" if self._package else None
        return tomllib.loads(path.read_text("utf-8")) if path and path.is_file() else {}

    def __call__(self, name: str, *, cases: Sequence[Case] = ()) -> None:
        """Check the exercise called `name`, on its own cases and on any further `cases`."""
        if mode.grading():
            return
        verdict = self._show(getattr(name, "__name__", name), sys._getframe(1).f_globals, cases)
        if mode.validating() and verdict.status != "passed" and verdict.name not in self.warm_ups:
            raise CheckFailed(str(verdict))

    def hint(self, name: str) -> None:
        """Show the next piece of help for an exercise: a nudge, then a plan, then a skeleton."""
        if mode.unattended():
            return
        name = getattr(name, "__name__", name)
        if name not in self.help:
            self._require(name)
            raise InputError(f"There is no further help for {name}. Read what its check says.")
        self._help_given[name] += 1
        steps = [
            (title, self.help[name][step].strip("\n"), step == "skeleton")
            for step, title in HELP_STEPS.items()
            if step in self.help[name]
        ]
        shown = steps[: self._help_given[name]]
        footer = (
            "Run this cell again for more help." if shown != steps else "That is all the help for this one."
        )
        display("\n".join([*(f"{title}\n{text}" for title, text, _ in shown), footer]), "help", shown, footer)

    def progress(self) -> None:
        """Show each exercise's state, and the points so far."""
        if mode.unattended():
            return
        namespace = sys._getframe(1).f_globals
        nearby = saved_notebook.nearby(str(namespace.get("__session__", "")))
        saved = next((each for each in nearby if each.checks == self._package), None)
        notebook = (saved or SavedNotebook({}, {}, set(), self._package or "")).completed()

        def statuses(names: Sequence[str]) -> dict[str, str]:
            return {name: self.verdict(name, namespace, self._checked.get(name, ())).status for name in names}

        graded = [name for name in notebook.points if name in self.exercises or name in self._checked]
        progress = Progress(
            notebook,
            statuses(graded or list(self.exercises)),
            statuses(list(self.warm_ups)),
            saved is not None,
        )
        footer = (
            "The written answer is read from the saved notebook, so save first." if notebook.by_hand else ""
        )
        display(str(progress), "progress", progress, footer)

    def check_the_rest(self, names: Sequence[str], namespace: Namespace) -> None:
        """For `blackjack check`: shows the verdicts of those exercises whose checks did not run."""
        for name in names:
            if name in self.exercises and name not in self._checked:
                self._show(name, namespace, ())

    def verdict(self, name: str, namespace: Namespace, cases: Sequence[Case] = ()) -> Verdict:
        if not cases:
            self._require(name)
        uses = own_code(namespace.get(name)).names
        history = namespace.get("_ih", ())
        for each in (name, *(used for used, value in uses.items() if callable(value))):
            if reason := why_stale(each, namespace.get(each), history):
                cell = "its cell" if each == name else f"the cell of {each}"
                hint = about_syntax(reason)
                advice = hint or "fix that cell, and run it again."
                return Verdict(name, "crashed", f"{cell} did not run", reason, advice, general=not hint)
        verdict = self._own_verdict(name, namespace, cases)
        if verdict.status in ("wrong", "crashed"):
            used = [
                other for other in self.exercises if other != name and other in uses and other in namespace
            ]
            for other in used:
                is_earlier = name not in own_code(uses[other]).names
                if is_earlier and self._own_verdict(other, namespace, ()).status in ("wrong", "crashed"):
                    return _waiting(verdict, other)
        # Not for an instructor's own exercise: its lesson's cells may use the package, and look like the student's.
        if verdict.status == "passed" and name in self.exercises:
            filled = Filled(Bar.of(self.exercises[name]), namespace).names
            for each in (*uses, name):
                if each in filled:
                    return borrowed(name, filled[each], "" if each == name else each)
        return verdict

    def _own_verdict(self, name: str, namespace: Namespace, cases: Sequence[Case]) -> Verdict:
        if name not in namespace:
            return undefined(name)
        if namespace[name] is ...:
            return Verdict(name, "untried", "not written yet", "Put your answer in place of the three dots.")
        exercise = self.exercises.get(name) or self.warm_ups.get(name) or Exercise(name)
        return Trial(exercise, Plan([*self.visible_cases(name), *cases]), namespace[name]).verdict()

    def _require(self, name: str) -> None:
        if name not in self._cases and name not in self._checked:
            names = ", ".join([*self.exercises, *self.warm_ups])
            raise InputError(f"This lesson has no exercise {name!r}. It has: {names}.")

    def _show(self, name: str, namespace: Namespace, cases: Sequence[Case]) -> Verdict:
        verdict = self.verdict(name, namespace, cases)
        self._checked[name] = cases
        needs_help = verdict.status not in ("passed", "blocked") and name in self.help
        footer = f'Stuck? Run `check.hint("{name}")` in a new cell.' if needs_help else ""
        metadata = {WARM_UP_KEY if name in self.warm_ups else METADATA_KEY: asdict(verdict)}
        text = f"{verdict}\n  {footer.replace('`', '')}".rstrip()
        display(text, "verdict", verdict, footer, metadata=metadata)
        return verdict


def _waiting(verdict: Verdict, other: str) -> Verdict:
    detail = f"{verdict.name} uses {other}, which does not pass its own check yet."
    hint = f"fix {other} first. {verdict.name} itself may be right, and then it loses no points."
    return replace(
        verdict, status="blocked", headline=f"waits for {other}", detail=detail, hint=hint, general=False
    )
