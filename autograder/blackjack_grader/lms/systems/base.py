"""The shape that every system has. A system overrides what it has, and leaves the rest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import points, verbatim_csv
from blackjack_course.files.tables import Table
from blackjack_grader.grading.status import StudentStatus, has_work
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.lms.assignments import Assignment, MarkedExam
from blackjack_grader.lms.people import StudentRows
from blackjack_grader.lms.sheet import Column, Row, Sheet, key
from blackjack_grader.model.student import Student
from blackjack_grader.roster.roster import Roster

Grades = Mapping[Assignment, Sequence[StudentStatus]]


@dataclass(frozen=True)
class Item:
    """A file or folder of a download. A zip is a file, but has no `content`, since it has been opened."""

    name: str
    is_file: bool
    content: Path | None = None


@dataclass(frozen=True)
class Claim:
    """What a system makes of a name that it wrote.

    `people` handed it in, and `own_name` is what they called it. A receipt is the system's own file. With a
    `doubt` in place of an `origin`, the file is listed and not placed.
    """

    origin: Origin | None = None
    people: tuple[Student, ...] = ()
    own_name: str = ""
    is_receipt: bool = False
    doubt: str = ""


@dataclass(frozen=True)
class ExportRequest:
    roster: Roster
    out: Path
    named: Sequence[Assignment] = ()
    worksheet: Path | None = None
    hold_unmarked: bool = True
    column: str = ""
    out_of: float | None = None
    exams: Sequence[MarkedExam] = ()

    @property
    def lessons(self) -> list[Assignment]:
        course = self.roster.course
        with_work = (one for one in course.lessons if has_work(course, one))
        return list(dict.fromkeys(self.named)) or [*with_work, *self.exams]

    def score(self, status: StudentStatus) -> float | None:
        return None if self.hold_unmarked and status.status == "unmarked" else status.score


class System:
    name = ""
    # What its file of grades is called, and how an instructor gets it.
    sheet_name, sheet_advice = "", ""
    # Students are numbered anew in each assignment, and only its own worksheet takes grades.
    has_participants = False
    # A group's work bears the number of whichever member handed it in, so only the name says whose it is.
    groups_by_name = False
    # Its download has the whole class, and names every member of each group.
    lists_members = False
    # It ignores a grade above the column's maximum.
    refuses_extra_credit = False
    # What a cell says of an excused student, or else what the instructor must do by hand.
    excused, excuse_advice = "", ""
    endings: tuple[str, ...] = (".csv", ".txt", "")

    def read_folder(self, items: Sequence[Item], known: Collection[Student]) -> dict[str, Claim]:
        """Of the names in one folder of a download, those that this system wrote."""
        return {}

    def read_sheet(self, table: Table) -> Sheet | None:
        """None if this system did not write the table."""
        return None

    def rows_of(self, sheet: Sheet, origin: Origin) -> list[Row]:
        """The rows that the download's own name for a piece of work points to."""
        return sheet.groups.get(key(origin.group or origin.name), [])

    def new_sheet(self, students: Sequence[Student], maxima: Mapping[str, float]) -> Sheet:
        """One with an empty column for each title, for when the instructor gives none."""
        raise InputError(
            f"{self.name} reads grades only from its own {self.sheet_name}. {self.sheet_advice} "
            "Name it with --worksheet FILE."
        )

    def columns_to_keep(self, sheet: Sheet) -> list[int]:
        """Those that its importer needs beside the grades: here, all up to the last that says who a student is."""
        grades = {column.at for column in sheet.columns}
        return [at for at in range(max(sheet.identifying) + 1) if at not in grades]

    def write_grade(self, grade: float) -> str:
        return points(grade)

    def encode(self, rows: Sequence[Sequence[str]], ending: str) -> bytes:
        return verbatim_csv(rows).encode(errors="replace")

    def advice(self, grades: Grades, *, is_new: bool) -> list[str]:
        """What to know before the upload. `is_new` if the sheet is ours and not the system's."""
        return []

    def feedback_name(self, origin: Origin, page: str) -> str | None:
        """The name by which the system hands a page back to its student."""
        return None

    def sheet_of(self, table: Table, people: StudentRows, columns: Sequence[Column]) -> Sheet:
        """For `read_sheet`: every row may go back but a title above the headings, and empty ones."""
        kept = [at for at in range(max(people.top, 0), len(table.rows)) if any(table.rows[at])]
        return Sheet(
            self.name, table.verbatim, kept, people.rows, columns, people.read, people.skipped, people.columns
        )

    def sheet_from(
        self, top: list[list[str]], body: Mapping[Student, list[str]], columns: Sequence[Column]
    ) -> Sheet:
        """For `new_sheet`: `top` are the rows above the students'."""
        cells = [*top, *body.values()]
        rows = [Row(at, student) for at, student in enumerate(body, start=len(top))]
        return Sheet(self.name, cells, range(len(cells)), rows, columns, identifying=range(columns[0].at))


def username(student: Student) -> str:
    """A folder that nbgrader named is named for an account."""
    only_an_account = not (student.made_up or student.id in (student.number, student.canvas_id))
    return student.login or (student.id if only_an_account else "")
