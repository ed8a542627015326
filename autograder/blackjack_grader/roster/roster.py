"""Everybody in the course: from rosters, from downloads, from the gradebook and from submitted/."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import chain, count
from typing import Any

from nbgrader import api

from blackjack_course.errors import InputError
from blackjack_grader.gradebook.merging import is_marked
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.intake.delivery import finish_deliveries
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course, folders_in
from blackjack_grader.model.names import folder_name, formgrader_safe, tidy
from blackjack_grader.model.student import Student
from blackjack_grader.roster.matching import look_up, match, name_keys
from blackjack_grader.roster.merging import move_student

FILE = "students.json"
_COLUMNS = {
    "first_name": "first_name",
    "last_name": "last_name",
    "email": "email",
    "canvas_id": "lms_user_id",
}


@contextmanager
def open_roster(course: Course) -> Iterator["Roster"]:
    """Holds the course's lock, and first finishes whatever a killed command left half done."""
    with course.lock(), open_gradebook(course) as book:
        finish_deliveries(course)
        roster = Roster(course, book)
        roster.link()
        yield roster


class Roster:
    """Nothing is stored until `save`."""

    def __init__(self, course: Course, book: api.Gradebook) -> None:
        self.course, self.book = course, book
        self._path = course.root / stored.FOLDER / FILE
        self.students, self._moves = stored.load(self._path, _contents) or ({}, [])
        self._saved = dict(self.students)
        if self._moves:
            self.save()
        for row in book.db.execute(api.Student.__table__.select()):
            if row.id not in self.students:
                details: dict[str, Any] = {
                    field: tidy(getattr(row, column) or "") for field, column in _COLUMNS.items()
                }
                self.students[row.id] = Student(row.id, **details)
        self._folders = {formgrader_safe(name): name for name in sorted(folders_in(course.submissions))}
        for id in self._folders:
            self.students.setdefault(id, Student(id))
        self._saved = dict(self.students)
        self._taken = {id.casefold() for id in self.students}

    @property
    def listed(self) -> list[Student]:
        return [student for student in self.students.values() if student.listed]

    @property
    def unlisted(self) -> list[Student]:
        return [student for student in self.students.values() if not student.listed]

    def folder(self, student: Student) -> str:
        """In submitted/. It differs from the id only if it was put there with a name that is not safe."""
        return self._folders.get(student.id, student.id)

    def handed_in(self, student: Student) -> set[str]:
        return folders_in(self.course.submissions / self.folder(student))

    def add(self, student: Student) -> Student:
        """Under an id that is safe and that nobody has, even where capitals do not count."""
        base = folder_name(student.id)
        choices = chain([base], (f"{base.encode()[:90].decode(errors='ignore')} ({n})" for n in count(2)))
        id = next(choice for choice in choices if choice.casefold() not in self._taken)
        self._taken.add(id.casefold())
        self.students[id] = replace(student, id=id)
        return self.students[id]

    def enrol(self, newcomers: Sequence[Student]) -> list[Student]:
        """Take in a roster's rows. Those who are on the roster already keep their ids."""
        found = match(newcomers, self.listed)
        rest = [place for place in range(len(newcomers)) if place not in found]
        found |= {
            rest[at]: known for at, known in match([newcomers[at] for at in rest], self.unlisted).items()
        }
        enrolled = []
        for place, newcomer in enumerate(newcomers):
            if not (known := found.get(place)):
                student = self.add(newcomer)
            elif known.made_up and not newcomer.made_up and known.id != folder_name(newcomer.id):
                self._taken -= {known.id.casefold()} & {folder_name(newcomer.id).casefold()}
                student = self._merge(known, self.add(newcomer))
            else:
                made_up = known.made_up and newcomer.made_up
                student = replace(newcomer.filled_from(known), id=known.id, made_up=made_up)
                # A spreadsheet may have dropped the zeros since the last roster.
                if known.number.lstrip("0") == newcomer.number:
                    student = replace(student, number=known.number)
                self.students[known.id] = student
            enrolled.append(student)
        self.save()
        return enrolled

    def link(self) -> None:
        """Join each student who is on no roster to the one on the roster who it must be."""

        def possible(unlisted: Student, listed: Student) -> bool:
            theirs = self.handed_in(listed)
            return not (theirs & self.handed_in(unlisted) if unlisted.made_up else theirs)

        while True:
            unlisted = self.unlisted
            found = match(unlisted, self.listed, possible)
            if not found:
                return
            for place, listed in found.items():
                # A folder that we did not name, such as a JupyterHub account's, will come back under its name.
                one = unlisted[place]
                self._merge(*((one, listed) if one.made_up else (listed, one)))
            self.save()

    def join(self, old: Student, new: Student) -> Student:
        if old.id == new.id:
            raise InputError(f"Both are {new.label} already. Name two different ids.")
        if both := self.handed_in(old) & self.handed_in(new):
            raise InputError(
                f"{old.label} and {new.label} have both handed in {min(both)}. "
                f"If they are one person, first move one of those two folders out of {self.course.submissions}."
            )
        self._merge(old, new)
        self.save()
        return self.students[new.id]

    def keep_only(self, kept: Sequence[Student]) -> list[Student]:
        """Drop the rest of the roster, but for those who have work or marks. Returns who was dropped."""
        stay = {student.id for student in kept}
        dropped = [one for one in self.listed if one.id not in stay and not self.handed_in(one)]
        dropped = [one for one in dropped if not any(map(is_marked, self.book.student_submissions(one.id)))]
        for student in dropped:
            del self.students[student.id]
            self.book.remove_student(student.id)
        self.save()
        return dropped

    def find(self, text: str) -> Student:
        """By id, login, email address or name, or by the label that commands print."""
        found = [self.students[text]] if text in self.students else look_up(text, self.students.values())
        if len(found) > 1:
            raise InputError(
                f"{text!r} could be any of these ids: {', '.join(one.id for one in found)}. Give one."
            )
        if not found:
            labels = {
                key: one.label for one in self.students.values() for key in (one.id, one.name, one.label)
            }
            near = difflib.get_close_matches(text, labels, n=1)
            advice = f"Is it {labels[near[0]]}?" if near else "Import a roster that has them first."
            raise InputError(f"There is no student {text!r} in this course. {advice}")
        return found[0]

    def doubts(self) -> list[str]:
        """Who has work but is not on the roster, or cannot be told from somebody of the same name."""
        strangers = [one for one in self.unlisted if self.handed_in(one)]
        namesakes = defaultdict(list)
        for one in self.students.values():
            namesakes[min(name_keys(one), default="")].append(one)
        lines = []
        for key, group in namesakes.items():
            if key and len(group) > 1 and any(one in strangers and not one.canvas_id for one in group):
                strangers = [one for one in strangers if one not in group]
                lines.append(
                    f"These have one name, and are kept apart: {', '.join(one.id for one in group)}. To say who is "
                    "who, give Moodle's grading worksheet to `roster`, or use `same-student`."
                )
        if strangers and self.listed:
            lines.append(
                f"Not on the roster: {', '.join(one.label for one in strangers)}. "
                "If one is there under another name, use `same-student`."
            )
        return lines

    def save(self) -> None:
        """Moves are written down before they are made, so that the next command can finish them."""
        self._write()
        rows = {row.id: row for row in self.book.db.query(api.Student)}
        for id, student in self.students.items():
            if id not in rows:
                self.book.db.add(rows.setdefault(id, api.Student(id=id)))
            for field, column in _COLUMNS.items():
                # What was typed into Formgrader stays until a roster changes that student.
                if getattr(student, field) and (
                    student != self._saved.get(id) or not getattr(rows[id], column)
                ):
                    setattr(rows[id], column, getattr(student, field))
        self.book.db.commit()
        self._saved = dict(self.students)
        for old, new in self._moves:
            move_student(self.course, self.book, old, new)
        self._moves = []
        self._write()

    def _write(self) -> None:
        students = [
            {field: value for field, value in asdict(student).items() if value}
            for id, student in sorted(self.students.items())
            if student.listed or student.made_up or student.aliases
        ]
        stored.save(self._path, {"students": students, "moves": self._moves})

    def _merge(self, old: Student, new: Student) -> Student:
        first, second = (old, new) if old.listed and not new.listed else (new, old)
        self.students[new.id] = replace(first.filled_from(second), id=new.id, made_up=new.made_up)
        del self.students[old.id]
        self._moves.append([self.folder(old), self.folder(new)])
        return self.students[new.id]


def _contents(
    students: list[dict[str, Any]], moves: list[list[str]]
) -> tuple[dict[str, Student], list[list[str]]]:
    made = [Student(aliases=tuple(row.pop("aliases", ())), **row) for row in students]
    return {student.id: student for student in made}, moves
