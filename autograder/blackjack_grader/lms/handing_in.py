"""What a system says of the handing in: its time, an extension, lateness, a draft."""

from collections.abc import Container, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo

from blackjack_course.errors import InputError
from blackjack_grader.deadlines.due_dates import Deadlines, course_zone
from blackjack_grader.deadlines.times import read_moment
from blackjack_grader.gradebook.marks import Marks
from blackjack_grader.intake.delivery import Origin, origins, write_origin
from blackjack_grader.lms.owners import could_be
from blackjack_grader.lms.sheet import Row, Sheet
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.model.course import TIMESTAMP
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few
from blackjack_grader.model.student import Student
from blackjack_grader.roster.matching import match
from blackjack_grader.roster.roster import Roster

DRAFT = "Moodle has it as a draft, which was not submitted."
_EXTENDED = "{}'s extensions were taken over for {}."


def keeping_worksheet(origin: Origin, before: Origin) -> Origin:
    """For the same work in a new download, which lacks what a worksheet has said of it."""
    notes = (*origin.notes, *[DRAFT] * (DRAFT in before.notes))
    return replace(origin, late=before.late, time=before.time, extension=before.extension, notes=notes)


def take_worksheet(
    roster: Roster, lesson: Lesson, sheet: Sheet, *, but: Container[str] = (), with_download: bool = True
) -> list[str]:
    """Returns what the instructor should know. `but` are those whose latest upload was not taken in."""
    work = {
        id: (origin, rows)
        for id, origin in origins(roster.course, lesson).items()
        if origin.lms == sheet.system and (rows := SYSTEMS[sheet.system].rows_of(sheet, origin))
    }
    if not work:
        return [f"No work for {lesson.name} is by this worksheet's participants. Is it another assignment's?"]
    # Their time is that of an upload which is not here.
    again = [id for id, found in work.items() if not with_download and is_newer(*found)]
    work = {id: found for id, found in work.items() if id not in but and id not in again}
    timed, changed, drafts = 0, set(), []
    for id, (origin, rows) in work.items():
        is_draft = all(row.draft for row in rows)
        notes = (*(note for note in origin.notes if note != DRAFT), *[DRAFT] * is_draft)
        time, extension = max(row.time for row in rows), max(row.extension for row in rows)
        told = replace(
            origin, late=all(row.late for row in rows), time=time, extension=extension, notes=notes
        )
        write_origin(roster.course.submitted(lesson, roster.folder(roster.students[id])), told)
        timed += bool(time)
        if time != origin.time:
            changed.add(id)
        drafts += [roster.students[id].label] * is_draft
    lines = [*_take_extensions(roster, lesson, sheet), *take_times(roster, lesson, anew=changed)]
    if again:
        lines.append(handed_in_again(lesson, [roster.students[id].label for id in again]))
    if timed < len(work):
        lines.append(
            f"The worksheet gave {timed} of {len(work)} times of handing in. Times and extensions are read in "
            "English only: download it with Moodle set to English, or use `handed-in` and `extend`."
        )
    return lines + [f"Drafts that were not submitted, but are graded: {few(drafts)}."] * bool(drafts)


def is_newer(origin: Origin, rows: Sequence[Row]) -> bool:
    """Do the worksheet's rows show a later handing in than the one that is here?"""
    return "" < origin.time < max((row.time for row in rows), default="")


def has_unread_extension(row: Row, marks: Marks, zone: tzinfo | None) -> bool:
    """Did the work lose points by an earlier deadline than the row's?"""
    if not (marks.late_penalty and marks.handed_in and (until := _moment(row.extension, zone))):
        return False
    return until > marks.handed_in - timedelta(seconds=marks.seconds_late)


def handed_in_again(lesson: Lesson, who: Sequence[str]) -> str:
    return (
        f"{lesson.name}: the worksheet has a later time of handing in for {few(who)}, so the work here may be out of "
        f"date. Run `blackjack-teach grade {lesson.name} DOWNLOAD --worksheet FILE` with a new download."
    )


def _take_extensions(roster: Roster, lesson: Lesson, sheet: Sheet) -> list[str]:
    """Each goes to the student of its row, whose work may have come by email, or from a partner."""
    deadlines, zone = Deadlines(roster.course, roster.book, lesson), course_zone(roster.course)
    due, granted = roster.book.find_assignment(lesson.name).duedate, _extended_until(roster, lesson)
    extended = []
    for place, student in match(sheet.students, roster.listed, could_be).items():
        until = _moment(sheet.rows[place].extension, zone)
        if due and until and until > granted.get(student.id, due):
            deadlines.extend(student, f"{until:%Y-%m-%d %H:%M:%S} UTC")
            extended.append(student.label)
    return [_EXTENDED.format(sheet.system, few(extended))] * bool(extended)


def read_times_again(roster: Roster, lesson: Lesson, old_zone: tzinfo | None) -> list[str]:
    """After the zone was corrected. A time that was set by hand stays."""
    zone, misread = course_zone(roster.course), set()
    work = origins(roster.course, lesson)
    for one in roster.book.find_assignment(lesson.name).submissions:
        time = work[one.student_id].time if one.student_id in work else ""
        if one.timestamp and one.timestamp == _moment(time, old_zone) != _moment(time, zone):
            misread.add(one.student_id)
    return take_times(roster, lesson, anew=misread) if misread else []


def untimed(roster: Roster, lesson: Lesson, anew: Container[str] = ()) -> dict[str, Origin]:
    """The work for which the system gave a time, and which has none here yet."""
    return {
        id: origin
        for id, origin in origins(roster.course, lesson).items()
        if origin.time
        and (
            id in anew
            or not (roster.course.submitted(lesson, roster.folder(roster.students[id])) / TIMESTAMP).exists()
        )
    }


def take_times(roster: Roster, lesson: Lesson, anew: Container[str] = ()) -> list[str]:
    """A time that is here already may have been set by hand, so it stays, but for those in `anew`."""
    if not (work := untimed(roster, lesson, anew)):
        return []
    zone, deadlines = course_zone(roster.course), Deadlines(roster.course, roster.book, lesson)
    due, granted = roster.book.find_assignment(lesson.name).duedate, _extended_until(roster, lesson)
    waiting, extended = [], []
    for id, origin in work.items():
        student = roster.students[id]
        moment, until = _moment(origin.time, zone), _moment(origin.extension, zone)
        # An extension is stored as a length, so it needs the due date; and without it the time would cost points.
        if not moment or (origin.extension and not (until and due)):
            waiting.append(student.label)
            continue
        if until and until > granted.get(id, due):
            deadlines.extend(student, f"{until:%Y-%m-%d %H:%M:%S} UTC")
            extended.append(student.label)
        deadlines.set_handed_in(student, roster.folder(student), moment)

    system, lines = next(iter(work.values())).lms, []
    if count := len(work) - len(waiting):
        is_local = bool(zone) and any("+" not in origin.time for origin in work.values())
        times = f"{count} time{'s' * (count != 1)} of handing in"
        lines.append(f"{system} gave {times}{f', read as {zone}' * is_local}.")
    if extended:
        lines.append(_EXTENDED.format(system, few(extended)))
    if waiting and zone and due:
        lines.append(f"{system}'s time is not one moment in {zone} for {few(waiting)}. Use `handed-in`.")
    elif waiting:
        lines.append(
            f"Times of handing in wait for a due date with a time zone ({len(waiting)}). If late work is to cost "
            "points, set one with `due`, and run this command again."
        )
    return lines


def has_systems_extension(roster: Roster, lesson: Lesson, student: Student, origin: Origin) -> bool:
    """Is the student's extension the one that came with this work?"""
    until = _moment(origin.extension, course_zone(roster.course))
    return bool(until) and _extended_until(roster, lesson).get(student.id) == until


def _extended_until(roster: Roster, lesson: Lesson) -> dict[str, datetime]:
    submissions = roster.book.find_assignment(lesson.name).submissions
    return {one.student_id: one.duedate for one in submissions if one.extension}


def _moment(text: str, zone: tzinfo | None) -> datetime | None:
    """In UTC."""
    try:
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return moment.astimezone(UTC).replace(tzinfo=None)
        return read_moment(text, zone) if zone else None
    except (ValueError, InputError):
        return None
