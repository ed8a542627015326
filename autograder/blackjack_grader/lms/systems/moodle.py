"""Moodle: its download of submissions, and its grading worksheet filled in."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_grader.deadlines.due_dates import Deadlines, course_zone
from blackjack_grader.deadlines.times import read_moment
from blackjack_grader.grading.status import full_marks, statuses
from blackjack_grader.intake.delivery import Origin, origins, write_origin
from blackjack_grader.lms.systems.base import Export, System, Table
from blackjack_grader.lms.systems.moodle_worksheet import Worksheet, as_number, read_worksheet
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few, folder_name, tidy
from blackjack_grader.model.student import Student
from blackjack_grader.roster.matching import match
from blackjack_grader.roster.roster import Roster

_NAME = re.compile(r"(?P<name>.*?)_(?P<user>\d{1,20})_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)


class Moodle(System):
    name = "Moodle"
    has_participants = True

    def read_name(self, name: str, is_file: bool) -> tuple[Origin, str] | None:
        found = _NAME.fullmatch(name)
        return (Origin(self.name, found["name"], found["user"]), found["file"] or "") if found else None

    def describe(self, origin: Origin, everybody: Sequence[Origin]) -> Student:
        names = {one.name for one in everybody}
        # Under blind marking Moodle calls everybody Participant, in the course's language.
        blind = "Participant" in names or (len(names) == 1 and len(everybody) > 3)
        id, name = (f"participant-{origin.user}", "") if blind else (tidy(origin.name), tidy(origin.name))
        return Student(id, last_name=name, made_up=True, aliases=(f"moodle:{origin.user}",))

    def table(self, export: Export) -> Table:
        worksheet = _worksheet(export.worksheet, export.out)
        return _filled(worksheet, _lesson_of(export.roster, worksheet, export.lessons), export)

    def feedback_name(self, origin: Origin, page: str) -> str:
        # Moodle cuts the name at underscores and looks for its number, so the student's name may hold none.
        return f"{folder_name(origin.name).replace('_', ' ')}_{origin.user}_assignsubmission_file_{page}"


def _worksheet(named: Path | None, out: Path) -> Worksheet:
    if named:
        return read_worksheet(named)
    with suppress(InputError):
        return read_worksheet(out)
    raise InputError(
        "Moodle reads grades only from its own worksheet. Download the assignment's grading worksheet, "
        "and name it with --worksheet FILE."
    )


def _lesson_of(roster: Roster, worksheet: Worksheet, lessons: Sequence[Lesson]) -> Lesson:
    numbers = {one.number for one in worksheet.participants}
    fitting = [
        lesson
        for lesson in lessons
        if any(one.lms == "Moodle" and one.user in numbers for one in origins(roster.course, lesson).values())
    ]
    if len(fitting or lessons) > 1:
        names = ", ".join(lesson.name for lesson in fitting or lessons)
        raise InputError(f"A worksheet is for one lesson. Say which with --lesson: {names}.")
    return (fitting or lessons)[0]


def _filled(worksheet: Worksheet, lesson: Lesson, export: Export) -> Table:
    """Only grades change. They are scaled to the assignment's maximum, past which Moodle would skip them."""
    everybody = statuses(export.roster, lesson)
    if worksheet.grade is None:
        raise InputError("This Moodle assignment is graded on a scale. Set its grade type to Point.")
    most, written = full_marks(lesson), worksheet.maximum
    maximum = as_number(written) if written else most
    if not most or not maximum:
        raise InputError(
            f"{lesson.name if not most else 'The assignment'} carries no points. Choose another."
        )
    by_number = {one.origin.user: one for one in everybody if one.origin and one.origin.lms == "Moodle"}
    numbers = [one.number for one in worksheet.participants]
    if by_number and not by_number.keys() & numbers:
        raise InputError(
            f"This worksheet is of another Moodle assignment than the download of {lesson.name}. "
            "Give that assignment's worksheet."
        )
    # Work that came some other way has no participant's number.
    others = {one.student.id: one for one in everybody if not (one.origin and one.origin.lms == "Moodle")}
    rest = [one for one in worksheet.participants if one.number not in by_number]
    found = match([one.student for one in rest], [one.student for one in others.values()])
    by_number |= {rest[place].number: others[student.id] for place, student in found.items()}

    rows, capped = [list(worksheet.heading)], []
    for participant in worksheet.participants:
        rows.append(list(participant.row))
        one = by_number.get(participant.number)
        if one and (score := export.score(one)) is not None:
            grade = f"{min(score, most) * maximum / most:.2f}"
            rows[-1][worksheet.grade] = grade.replace(".", ",") if "," in written else grade
            capped += [one.student.label] * (score > most)
    placed = {by_number[number].student.id for number in numbers if number in by_number}
    absent = [one.student.label for one in everybody if one.marks and one.student.id not in placed]
    unknown = [one.student.name or one.student.id for one in rest if one.number not in by_number]
    warnings = [
        f"Scores out of {most:g} were scaled to the assignment's {maximum:g}." * (maximum != most),
        f"Extra credit was cut to the maximum for {few(capped)}." * bool(capped),
        f"Graded, but with no row in the worksheet: {few(absent)}." * bool(absent),
        f"In the worksheet, but with no work here, so left as they were: {few(unknown)}." * bool(unknown),
    ]
    return {lesson: everybody}, rows, list(filter(None, warnings))


def take_times(
    roster: Roster, lesson: Lesson, worksheet: Worksheet, *, but: Container[str] = ()
) -> list[str]:
    """Returns what the instructor should know. `but` are those whose latest upload was not taken in."""
    participants = {one.number: one for one in worksheet.participants}
    work = {
        id: origin
        for id, origin in origins(roster.course, lesson).items()
        if origin.lms == "Moodle" and origin.user in participants
    }
    if not work:
        return [f"No work for {lesson.name} is by this worksheet's participants. Is it another assignment's?"]
    work = {id: origin for id, origin in work.items() if id not in but}
    zone, moments = course_zone(roster.course), {}
    for id, origin in work.items():
        student, participant = roster.students[id], participants[origin.user]
        folder = roster.course.submitted(lesson, roster.folder(student))
        write_origin(folder, replace(origin, late=participant.late))
        with suppress(InputError):
            if zone:
                moments[student] = read_moment(participant.handed_in, zone)
    deadlines = Deadlines(roster.course, roster.book, lesson)
    for student, moment in moments.items():
        deadlines.set_handed_in(student, roster.folder(student), moment)
    timed = len(moments)
    if not zone:
        return [
            "The worksheet's times were not read, as the course has no time zone. Set a due date with `due`."
        ]
    if timed < len(work):
        return [
            f"The worksheet gave {timed} of {len(work)} times of handing in. They are read in English only: "
            "download it with Moodle set to English, or use `handed-in`."
        ]
    return [f"The worksheet gave {timed} times of handing in, read as {zone}."]
