"""Due dates and extensions. They go where nbgrader keeps them, so it goes by them too."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo

from nbgrader import api

from blackjack_course.errors import InputError
from blackjack_grader.deadlines.times import (
    read_length,
    read_moment,
    read_time,
    read_zone,
    show_length,
    show_moment,
    split_zone,
)
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course
from blackjack_grader.model.extensions import Extension, Extensions
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.student import Student

FILE, FORMAT = "zone.json", 2


def course_zone(course: Course, lesson: str = "") -> tzinfo | None:
    """The zone in which the lesson's due date was given, or else that of the last due date."""
    zones = _zones(course)
    return zones.get(lesson) or zones.get("")


def _zones(course: Course) -> dict[str, tzinfo]:
    """By the lesson's name. That of the last due date is under the empty name."""

    def build(zone: str, lessons: Mapping[str, str] | None = None) -> dict[str, tzinfo]:
        return {name: read_zone(stored.text(text)) for name, text in {"": zone, **(lessons or {})}.items()}

    return stored.load(course.root / stored.FOLDER / FILE, build, FORMAT) or {}


def due_dates(course: Course) -> dict[str, str]:
    """By lesson, in words and in the course's zone, for the lessons that have one."""
    zone = course_zone(course) or UTC
    with open_gradebook(course) as book:
        return {one.name: show_moment(one.duedate, zone) for one in book.assignments if one.duedate}


def moment_in(course: Course, text: str, zone: str | None = None) -> tuple[datetime, tzinfo]:
    text, own = split_zone(text)
    if own and zone and own != read_zone(zone):
        raise InputError(f"There are two time zones, {own} and {zone}. Give one.")
    chosen = own or (read_zone(zone) if zone else course_zone(course))
    moment = read_moment(text, chosen or UTC)
    if chosen is None:
        raise InputError("Say which time zone that is in, such as --zone America/New_York or --zone=-05:00.")
    return moment, chosen


class Deadlines:
    """One lesson's. Each change is saved, and brings the late penalties up to date."""

    def __init__(self, course: Course, book: api.Gradebook, lesson: Lesson) -> None:
        self._course, self._book, self._lesson = course, book, lesson
        # This also registers a lesson that was added since the gradebook was made.
        self._marks = LessonMarks(book, lesson, course.config)
        self._assignment = book.find_assignment(lesson.name)

    def set_due(self, text: str, zone: str | None = None) -> None:
        """`none` takes the due date away. The extensions then wait for the next one."""
        if text.strip().lower() == "none":
            self._assignment.duedate = None
        else:
            self._assignment.duedate, chosen = moment_in(self._course, text, zone)
            # An LMS's times are read in their lesson's zone, so another lesson's due date must not change that.
            zones = {
                one.name: course_zone(self._course, one.name) for one in self._book.assignments if one.duedate
            }
            lessons = {
                name: str(zone) for name, zone in (zones | {self._lesson.name: chosen}).items() if zone
            }
            stored.save(
                self._course.root / stored.FOLDER / FILE, {"zone": str(chosen), "lessons": lessons}, FORMAT
            )
        self.apply_extensions()
        self.settle_all()

    def extend(self, student: Student, text: str, zone: str | None = None) -> None:
        """By a length of time, until a moment, or `none`. It takes the place of any that was given here before."""
        name, due, text = self._lesson.name, self._assignment.duedate, text.strip()
        length = timedelta() if text.lower() in ("none", "0") else read_length(text)
        if length is None and text.isdigit() and len(text) < 8:
            raise InputError(f"Give {text} a unit, such as {text}d for days or {text}h for hours.")
        if length is None and due is None:
            raise InputError(f"{name} has no due date. Set one first: blackjack-teach due {name} DATE")
        if length is None:
            length = moment_in(self._course, text, zone)[0] - due
        if not timedelta() <= length <= timedelta(days=1000):
            since = f", {due:%Y-%m-%d %H:%M} UTC" if due else ""
            raise InputError(f"{text} is not within 1,000 days after the due date{since}.")
        self.apply_extensions({student.id: length})

    def apply_extensions(self, granted: Mapping[str, timedelta] | None = None) -> None:
        """Gives the gradebook the longer of the instructor's extension and the LMS's, for each student.

        Without a due date it gets none, since nbgrader fails on that. Granting no time takes the LMS's away too.
        """
        due, zone = self._assignment.duedate, course_zone(self._course, self._lesson.name)
        file, in_gradebook = Extensions.load(self._course), self._marks.extensions()
        extensions = file.of(self._lesson.name)
        for id in {*extensions, *in_gradebook}:
            one, now = extensions.get(id, Extension()), in_gradebook.get(id, 0)
            extensions[id] = one if now == one.written else replace(one, granted=now, written=now)
        # Before the gradebook changes as well as after, so that a crash between the two loses nothing.
        file.save()
        for id, length in (granted or {}).items():
            one = extensions.get(id, Extension())
            extensions[id] = replace(one, granted=length.total_seconds(), until=one.until if length else "")
        changed = False
        for id, one in extensions.items():
            until = read_time(one.until, zone)
            seconds = max(one.granted, (until - due).total_seconds() if until else 0) if due else 0
            if seconds != one.written:
                self._marks.set_extension(id, timedelta(seconds=seconds) or None)
                extensions[id], changed = replace(one, written=seconds), True
        if changed:
            self.settle_all()
        file.save()

    def settle_all(self) -> None:
        """Bring the gradebook's penalties up to date, for Formgrader to show."""
        self._marks.commit()
        self._marks = LessonMarks(self._book, self._lesson, self._course.config)
        for student in self._marks.students():
            self._marks.settle(student)
        self._marks.commit()

    def describe(self, students: Mapping[str, Student]) -> list[str]:
        """The due date and each extension, in the course's zone."""
        name, due, zone = self._lesson.name, self._assignment.duedate, course_zone(self._course) or UTC
        if due is None:
            waiting = sum(bool(one.granted) for one in Extensions.load(self._course).of(name).values())
            return [f"{name} has no due date." + f" Extensions that wait for one: {waiting}." * bool(waiting)]
        return [f"{name} is due on {show_moment(due, zone)}."] + sorted(
            f"  {students[one.student_id].label} has {show_length(one.extension.total_seconds())} more: "
            f"until {show_moment(one.duedate, zone)}."
            for one in self._assignment.submissions
            if one.extension
        )
