"""One lesson's marks, in plain SQL on nbgrader's tables: its objects cost more time than grading does."""

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from nbgrader import api, utils
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import Column, MetaData, String, Table, bindparam, delete, insert, select, update
from traitlets.config import Config

from blackjack_grader.gradebook.cells import register_cells
from blackjack_grader.gradebook.ticks import TICKS, WITH_TICKS, follow_rubric, ticked_items
from blackjack_grader.model.course import Course
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result
from blackjack_grader.model.rubric import Items, ticked

STUDENTS, SUBMISSIONS, NOTEBOOKS, GRADES, COMMENTS = (
    model.__table__
    for model in (api.Student, api.SubmittedAssignment, api.SubmittedNotebook, api.Grade, api.Comment)
)
# Which work the marks are for. A record cannot say, since the gradebook may be an older backup.
GRADED_WORK = Table(
    "blackjack_work",
    MetaData(),
    Column("notebook_id", String(32), primary_key=True),
    Column("digest", String(64)),
)
NO_RESPONSE = "No response."

# These are run for each student, and building a statement takes longer than running it.
_INSERT = {
    table: insert(table) for table in (STUDENTS, SUBMISSIONS, NOTEBOOKS, GRADES, COMMENTS, GRADED_WORK)
}
_UPDATE_ROW = {table: update(table).where(table.c.id == bindparam("row")) for table in (GRADES, COMMENTS)}
_STUDENT = select(STUDENTS.c.id).filter_by(id=bindparam("student"))
_FORGET_WORK = delete(GRADED_WORK).filter_by(notebook_id=bindparam("notebook"))
_SUBMISSION = select(
    NOTEBOOKS.c.id.label("notebook"),
    SUBMISSIONS.c.timestamp,
    SUBMISSIONS.c.extension,
    NOTEBOOKS.c.late_submission_penalty,
    select(GRADED_WORK.c.digest).filter_by(notebook_id=NOTEBOOKS.c.id).scalar_subquery().label("digest"),
).where(
    SUBMISSIONS.c.assignment_id == bindparam("assignment"),
    SUBMISSIONS.c.student_id == bindparam("student"),
    NOTEBOOKS.c.assignment_id == SUBMISSIONS.c.id,
    NOTEBOOKS.c.notebook_id == bindparam("notebook"),
)


@cache
def _cell_rows(table: Any, joined: Any) -> Any:
    # Naming the cells lets the query use the table's one index.
    return select(table if joined is None else joined).where(
        table.c.cell_id.in_(bindparam("cells", expanding=True)), table.c.notebook_id == bindparam("notebook")
    )


@dataclass(frozen=True)
class Mark:
    """`flagged` is Formgrader's "needs manual grade". `items` are the rubric's, if it was marked by one."""

    max_score: float
    auto: float | None
    manual: float | None
    extra: float
    flagged: bool
    items: Items = ()

    @property
    def score(self) -> float | None:
        """None until somebody has marked it."""
        base = self.auto if self.manual is None else self.manual
        return None if base is None else base + self.extra

    @property
    def is_for_earlier_work(self) -> bool:
        """A flag on a cell that has a score asks for another look at what a person gave it."""
        return self.flagged and self.score is not None and (self.manual is not None or bool(self.extra))


@dataclass(frozen=True)
class Marks:
    """A submission as the gradebook has it. `cells` and `comments` go by grade id.

    `digest` is of the work that they are for. It is empty in an older gradebook.
    """

    cells: Mapping[str, Mark]
    comments: Mapping[str, str]
    seconds_late: float
    late_penalty: float
    handed_in: datetime | None = None
    digest: str = ""

    @property
    def earned(self) -> float:
        return sum(mark.score or 0.0 for mark in self.cells.values())

    @property
    def total(self) -> float:
        return round(max(0.0, self.earned - self.late_penalty), 2)

    @property
    def max_score(self) -> float:
        return sum(mark.max_score for mark in self.cells.values())

    @property
    def unmarked(self) -> list[str]:
        return [name for name, mark in self.cells.items() if mark.score is None]

    @property
    def by_hand(self) -> bool:
        """Has a person given it any mark, extra credit or comment?"""
        return bool(self.comments) or any(
            mark.manual is not None or mark.extra for mark in self.cells.values()
        )

    def are_for(self, result: Result) -> bool:
        """Were they given to the work that was graded then?"""
        return self.digest in ("", result.submission_digest)

    def agree_with(self, result: Result, lesson: Lesson) -> bool:
        """Are these the scores of that grading? Not in a gradebook that was restored from a backup, say."""
        scores = {name: part.score for name, part in result.exercises.items()}
        return self.are_for(result) and scores == {
            test.exercise: self.cells[test.name].auto for test in lesson.tests
        }


class LessonMarks:
    """Nothing is saved until `commit`."""

    def __init__(self, book: api.Gradebook, lesson: Lesson, config: Config) -> None:
        register_cells(book, lesson.name, lesson.notebook, lesson.master)
        notebook = book.find_notebook(lesson.notebook, lesson.name)
        self._db, self._lesson = book.db, lesson
        self._assignment_id, self._notebook_id = notebook.assignment_id, notebook.id
        self._due = notebook.assignment.duedate
        self._graded = {
            cell.id: (cell.name, cell.max_score) for cell in (*notebook.grade_cells, *notebook.task_cells)
        }
        self._commented = {cell.id: cell.name for cell in (*notebook.solution_cells, *notebook.task_cells)}
        self.groups = Groups.load(Course(config))
        step = AssignLatePenalties(config=config)
        self._late_plugin = step.plugin_class(parent=step)
        for table in (TICKS, GRADED_WORK):
            table.create(self._db.connection(), checkfirst=True)
        self._follow_rubrics()

    def commit(self) -> None:
        self._db.commit()

    def roll_back(self) -> None:
        self._db.rollback()

    def students(self) -> list[str]:
        return sorted(self._db.execute(select(STUDENTS.c.id)).scalars())

    def enrol(self, student: str) -> None:
        if not self._db.execute(_STUDENT, {"student": student}).first():
            self._db.execute(_INSERT[STUDENTS], {"id": student})

    def read(self, student: str) -> Marks | None:
        if not (found := self._find(student)):
            return None
        cells = {}
        for row in self._rows(GRADES, self._graded, found.notebook, WITH_TICKS):
            name, most = self._graded[row.cell_id]
            items = ticked_items(row.manual_score, most, row.ticked)
            cells[name] = Mark(
                most, row.auto_score, row.manual_score, row.extra_credit or 0.0, row.needs_manual_grade, items
            )
        if self._lesson.tests and all(mark.score is None for mark in cells.values()):
            # An extension, or a failed run of nbgrader, leaves a submission that was never graded.
            return None
        rows = self._rows(COMMENTS, self._commented, found.notebook)
        comments = {self._commented[row.cell_id]: row.manual_comment for row in rows if row.manual_comment}
        late = 0.0
        if self._due and found.timestamp:
            late = max(0.0, (found.timestamp - self._due - self._extension(student)).total_seconds())
        penalty = found.late_submission_penalty or 0.0
        return Marks(cells, comments, late, penalty, found.timestamp, found.digest or "")

    def write(self, result: Result, answered: Collection[str], *, resubmitted: bool) -> None:
        """Store the autograded scores. Manual marks and extra credit stay, and are flagged after a resubmission.

        `resubmitted` counts only where the gradebook does not know which work it has marks for.
        """
        found = self._submission_of(result.student)
        notebook = found.notebook
        if found.digest is not None:
            resubmitted = found.digest != result.submission_digest if found.digest else resubmitted
            self._db.execute(_FORGET_WORK, {"notebook": notebook})
        self._db.execute(_INSERT[GRADED_WORK], {"notebook_id": notebook, "digest": result.submission_digest})
        scores = {test.name: result.exercises[test.exercise].score for test in self._lesson.tests}
        for slot in self._lesson.slots:
            if slot.role == "manual" and slot.name not in answered and not utils.is_task(slot.cell):
                scores[slot.name] = 0.0
        grades = []
        for row in self._rows(GRADES, self._graded, notebook):
            score = scores.get(self._graded[row.cell_id][0])
            if row.manual_score is None and (score is None or not row.extra_credit):
                pending = score is None
            else:
                pending = resubmitted or row.needs_manual_grade
            grades.append({"row": row.id, "auto_score": score, "needs_manual_grade": pending})
        comments = [
            {"row": row.id, "auto_comment": None if self._commented[row.cell_id] in answered else NO_RESPONSE}
            for row in self._rows(COMMENTS, self._commented, notebook)
        ]
        for table, values in ((GRADES, grades), (COMMENTS, comments)):
            if values:
                self._db.execute(_UPDATE_ROW[table], values)

    def set_timestamp(self, student: str, timestamp: datetime | None) -> None:
        chosen = update(SUBMISSIONS).filter_by(assignment_id=self._assignment_id, student_id=student)
        self._db.execute(chosen.values(timestamp=timestamp))

    def set_extension(self, student: str, extension: timedelta | None) -> None:
        """nbgrader keeps it on the submission, so an empty one is made for work that is still to come."""
        if extension:
            self._submission_of(student)
        chosen = update(SUBMISSIONS).filter_by(assignment_id=self._assignment_id, student_id=student)
        self._db.execute(chosen.values(extension=extension))

    def hand_over(self, old: str, new: str) -> None:
        """The two swap submissions, if `old` has marks. Each keeps their own extension."""
        if not self.read(old):
            return
        self._submission_of(new)
        given, own = self._find(old).extension, self._find(new).extension
        # By way of nobody, since a student has one submission at most.
        for before, after in ((new, ""), (old, new), ("", old)):
            chosen = update(SUBMISSIONS).filter_by(assignment_id=self._assignment_id, student_id=before)
            self._db.execute(chosen.values(student_id=after))
        self.set_extension(old, given)
        self.set_extension(new, own)

    def settle(self, student: str) -> Marks | None:
        """The marks, with the late penalty brought up to date by nbgrader's configured plugin."""
        if not (marks := self.read(student)):
            return None
        penalty = self.penalty(student, marks.earned, marks.seconds_late) if marks.seconds_late else 0.0
        if penalty != marks.late_penalty:
            chosen = update(NOTEBOOKS).filter_by(id=self._find(student).notebook)
            self._db.execute(chosen.values(late_submission_penalty=penalty or None))
        return replace(marks, late_penalty=penalty)

    def penalty(self, student: str, points: float, seconds_late: float) -> float:
        asked = self._late_plugin.late_submission_penalty(student, points, seconds_late)
        return float(min(max(asked or 0.0, 0.0), points))

    def deadline(self, student: str) -> datetime | None:
        return self._due and self._due + self._extension(student)

    def timestamps(self) -> dict[str, datetime | None]:
        """For each student who has a submission in the gradebook."""
        return {row.student_id: row.timestamp for row in self._submissions()}

    def extensions(self) -> dict[str, float]:
        """In seconds."""
        return {row.student_id: row.extension.total_seconds() for row in self._submissions() if row.extension}

    def _submissions(self) -> Any:
        return self._db.execute(select(SUBMISSIONS).filter_by(assignment_id=self._assignment_id))

    def _follow_rubrics(self) -> None:
        rubrics = self._lesson.rubrics
        moved = {
            name: follow_rubric(self._db, cell_id, most, rubrics[name])
            for cell_id, (name, most) in self._graded.items()
            if name in rubrics
        }
        self.commit()
        for name in filter(moved.get, moved):
            count = f"{moved[name]} mark{'s' * (moved[name] != 1)}"
            print(f"The rubric of {name} has changed, which moved {count}.", file=sys.stderr)

    def _extension(self, student: str) -> timedelta:
        """A group has the longest of its members'."""
        query = select(SUBMISSIONS.c.extension).where(
            SUBMISSIONS.c.assignment_id == self._assignment_id,
            SUBMISSIONS.c.student_id.in_(self.groups.members(self._lesson.name, student)),
        )
        return max(filter(None, self._db.execute(query).scalars()), default=timedelta())

    def _find(self, student: str) -> Any:
        place = {"assignment": self._assignment_id, "notebook": self._notebook_id, "student": student}
        return self._db.execute(_SUBMISSION, place).first()

    def _rows(self, table: Any, cells: Mapping[str, Any], notebook: str, joined: Any = None) -> Any:
        return self._db.execute(_cell_rows(table, joined), {"cells": list(cells), "notebook": notebook}).all()

    def _submission_of(self, student: str) -> Any:
        """It is made if it is missing."""
        if found := self._find(student):
            return found
        self.enrol(student)
        submission, notebook = api.new_uuid(), api.new_uuid()
        rows = {
            SUBMISSIONS: [{"id": submission, "assignment_id": self._assignment_id, "student_id": student}],
            NOTEBOOKS: [{"id": notebook, "assignment_id": submission, "notebook_id": self._notebook_id}],
            GRADES: [{"cell_id": cell, "notebook_id": notebook} for cell in self._graded],
            COMMENTS: [{"cell_id": cell, "notebook_id": notebook} for cell in self._commented],
        }
        for table in filter(rows.get, rows):
            self._db.execute(_INSERT[table], rows[table])
        return self._find(student)


def rubric_cautions(lesson: Lesson, marks: Marks) -> list[str]:
    """For each ticked mark that could not follow an edit of its rubric."""
    cautions = []
    for name, rubric in lesson.rubrics.items():
        items = marks.cells[name].items
        if items and (rubric.items or rubric.fault) and ticked(items, ()) != rubric.items:
            cautions.append(
                f"{name} was marked by an earlier rubric: see blackjack-teach mark {lesson.name}."
            )
    return cautions
