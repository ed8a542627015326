"""Everybody in the course: from rosters, from downloads, from the gradebook and from submitted/."""

import difflib
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, count

from nbgrader import api

from blackjack_course.errors import InputError
from blackjack_grader.gradebook.backups import back_up
from blackjack_grader.gradebook.merging import is_marked
from blackjack_grader.gradebook.opening import can_write, open_copy, open_gradebook, second_gradebook
from blackjack_grader.intake.delivery import finish_deliveries, read_origin
from blackjack_grader.intake.folders import ATTEMPTS, attempts_beside
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course, folders_in
from blackjack_grader.model.extensions import Extensions
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.names import folder_name, formgrader_safe
from blackjack_grader.model.student import Student
from blackjack_grader.roster import storing
from blackjack_grader.roster.claims import IdentityIndex
from blackjack_grader.roster.matching import look_up, match, name_keys
from blackjack_grader.roster.merging import move_student


@contextmanager
def open_roster(course: Course, *, only_reading: bool = False) -> Iterator["Roster"]:
    """Holds the course's lock, backs the gradebook up, and finishes whatever a killed command left half done.

    A command that is `only_reading` also works while the gradebook cannot be written, on a copy of it.
    """
    with course.lock():
        if only_reading and not can_write(course):
            with open_copy(course) as book:
                yield Roster(course, book, frozen=True)
            return
        if course.read_only:
            raise InputError(f"{course.root} is read-only. Work in a copy of it; only `export` works here.")
        with open_gradebook(course) as book:
            if warning := second_gradebook(course):
                print(warning, file=sys.stderr)
            back_up(course)
            finish_deliveries(course)
            roster = Roster(course, book)
            roster.link()
            yield roster
            book.db.commit()
            back_up(course)


class Roster:
    """Nothing is stored until `save`, and nothing at all if it is `frozen`."""

    def __init__(self, course: Course, book: api.Gradebook, *, frozen: bool = False) -> None:
        self.course, self.book, self.frozen = course, book, frozen
        self._path = course.root / stored.FOLDER / storing.FILE
        self._read()
        if self._moves and frozen:
            raise InputError(
                "A command was stopped while it changed a student's id. Run this one where it can write to "
                "the course and its gradebook, and it will finish that first."
            )
        if self._moves or self._is_old_format:
            self.save()
            self._read()

    def _read(self) -> None:
        in_file, self._moves = storing.read_file(self._path)
        self._is_old_format = any(map(storing.is_of_format_1, in_file.values()))
        self._saved = storing.read_gradebook(self.book)
        self.students = dict(self._saved)
        for id, student in in_file.items():
            self.students[id] = storing.combined(student, self._saved.get(id, Student(id)))
        self._folders = {formgrader_safe(name): name for name in sorted(folders_in(self.course.submissions))}
        for id in self._folders:
            self.students.setdefault(id, Student(id))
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
        self._refuse_swapped_ids(newcomers, found)
        rest = [place for place in range(len(newcomers)) if place not in found]
        claims = IdentityIndex([*newcomers, *self.listed])
        unlisted = [one for one in self.unlisted if not claims.contests(one)]
        found |= {rest[at]: known for at, known in match([newcomers[at] for at in rest], unlisted).items()}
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
                elif known.number and known.number.lstrip("0") != student.number.lstrip("0"):
                    student = replace(
                        student, aliases=tuple(sorted({*student.aliases, f"was:{known.number}"}))
                    )
                current = f"was:{student.number}"
                student = replace(student, aliases=tuple(one for one in student.aliases if one != current))
                self.students[known.id] = student
            enrolled.append(student)
        self.save()
        return enrolled

    def _refuse_swapped_ids(self, newcomers: Sequence[Student], found: Mapping[int, Student]) -> None:
        """A name that changes to a classmate's is no correction. Grades would move with it."""
        bearers = {key: one for one in self.listed for key in name_keys(one)}
        for place, known in found.items():
            row, keys = newcomers[place], name_keys(newcomers[place])
            if known.name and keys.isdisjoint(name_keys(known)) and (others := sorted(keys & bearers.keys())):
                other = bearers[others[0]]
                if not any(one == other and name_keys(newcomers[at]) & keys for at, one in found.items()):
                    raise InputError(
                        f"The list gives {row.name} the id or address of {known.label}, but the course has them as "
                        f"{other.label}. Nothing was changed. Correct the list, or correct the names in Formgrader."
                    )

    def link(self) -> None:
        """Join each student who is on no roster to the one on the roster who it must be."""
        while self.unlisted and self.listed:
            claims = IdentityIndex(self.listed)
            unlisted = [one for one in self.unlisted if not claims.contests(one)]
            joined = set()
            for place, listed in match(unlisted, self.listed, self._may_be_joined, shared=True).items():
                # One at a time for each student, since the first may rule out the second.
                if listed.id not in joined:
                    joined.add(listed.id)
                    # A folder that we did not name, such as a JupyterHub account's, will come back under its name.
                    one = unlisted[place]
                    self._merge(*((one, listed) if one.made_up else (listed, one)))
            if not joined:
                return
            self.save()

    def _may_be_joined(self, unlisted: Student, listed: Student) -> bool:
        """Two users of one system who have handed in one lesson are two people."""
        if not unlisted.made_up:
            return not self.handed_in(listed)
        for lesson in self.handed_in(unlisted) & self.handed_in(listed):
            folders = [self.course.submissions / self.folder(one) / lesson for one in (unlisted, listed)]
            one, other = map(read_origin, folders)
            if not (one and other and all(attempts_beside(folder).is_dir() for folder in folders)):
                return False
            if one.group or other.group or (one.lms and one.lms == other.lms and one.user != other.user):
                return False
        return True

    def join(self, old: Student, new: Student) -> Student:
        if old.id == new.id:
            raise InputError(f"Both are {new.label} already. Name two different ids.")
        self._merge(old, new)
        self.save()
        return self.students[new.id]

    def keep_only(self, kept: Sequence[Student]) -> list[Student]:
        """Drop the rest of the roster, but for those with work, marks, a group or an extension. Returns who went."""
        stay = {student.id for student in kept}
        dropped = [one for one in self.listed if one.id not in stay and not self.handed_in(one)]
        groups = Groups.load(self.course)
        stay = {id for some in groups.groups.values() for group in some for id in group}
        extensions = Extensions.load(self.course)
        stay |= {
            id
            for some in extensions.lessons.values()
            for id, one in some.items()
            if one.granted or one.written
        }
        stay |= {one.student_id for one in self.book.db.query(api.SubmittedAssignment) if one.extension}
        dropped = [one for one in dropped if one.id not in stay]
        dropped = [
            one for one in dropped if not any(self.course.submissions.glob(f"{one.id}/{ATTEMPTS}*/*.json"))
        ]
        dropped = [one for one in dropped if not any(map(is_marked, self.book.student_submissions(one.id)))]
        for student in dropped:
            del self.students[student.id]
            self.book.remove_student(student.id)
            self._saved.pop(student.id, None)
            for some in extensions.lessons.values():
                some.pop(student.id, None)
        extensions.save()
        self.save()
        return dropped

    def find(self, text: str) -> Student:
        """By id, login, email address or name, or by the label that commands print."""
        found = [self.students[text]] if text in self.students else look_up(text, self.students.values())
        if found and text in found[0].known_as("was"):
            found += [one for one in self.students.values() if one.number == text]
        if len(found) > 1:
            raise InputError(
                f"{text!r} could be any of these: {', '.join(one.label for one in found)}. Give one, as it is here."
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
        if self.frozen:
            return
        storing.write_gradebook(self.book, self.students, self._saved)
        self._saved = dict(self.students)
        storing.write_file(self._path, self.students, self._moves)
        for old, new in self._moves:
            move_student(self.course, self.book, old, new)
        self._moves = []
        storing.write_file(self._path, self.students, self._moves)

    def _merge(self, old: Student, new: Student) -> Student:
        first, second = (old, new) if old.listed and not new.listed else (new, old)
        self.students[new.id] = replace(first.filled_from(second), id=new.id, made_up=new.made_up)
        del self.students[old.id]
        self._moves.append((self.folder(old), self.folder(new)))
        return self.students[new.id]
