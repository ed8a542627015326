"""The result of grading one submission, and the record of it that the course folder keeps."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from blackjack_grader.model import stored
from blackjack_grader.model.variants import Variant

FORMAT = 2
Status = Literal["graded", "unreadable", "missing", "error", "unsettled"]


@dataclass(frozen=True, slots=True)
class GroupResult:
    """One part of an exercise's score. A penalty has no `max_score`, and a negative `score` if it applies.

    `message` is the whole text, and is empty if nothing was lost. A `general` hint is advice, not a diagnosis.
    `mistake` is as in ExerciseResult. `trace` has each line that the failing case ran: its number, code and effect.
    """

    name: str
    score: float
    max_score: float
    message: str = ""
    detail: str = ""
    hint: str = ""
    general: bool = False
    mistake: str = ""
    trace: tuple[tuple[int, str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class ExerciseResult:
    """`outcome` is passed, wrong, crashed or untried. `message` is the whole text; the rest are its parts.

    `line` is the one that the hint is about. `mistake` heads a hint that differs from student to student.
    """

    score: float
    max_score: float
    message: str
    outcome: str
    headline: str = ""
    detail: str = ""
    hint: str = ""
    general: bool = False
    notes: tuple[str, ...] = ()
    groups: tuple[GroupResult, ...] = ()
    line: int | None = None
    mistake: str = ""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "ExerciseResult":
        groups = tuple(
            GroupResult(**group | {"trace": tuple(map(tuple, group.get("trace", ())))})
            for group in stored.get("groups", ())
        )
        return replace(cls(**stored), groups=groups, notes=tuple(stored.get("notes", ())))

    def summary(self) -> dict[str, Any]:
        keys = ("score", "max_score", "message")
        groups = [{key: getattr(group, key) for key in ("name", *keys)} for group in self.groups]
        return {key: getattr(self, key) for key in keys} | {"line": self.line, "groups": groups}


@dataclass(frozen=True)
class Result:
    """Scores count autograded points only. The two digests say what was graded, and against what."""

    student: str
    status: Status
    max_score: float
    exercises: dict[str, ExerciseResult] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    submission_digest: str = ""
    tests_digest: str = ""
    # In a lesson that differs by student, the one that the work names.
    variant: Variant | None = None

    @property
    def score(self) -> float | None:
        return (
            round(sum(part.score for part in self.exercises.values()), 2) if self.status == "graded" else None
        )

    def summary(self) -> dict[str, Any]:
        """What `grade --json` prints."""
        return {
            "student": self.student,
            "status": self.status,
            "score": self.score,
            "max_score": self.max_score,
            "exercises": {name: part.summary() for name, part in self.exercises.items()},
            "notes": list(self.notes),
        }


def save(folder: Path, result: Result) -> None:
    stored.save(folder / f"{result.student}.json", asdict(result), FORMAT)


def load(folder: Path, student: str) -> Result | None:
    """None if there is no usable record. Records can always be made again, by grading."""

    def build(exercises: dict[str, Any], notes: list[str], **rest: Any) -> Result:
        parts = {name: ExerciseResult.from_dict(part) for name, part in exercises.items()}
        # The file's name says whose it is: a record is renamed when two ids are joined.
        rest["student"] = student
        # Format 1 has the variant's code and word in two keys, NOUN_code and NOUN_term.
        flat = {key[-4:]: rest.pop(key) for key in list(rest) if key.endswith(("_code", "_term"))}
        named = rest.pop("variant", flat)
        variant = Variant(**named) if named and named["code"] else None
        return Result(**rest, exercises=parts, notes=tuple(notes), variant=variant)

    try:
        return stored.load(folder / f"{student}.json", build, FORMAT)
    except stored.Damaged:
        return None
