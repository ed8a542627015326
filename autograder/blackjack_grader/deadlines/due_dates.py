"""Due dates, extensions and times of handing in. They go where nbgrader keeps them, so it goes by them too."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta, tzinfo

from nbgrader import api

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.deadlines.times import (
    read_length,
    read_moment,
    read_zone,
    show_length,
    show_moment,
    split_zone,
)
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model import stored
from blackjack_grader.model.course import TIMESTAMP, Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.student import Student

FILE = "zone.json"


def course_zone(course: Course) -> tzinfo | None:
    """The zone of the last due date that was given with one."""
    return stored.load(course.root / stored.FOLDER / FILE, lambda zone: read_zone(stored.text(zone)))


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
        """`none` takes the due date away."""
        if text.strip().lower() == "none":
            self._assignment.duedate = None
            # nbgrader fails on an extension of no due date.
            for submission in self._assignment.submissions:
                submission.extension = None
        else:
            self._assignment.duedate, chosen = moment_in(self._course, text, zone)
            stored.save(self._course.root / stored.FOLDER / FILE, {"zone": str(chosen)})
        self.settle_all()

    def extend(self, student: Student, text: str, zone: str | None = None) -> None:
        """By a length of time, until a moment, or `none`. It takes the place of any earlier extension."""
        name, due, text = self._lesson.name, self._assignment.duedate, text.strip()
        if due is None:
            raise InputError(f"{name} has no due date. Set one first: blackjack-teach due {name} DATE")
        length = timedelta() if text.lower() in ("none", "0") else read_length(text)
        if length is None and text.isdigit() and len(text) < 8:
            raise InputError(f"Give {text} a unit, such as {text}d for days or {text}h for hours.")
        if length is None:
            length = moment_in(self._course, text, zone)[0] - due
        if not timedelta() <= length <= timedelta(days=1000):
            raise InputError(f"{text} is not within 1,000 days after the due date, {due:%Y-%m-%d %H:%M} UTC.")
        self._marks.set_extension(student.id, length or None)
        self.settle_all()

    def set_handed_in(self, student: Student, folder: str, moment: datetime) -> None:
        """`folder` is the student's in submitted/."""
        work = self._course.submitted(self._lesson, folder)
        if not work.is_dir():
            raise InputError(
                f"{student.label} has not handed in {self._lesson.name}. Take the work in with `grade` first."
            )
        save(work / TIMESTAMP, f"{moment:%Y-%m-%d %H:%M:%S} UTC")
        self._marks.set_timestamp(student.id, moment)
        self._marks.settle(student.id)
        self._marks.commit()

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
            return [f"{name} has no due date."]
        return [f"{name} is due on {show_moment(due, zone)}."] + sorted(
            f"  {students[one.student_id].label} has {show_length(one.extension.total_seconds())} more: "
            f"until {show_moment(one.duedate, zone)}."
            for one in self._assignment.submissions
            if one.extension
        )
