"""What gets a column of grades: a lesson, or an exam."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from blackjack_grader.grading import status
from blackjack_grader.grading.status import StudentStatus
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.roster.roster import Roster


@dataclass(frozen=True)
class MarkedExam:
    """`feedback` makes the page of a student who is graded."""

    name: str
    max_score: float
    statuses: Sequence[StudentStatus] = field(compare=False)
    feedback: Callable[[StudentStatus], str] = field(compare=False)
    warnings: Sequence[str] = field(compare=False)

    @property
    def title(self) -> str:
        return self.name


Assignment = Lesson | MarkedExam


def full_marks(assignment: Assignment) -> float:
    return status.full_marks(assignment) if isinstance(assignment, Lesson) else assignment.max_score


def statuses(roster: Roster, assignment: Assignment) -> Sequence[StudentStatus]:
    return status.statuses(roster, assignment) if isinstance(assignment, Lesson) else assignment.statuses
