"""What a student is told about an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from blackjack_course.checks.diagnosis.hints import about_syntax
from blackjack_course.checks.diagnosis.traces import Step

Status = Literal["passed", "wrong", "crashed", "untried", "blocked"]
MARKS = {"passed": "✓", "wrong": "✗", "crashed": "⚠", "untried": "○", "blocked": "↑"}
BORROWED = "this answer is borrowed from the course"


@dataclass(frozen=True)
class Verdict:
    """The goal, what happened and the hint, kept apart.

    A `general` hint is advice, where we have no evidence of a mistake. `case` is the call that `detail` is about,
    and `trace` what the code did in it. `line` is that of the hint, in its cell, or 0. `mistake` heads the hint in
    a class report, if the hint itself differs from student to student.
    """

    name: str
    status: Status
    headline: str
    detail: str = ""
    hint: str = ""
    general: bool = False
    case: str = ""
    line: int = 0
    mistake: str = ""
    trace: Sequence[Step] = ()

    @property
    def hint_label(self) -> str:
        return "Things to check:" if self.general else "Hint:"

    @property
    def explanation(self) -> list[str]:
        return [*self.detail.splitlines(), *([f"{self.hint_label} {self.hint}"] if self.hint else [])]

    def __str__(self) -> str:
        return "\n  ".join([f"{MARKS[self.status]} {self.name}: {self.headline}", *self.explanation])


def undefined(name: str, reason: str = "") -> Verdict:
    if reason:
        return Verdict(name, "crashed", "its cell does not run", reason, about_syntax(reason))
    detail = (
        f"Python knows nothing called {name}. Run its cell, see that there is no error, and keep that name."
    )
    return Verdict(name, "untried", "not defined yet", detail)


def borrowed(name: str, function: str, variable: str = "") -> Verdict:
    """`variable` is the name in the notebook that holds what `function` gave."""
    how = f"uses {variable}, which one of your cells made with" if variable else "relies on"
    work = "and that" if variable else "which"
    detail = f"It {how} blackjack_course.{function[:100]}, {work} does this exercise's work for it."
    hint = "the points are for writing this yourself, so the course's own version earns none."
    return Verdict(name, "wrong", BORROWED, detail, hint)
