"""Where students are kept: in the gradebook what it has a column for, and the rest in term/students.json."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from nbgrader import api

from blackjack_grader.model import stored
from blackjack_grader.model.names import clean_name, words
from blackjack_grader.model.student import Student

FILE, FORMAT = "students.json", 2
COLUMNS = {"first_name": "first_name", "last_name": "last_name", "email": "email", "canvas_id": "lms_user_id"}
# The file has a spare copy of `canvas_id`: `nbgrader db student add` clears each column that it is not given,
# and whoever corrects a name there would not know that grades depend on that one.
GRADEBOOK_ONLY = ("first_name", "last_name", "email")
# Changes of id that were begun: the old folder's name in submitted/, and the new one's.
Moves = list[tuple[str, str]]


def read_file(path: Path) -> tuple[dict[str, Student], Moves]:
    """Only a file of format 1 gives the students names and email addresses."""

    def build(students: list[dict[str, Any]], moves: list[list[str]]) -> tuple[dict[str, Student], Moves]:
        by_id: dict[str, Student] = {}
        for student in map(_student, students):
            if by_id.setdefault(student.id, student) is not student:
                raise ValueError(f"the id {student.id} is there twice")
        return by_id, [(old, new) for old, new in map(stored.texts, moves)]

    return stored.load(path, build, FORMAT) or ({}, [])


def write_file(path: Path, students: Mapping[str, Student], moves: Moves) -> None:
    rows = [
        {field: value for field, value in asdict(student).items() if value and field not in GRADEBOOK_ONLY}
        for id, student in sorted(students.items())
        if student.listed or student.made_up or student.aliases or student.canvas_id
    ]
    stored.save(path, {"students": rows, "moves": moves}, FORMAT)


def read_gradebook(book: api.Gradebook) -> dict[str, Student]:
    students = {}
    for row in book.db.execute(api.Student.__table__.select()):
        details: dict[str, Any] = {
            field: clean_name(getattr(row, column) or "") for field, column in COLUMNS.items()
        }
        students[row.id] = Student(row.id, **details)
    return students


def write_gradebook(
    book: api.Gradebook, students: Mapping[str, Student], before: Mapping[str, Student]
) -> None:
    """Only what differs from `before` is written, so what is typed into Formgrader meanwhile stays."""
    rows = {row.id: row for row in book.db.query(api.Student)}
    for id, student in students.items():
        is_new = id not in rows
        if is_new:
            book.db.add(rows.setdefault(id, api.Student(id=id)))
        for field, column in COLUMNS.items():
            if is_new or getattr(student, field) != getattr(before.get(id), field, ""):
                setattr(rows[id], column, getattr(student, field) or None)
    book.db.commit()


def is_of_format_1(student: Student) -> bool:
    return any(getattr(student, field) for field in GRADEBOOK_ONLY)


def combined(in_file: Student, in_gradebook: Student) -> Student:
    """Where the file has a detail too, the gradebook's is the newer: every change was written to it."""
    student = replace(in_gradebook.filled_from(in_file), made_up=in_file.made_up)
    # But a first name was left behind there when a roster with whole names took the place of one with two columns.
    same_whole_name = not in_file.first_name and in_file.last_name == student.last_name
    if same_whole_name and set(words(student.first_name)) < set(words(student.last_name)):
        return replace(student, first_name="")
    return student


def _student(row: dict[str, Any]) -> Student:
    for field, value in row.items():
        if field in ("listed", "made_up"):
            if not isinstance(value, bool):
                raise TypeError(f"{field} should be true or false, without quotes")
        elif field != "aliases":
            stored.text(value)
    student = Student(aliases=tuple(stored.texts(row.pop("aliases", []))), **row)
    if not student.id.strip(". ") or "/" in student.id:
        raise ValueError(f"the id {student.id!r} cannot be a folder's name")
    return student
