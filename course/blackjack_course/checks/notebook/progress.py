"""Where a student stands in a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass

from blackjack_course.checks.diagnosis.verdict import MARKS, Verdict, undefined
from blackjack_course.checks.notebook.display import display
from blackjack_course.checks.notebook.saved_notebook import SavedNotebook

STATES = {
    "passed": "passes",
    "wrong": "not right yet",
    "crashed": "stops with an error",
    "untried": "not written yet",
    "blocked": "waits for an earlier exercise",
}


def state_of(verdict: Verdict) -> str:
    """In a few words. An answer may be written and still be untried: after a restart, or if it needs another."""
    if verdict.status != "untried" or verdict.headline == STATES["untried"]:
        return STATES[verdict.status]
    if verdict == undefined(verdict.name):
        return "not defined yet, so run its cell"
    return verdict.detail[:1].lower() + verdict.detail[1:].removesuffix(".")


@dataclass(frozen=True)
class Progress:
    """`statuses` is for each exercise, and `verdicts` for those that have a check of ours.

    `is_saved` is false if the notebook's file could not be found.
    """

    notebook: SavedNotebook
    statuses: Mapping[str, str]
    warm_ups: Mapping[str, str]
    verdicts: Mapping[str, Verdict]
    is_saved: bool = True

    @property
    def points(self) -> float:
        return sum(
            points for name, points in self.notebook.points.items() if self.statuses.get(name) == "passed"
        )

    @property
    def max_points(self) -> float:
        return sum(self.notebook.points.values())

    @property
    def blank(self) -> list[str]:
        return [name for name in self.notebook.by_hand if name not in self.notebook.written]

    def rows(self) -> list[tuple[str, str, str]]:
        """A mark, a name and a state for each exercise."""
        rows = []
        for name in {**self.notebook.points, **self.statuses}:
            status, points = self.statuses.get(name, ""), self.notebook.points.get(name)
            verdict = self.verdicts.get(name)
            state = state_of(verdict) if verdict else STATES.get(status, "run its test cell to see")
            rows.append((MARKS.get(status, "?"), name, f"{state} ({points:g} points)" if points else state))
        for name, points in self.notebook.by_hand.items():
            mark, state = ("○", "still blank") if name in self.blank else ("✓", "written")
            if not self.is_saved:
                mark, state = "?", "save the notebook to see"
            rows.append((mark, "the written answer", f"{state} ({points:g} points)"))
        return rows

    def summary(self) -> list[str]:
        passing = sum(status == "passed" for status in self.statuses.values())
        lines = [f"{passing} of {len(self.statuses)} exercises pass."]
        if self.max_points:
            least = "at least " if self.points < self.max_points else ""
            proviso = ", if what passes here also passes the further cases of grading" if self.points else ""
            lines.append(f"Points: {least}{self.points:g} of {self.max_points:g} so far{proviso}.")
        if any(self.statuses.get(name) in ("wrong", "crashed") for name in self.notebook.points):
            lines.append("Grading also gives some points for an exercise that is partly right.")
        if by_hand := sum(self.notebook.by_hand.values()):
            lines.append(
                f"Your instructor will mark the written answer later, for up to {by_hand:g} more points."
            )
        if self.warm_ups:
            done = sum(status == "passed" for status in self.warm_ups.values())
            lines.append(f"Warm-ups, for no points: {done} of {len(self.warm_ups)} done.")
        return lines

    def __str__(self) -> str:
        return "\n".join([*(f"{mark} {name}: {state}" for mark, name, state in self.rows()), *self.summary()])


def show_progress(progress: Progress) -> None:
    footer = "The written answer is read from the saved notebook, so save first."
    display(str(progress), "progress", progress, footer if progress.notebook.by_hand else "")
