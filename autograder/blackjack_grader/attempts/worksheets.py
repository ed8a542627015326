"""What worksheets and lists of groups have said of a lesson. It may come before or after the work."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from blackjack_grader.attempts.store import Attempt
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import words
from blackjack_grader.model.student import Student

DRAFT = "Moodle has it as a draft, which was not submitted."


@dataclass(frozen=True, order=True)
class Report:
    """A worksheet's row on a participant's latest upload. `seen` is the date of the download that it came with,
    or else of the worksheet."""

    lms: str
    participant: str
    group: str
    seen: float
    time: str
    late: bool
    draft: bool


@dataclass(frozen=True)
class Member:
    """A row of the latest list of groups."""

    student: Student
    group: str
    participant: str


@dataclass(frozen=True)
class Worksheets:
    reports: tuple[Report, ...] = ()
    members: tuple[Member, ...] = ()
    # The system whose list the members are from.
    system: str = ""


def load(course: Course, lesson: Lesson) -> Worksheets:
    def build(reports: list[dict[str, Any]], members: list[dict[str, Any]], system: str) -> Worksheets:
        people = (
            Member(Student.from_dict(row["student"]), row["group"], row["participant"]) for row in members
        )
        return Worksheets(tuple(Report(**row) for row in reports), tuple(people), system)

    return stored.load(_path(course, lesson), build) or Worksheets()


def save(course: Course, lesson: Lesson, worksheets: Worksheets) -> None:
    stored.save(_path(course, lesson), asdict(worksheets))


def _path(course: Course, lesson: Lesson) -> Path:
    return course.root / stored.FOLDER / "worksheets" / f"{lesson.name}.json"


class Reports:
    """Finds the reports on an attempt's participant or group."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self._by_group, self._by_participant = defaultdict(list), defaultdict(list)
        for report in reports:
            self._by_participant[report.lms, report.participant].append(report)
            if report.group:
                self._by_group[report.lms, "".join(words(report.group))].append(report)

    def on(self, attempt: Attempt) -> list[Report]:
        """The number after a group's name is the group's, and may also be that of some participant."""
        origin = attempt.origin
        of_group = self._by_group.get((origin.lms, "".join(words(origin.group or origin.name))), [])
        return of_group or ([] if origin.group else self._by_participant.get((origin.lms, origin.user), []))

    def applied_to(self, attempt: Attempt, others: Sequence[Attempt]) -> Attempt:
        """With the time and status from the worksheet that is nearest in date, of those that describe it."""
        uploads = [one for one in others if one.origin.lms == attempt.origin.lms]
        report = self._nearest(attempt, uploads)
        if not report:
            return attempt
        # Two different uploads cannot have one time, so the worksheet is older than the later of them.
        for one in uploads:
            if one.seen[0] < attempt.seen[0] and one.origin.digest != attempt.origin.digest:
                before = self._nearest(one, uploads)
                if report.time and report.time == (before.time if before else one.origin.time):
                    return attempt
        notes = (*(note for note in attempt.origin.notes if note != DRAFT), *[DRAFT] * report.draft)
        time = report.time or attempt.origin.time
        return replace(attempt, origin=replace(attempt.origin, time=time, late=report.late, notes=notes))

    def _nearest(self, attempt: Attempt, uploads: Sequence[Attempt]) -> Report | None:
        def distance(report: Report, one: Attempt) -> float:
            return min(abs(report.seen - seen) for seen in one.seen)

        own = [
            report
            for report in self.on(attempt)
            if all(distance(report, attempt) <= distance(report, one) for one in uploads)
        ]
        return max(own, key=lambda one: (-distance(one, attempt), one.time, not one.draft), default=None)
