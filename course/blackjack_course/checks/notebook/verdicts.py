"""The verdict on an answer in a running notebook, where it depends on other cells."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from blackjack_course.checks.diagnosis.hints import about_syntax
from blackjack_course.checks.diagnosis.verdict import Verdict, borrowed
from blackjack_course.checks.notebook.borrowed_names import BorrowedNames
from blackjack_course.checks.notebook.cell_runs import Namespace, first_stale
from blackjack_course.checks.running.cases import Exercise
from blackjack_course.checks.running.forbidden_calls import ForbiddenCalls
from blackjack_course.checks.running.own_code import own_code


def verdict_in_notebook(
    name: str, namespace: Namespace, exercises: Mapping[str, Exercise], judge: Callable[[str], Verdict]
) -> Verdict:
    """`judge` tries the answer of that name on its own cases, and looks at nothing else."""
    if stale := first_stale(name, namespace.get(name), namespace):
        cell = "its cell" if stale.name == name else f"the cell of {stale.name}"
        hint = about_syntax(stale.reason)
        return Verdict(name, "crashed", f"{cell} {stale.fate}", stale.reason, hint or stale.advice, not hint)
    uses = own_code(namespace.get(name)).names
    verdict = judge(name)
    if verdict.status in ("wrong", "crashed"):
        for other in (other for other in exercises if other != name and other in uses):
            is_earlier = name not in own_code(uses[other]).names
            if is_earlier and judge(other).status in ("wrong", "crashed"):
                return _waiting(verdict, other)
    # Not for an instructor's own exercise: its lesson's cells may use the package, and look like the student's.
    if verdict.status == "passed" and name in exercises:
        sources = BorrowedNames(ForbiddenCalls.of(exercises[name]), namespace).names
        for each in (*uses, name):
            if each in sources:
                return borrowed(name, sources[each], "" if each == name else each)
    return verdict


def _waiting(verdict: Verdict, other: str) -> Verdict:
    detail = f"{verdict.name} uses {other}, which does not pass its own check yet."
    hint = f"fix {other} first. {verdict.name} itself may be right, and then it loses no points."
    return replace(
        verdict, status="blocked", headline=f"waits for {other}", detail=detail, hint=hint, general=False
    )
