"""The shape that every system has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from blackjack_grader.grading.status import StudentStatus, has_work
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.student import Student
from blackjack_grader.roster.roster import Roster

Grades = Mapping[Lesson, Sequence[StudentStatus]]
# The grades that went into it, its rows, and warnings.
Table = tuple[Grades, list[list[str]], list[str]]


@dataclass(frozen=True)
class Export:
    roster: Roster
    out: Path
    named: Sequence[Lesson] = ()
    worksheet: Path | None = None
    hold_unmarked: bool = False

    @property
    def lessons(self) -> list[Lesson]:
        course = self.roster.course
        return list(dict.fromkeys(self.named)) or [one for one in course.lessons if has_work(course, one)]

    def score(self, status: StudentStatus) -> float | None:
        return None if self.hold_unmarked and status.status == "unmarked" else status.score


class System(Protocol):
    name: str = ""
    # A person might name files in the same way.
    ambiguous_names: bool = False
    # Students are numbered anew in each assignment, and its worksheet says who they are and who was late.
    has_participants: bool = False

    def read_name(self, name: str, is_file: bool) -> tuple[Origin, str] | None:
        """Whose a file or folder is, and the student's own name for it, if this system named it."""
        return None

    def describe(self, origin: Origin, everybody: Sequence[Origin]) -> Student: ...

    def id_column(self, headings: Sequence[str]) -> int | None:
        """Where a class list has this system's own user id. The headings are run together in small letters."""
        return None

    def table(self, export: Export) -> Table: ...

    def feedback_name(self, origin: Origin, page: str) -> str | None:
        """The name by which the system hands a page back to its student."""
        return None
