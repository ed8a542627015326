"""The `check` that a lesson's notebook calls. It holds the exercises, and hands each job to `checks.notebook`."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from blackjack_course import mode
from blackjack_course.checks.diagnosis.answers import LocalAnswer
from blackjack_course.checks.diagnosis.diagnosing import Diagnosis
from blackjack_course.checks.diagnosis.judging import Plan, Trial
from blackjack_course.checks.diagnosis.verdict import Verdict, undefined
from blackjack_course.checks.notebook import saved_notebook
from blackjack_course.checks.notebook.cell_runs import Namespace, start_recording
from blackjack_course.checks.notebook.display import display
from blackjack_course.checks.notebook.help import load_help, name_meant, show_help, show_usage
from blackjack_course.checks.notebook.progress import Progress, show_progress
from blackjack_course.checks.notebook.unfinished import continue_after_errors
from blackjack_course.checks.notebook.verdicts import verdict_in_notebook
from blackjack_course.checks.running.cases import Case, Exercise, Hint, Miss, itself
from blackjack_course.errors import InputError

METADATA_KEY = "blackjack_check"
WARM_UP_KEY = "blackjack_warm_up"
CaseMaker = Callable[[], Sequence[Case]]


class CheckFailed(AssertionError):
    """Raised under nbgrader's Validate, which only notices errors."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def trial_in(namespace: Namespace, exercise: Exercise, cases: Sequence[Case]) -> Trial:
    notebook = namespace if isinstance(namespace, dict) else None
    return Trial(exercise, Plan(cases), LocalAnswer(namespace[exercise.name], notebook))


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
        self._last_failed = ""
        _watch_the_notebook()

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
        repair: bool = True,
    ) -> Callable[[CaseMaker], CaseMaker]:
        """Decorates the function that lists an exercise's visible cases.

        An answer may not call the package's function of the same name, the engine, the plots, or `game` beyond
        its cards and rules. `forbid` and `allow` change that list. `seconds` is the time limit, and `near` says
        which results are only in the wrong form. `never_lend` names earlier exercises whose model answer would
        do this one's work. `repair=False` turns the search for small edits off.
        """
        exercise = Exercise(name, hints, forbid, allow, seconds, near, never_lend, repair)
        return self._register(self.exercises, exercise)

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

    def exercise_named(self, name: str) -> Exercise:
        """An instructor's own exercise has no entry here, and gets the usual settings."""
        exercise = self.exercises.get(name) or self.warm_ups.get(name) or Exercise(name)
        return replace(exercise, siblings=[*self.exercises, *self._checked], package=self._package or "")

    def visible_cases(self, name: str) -> Sequence[Case]:
        return self._cases.get(name, list)()

    @cached_property
    def help(self) -> dict[str, dict[str, str]]:
        return load_help(self._package)

    def __call__(self, name: str, *, cases: Sequence[Case] = ()) -> None:
        """Check the exercise called `name`, on its own cases and on any further `cases`."""
        if mode.grading():
            return
        caller = sys._getframe(1)
        name = getattr(name, "__name__", name) if cases else name_meant(name, self._names(), caller)
        verdict = self._show(name, caller.f_globals, cases)
        if mode.validating() and verdict.status != "passed" and verdict.name not in self.warm_ups:
            raise CheckFailed(str(verdict))

    def hint(self, name: object = "") -> None:
        """Show the next piece of help for an exercise: a nudge, then a plan, then a skeleton.

        Without a name, it is for the check that failed last.
        """
        if mode.unattended():
            return
        name = name_meant(name, self._names(), sys._getframe(1)) or self._last_failed
        if name in self.help:
            self._help_given[name] += 1
            show_help(name, self.help[name], self._help_given[name])
        elif name in self._names():
            show_usage(f"There is no further help for {name}. Read what its check says.")
        else:
            example = f'`check.hint("{next(iter(self._names()), "name")}")`'
            show_usage(
                f"Name an exercise, in quotes, as in {example}. This lesson has: {', '.join(self._names())}."
            )

    def progress(self) -> None:
        """Show each exercise's state, and the points so far."""
        if mode.unattended():
            return
        namespace = sys._getframe(1).f_globals
        notebook, is_saved = saved_notebook.running(
            str(namespace.get("__session__", "")), self._package or ""
        )

        graded = [name for name in notebook.points if name in self.exercises or name in self._checked]
        verdicts = {name: self._verdict_again(name, namespace) for name in graded or self.exercises}
        statuses = {name: verdict.status for name, verdict in verdicts.items()}
        warm_ups = {name: self._verdict_again(name, namespace).status for name in self.warm_ups}
        show_progress(Progress(notebook, statuses, warm_ups, verdicts, is_saved))

    def check_the_rest(self, names: Sequence[str], namespace: Namespace) -> None:
        """For `blackjack check`: shows the verdicts of those exercises whose checks did not run."""
        for name in names:
            if name in self.exercises and name not in self._checked:
                self._show(name, namespace, ())

    def verdict(
        self, name: str, namespace: Namespace, cases: Sequence[Case] = (), *, diagnose: bool = True
    ) -> Verdict:
        """Unless we `diagnose`, the verdict may lack its hint. Its status is the same, and it comes sooner."""
        if not cases:
            self._require(name)
        trials: dict[str, Trial] = {}

        def judge(each: str) -> Verdict:
            tried = self._try(each, namespace, cases if each == name else ())
            return trials.setdefault(each, tried).verdict() if isinstance(tried, Trial) else tried

        verdict = verdict_in_notebook(name, namespace, self.exercises, judge)
        is_its_own = name in trials and verdict == trials[name].verdict()
        if diagnose and is_its_own and verdict.status in ("wrong", "crashed"):
            return Diagnosis(trials[name]).verdict()
        return verdict

    def _try(self, name: str, namespace: Namespace, cases: Sequence[Case]) -> Trial | Verdict:
        """A verdict if there is nothing to try."""
        if name not in namespace:
            return undefined(name)
        if namespace[name] is ...:
            return Verdict(name, "untried", "not written yet", "Put your answer in place of the three dots.")
        return trial_in(namespace, self.exercise_named(name), [*self.visible_cases(name), *cases])

    def _verdict_again(self, name: str, namespace: Namespace) -> Verdict:
        return self.verdict(name, namespace, self._checked.get(name, ()), diagnose=False)

    def _names(self) -> list[str]:
        return list(dict.fromkeys([*self.exercises, *self.warm_ups, *self._checked]))

    def _require(self, name: str) -> None:
        if name not in self._names():
            raise InputError(f"This lesson has no exercise {name!r}. It has: {', '.join(self._names())}.")

    def _show(self, name: str, namespace: Namespace, cases: Sequence[Case]) -> Verdict:
        verdict = self.verdict(name, namespace, cases)
        self._checked[name] = cases
        if verdict.status != "passed":
            self._last_failed = name
        needs_help = verdict.status not in ("passed", "blocked") and name in self.help
        footer = f'Stuck? Run `check.hint("{name}")` in a new cell.' if needs_help else ""
        metadata = {
            WARM_UP_KEY if name in self.warm_ups else METADATA_KEY: asdict(replace(verdict, trace=()))
        }
        text = f"{verdict}\n  {footer.replace('`', '')}".rstrip()
        display(text, "verdict", verdict, footer, metadata=metadata)
        return verdict


def _watch_the_notebook() -> None:
    """Graders and Validate must see every error, so only a student's own run goes on after one."""
    # If nothing has imported IPython, this is no notebook.
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and not mode.grading():
        start_recording(shell)
        if not mode.validating():
            continue_after_errors(shell, _verdicts_on)


def _verdicts_on(names: Collection[str], namespace: Namespace) -> list[Verdict]:
    checkers = dict.fromkeys(value for value in namespace.values() if isinstance(value, Checker))
    return [
        check._verdict_again(name, namespace)
        for check in checkers
        for name in check._names()
        if name in names
    ]
