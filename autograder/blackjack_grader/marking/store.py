"""Reads and writes the marks of written answers in nbgrader's gradebook, and never over a newer one."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from nbgrader import api
from sqlalchemy import Connection, NullPool, create_engine, delete, insert, select, update

from blackjack_course.errors import InputError
from blackjack_grader.gradebook.marks import COMMENTS, GRADES, NOTEBOOKS, SUBMISSIONS
from blackjack_grader.gradebook.opening import explain_database_errors
from blackjack_grader.gradebook.ticks import TICKS, WITH_TICKS, as_stored, ticked_items
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.rubric import Items

LONGEST_COMMENT = 10_000


@dataclass(frozen=True)
class ManualGrade:
    """What a person has given to an answer.

    `flagged` is Formgrader's flag, which is on the whole notebook. `resubmitted` means that the mark is for
    earlier work. A mark from a workbook has a `signature`.
    """

    mark: float | None = None
    items: Items = ()
    comment: str = ""
    flagged: bool = False
    resubmitted: bool = False
    signature: str = ""


@dataclass(frozen=True)
class Answer:
    """`id` is that of nbgrader's grade. It is random, and stays when a student's id changes.

    The grader has given 0 to an answer that `is_blank`.
    """

    id: str
    student: str
    given: ManualGrade
    is_blank: bool
    extra: float

    @property
    def is_unmarked(self) -> bool:
        return self.given.mark is None and not self.is_blank


class ConflictError(InputError):
    """The gradebook no longer has what the marker saw."""


def read_mark(text: str, points: float) -> float:
    text = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"\d+(?:[.,]\d*)?|[.,]\d+", text):
        raise InputError(f"the mark {text[:20]!r} is not a number from 0 to {points:g}")
    if (mark := float(text.replace(",", "."))) > points:
        raise InputError(f"the mark {text[:20]} is out of range: give 0 to {points:g}")
    return mark


def read_comment(text: str) -> str:
    if len(text) > LONGEST_COMMENT:
        raise InputError(f"the comment is too long: keep it under {LONGEST_COMMENT:,} characters")
    return text.replace("\r\n", "\n").strip()


class MarkStore:
    """One question's marks. It holds neither the course's lock nor a connection, so other commands can run."""

    def __init__(self, course: Course, book: api.Gradebook, lesson: Lesson, question: str) -> None:
        """The lesson's cells must be in `book` already."""
        notebook = book.find_notebook(lesson.notebook, lesson.name)
        graded, commented = (
            next(cell for cell in (*cells, *notebook.task_cells) if cell.name == question)
            for cells in (notebook.grade_cells, notebook.solution_cells)
        )
        self._course, self._points, self._comment_cell = course, graded.max_score, commented.id
        self._engine = create_engine(course.directory.db_url, poolclass=NullPool)
        self._cell, self._cells = graded.id, type(graded).__table__
        its_comment = (COMMENTS.c.notebook_id == NOTEBOOKS.c.id) & (COMMENTS.c.cell_id == commented.id)
        tables = (
            WITH_TICKS.join(NOTEBOOKS, NOTEBOOKS.c.id == GRADES.c.notebook_id)
            .join(SUBMISSIONS, SUBMISSIONS.c.id == NOTEBOOKS.c.assignment_id)
            .join(COMMENTS, its_comment)
        )
        columns = (
            *(GRADES.c.id, SUBMISSIONS.c.student_id, GRADES.c.auto_score, GRADES.c.extra_credit),
            *(GRADES.c.manual_score, TICKS.c.ticked, COMMENTS.c.manual_comment, NOTEBOOKS.c.flagged),
            *(GRADES.c.needs_manual_grade, TICKS.c.signature),
        )
        self._query = select(*columns).select_from(tables).where(GRADES.c.cell_id == graded.id)

    def answers(self) -> list[Answer]:
        """In an order that is always the same, and says nothing of who wrote them."""
        with explain_database_errors(self._course), self._engine.connect() as db:
            return [self._answer(row) for row in db.execute(self._query.order_by(GRADES.c.id))]

    def save(self, *changes: tuple[Answer, ManualGrade]) -> None:
        """All or nothing. Each answer is as the marker saw it."""
        with self._writing() as db:
            for seen, given in changes:
                row = db.execute(self._query.where(GRADES.c.id == seen.id)).first()
                if row is None or self._answer(row).given != seen.given:
                    raise ConflictError("Someone else has just changed this mark. Look at it, and try again.")
                self._write(db, seen, given)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with explain_database_errors(self._course), self._engine.begin() as db:
            # Writing first keeps other programs out from here on.
            same_points = update(self._cells).filter_by(id=self._cell, max_score=self._points)
            if not db.execute(same_points.values(max_score=self._points)).rowcount:
                raise ConflictError(
                    "The question or its points have changed in the gradebook. Start marking again."
                )
            yield db

    def _write(self, db: Connection, answer: Answer, given: ManualGrade) -> None:
        pending = not answer.is_blank if given.mark is None else given.resubmitted
        db.execute(
            update(GRADES).filter_by(id=answer.id).values(manual_score=given.mark, needs_manual_grade=pending)
        )
        notebook = db.execute(select(GRADES.c.notebook_id).filter_by(id=answer.id)).scalar_one()
        db.execute(update(NOTEBOOKS).filter_by(id=notebook).values(flagged=given.flagged))
        comment = update(COMMENTS).filter_by(cell_id=self._comment_cell, notebook_id=notebook)
        db.execute(comment.values(manual_comment=given.comment or None))
        db.execute(delete(TICKS).filter_by(grade_id=answer.id))
        if given.items or given.signature:
            db.execute(insert(TICKS).values((answer.id, as_stored(given.items), given.signature)))

    def _answer(self, row: Any) -> Answer:
        id, student, auto, extra, mark, ticked, comment, flagged, pending, signature = row
        items = ticked_items(mark, self._points, ticked)
        given = ManualGrade(
            mark, items, comment or "", flagged, pending and mark is not None, signature or ""
        )
        return Answer(id, student, given, auto is not None, extra or 0.0)
