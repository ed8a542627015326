"""What a system says of the handing in: its time, an extension, lateness, a draft."""

from collections.abc import Container
from dataclasses import replace
from datetime import UTC, datetime, tzinfo

from blackjack_course.errors import InputError
from blackjack_grader.deadlines.due_dates import Deadlines, course_zone
from blackjack_grader.deadlines.times import read_moment
from blackjack_grader.intake.delivery import Origin, origins, write_origin
from blackjack_grader.lms.sheet import Sheet
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.model.course import TIMESTAMP
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few
from blackjack_grader.roster.roster import Roster

DRAFT = "Moodle has it as a draft, which was not submitted."
LEFT_GROUP = "The student who holds this work has left the group that handed it in."


def keeping_worksheet(origin: Origin, before: Origin) -> Origin:
    """For the same work in a new download, which lacks what a worksheet has said of it."""
    notes = (*origin.notes, *(note for note in (DRAFT, LEFT_GROUP) if note in before.notes))
    return replace(origin, late=before.late, time=before.time, extension=before.extension, notes=notes)


def take_worksheet(roster: Roster, lesson: Lesson, sheet: Sheet, *, but: Container[str] = ()) -> list[str]:
    """Returns what the instructor should know. `but` are those whose latest upload was not taken in."""
    work = {
        id: (origin, rows)
        for id, origin in origins(roster.course, lesson).items()
        if origin.lms == sheet.system and (rows := SYSTEMS[sheet.system].rows_of(sheet, origin))
    }
    if not work:
        return [f"No work for {lesson.name} is by this worksheet's participants. Is it another assignment's?"]
    work = {id: found for id, found in work.items() if id not in but}
    timed, drafts = [], []
    for id, (origin, rows) in work.items():
        is_draft = all(row.draft for row in rows)
        notes = (*(note for note in origin.notes if note != DRAFT), *[DRAFT] * is_draft)
        time, extension = max(row.time for row in rows), max(row.extension for row in rows)
        told = replace(
            origin, late=all(row.late for row in rows), time=time, extension=extension, notes=notes
        )
        write_origin(roster.course.submitted(lesson, roster.folder(roster.students[id])), told)
        timed += [id] * bool(time)
        drafts += [roster.students[id].label] * is_draft
    lines = take_times(roster, lesson, anew=set(timed))
    if len(timed) < len(work):
        lines.append(
            f"The worksheet gave {len(timed)} of {len(work)} times of handing in. Times and extensions are read in "
            "English only: download it with Moodle set to English, or use `handed-in` and `extend`."
        )
    return lines + [f"Drafts that were not submitted, but are graded: {few(drafts)}."] * bool(drafts)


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
    assignment = roster.book.find_assignment(lesson.name)
    granted = {one.student_id: one.duedate for one in assignment.submissions if one.extension}
    due, waiting, extended = assignment.duedate, [], []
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
        lines.append(f"{system} gave {count} times of handing in{f', read as {zone}' * is_local}.")
    if extended:
        lines.append(f"{system}'s extensions were taken over for {few(extended)}.")
    if waiting and zone and due:
        lines.append(f"{system}'s time is not one moment in {zone} for {few(waiting)}. Use `handed-in`.")
    elif waiting:
        lines.append(
            f"{len(waiting)} times of handing in wait for a due date with a time zone. If late work is to cost "
            "points, set one with `due`, and run this command again."
        )
    return lines


def _moment(text: str, zone: tzinfo | None) -> datetime | None:
    """In UTC."""
    try:
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return moment.astimezone(UTC).replace(tzinfo=None)
        return read_moment(text, zone) if zone else None
    except (ValueError, InputError):
        return None
