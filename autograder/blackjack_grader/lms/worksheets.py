"""Takes a worksheet's times, extensions and groups in, and says what came of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from blackjack_grader.attempts import worksheets
from blackjack_grader.attempts.rule import Verdict
from blackjack_grader.attempts.store import Attempt
from blackjack_grader.attempts.worksheets import DRAFT, Member, Report
from blackjack_grader.deadlines.due_dates import course_zone
from blackjack_grader.deadlines.times import read_time
from blackjack_grader.grading.status import StudentStatus
from blackjack_grader.lms.owners import may_be_same_person
from blackjack_grader.lms.sheet import Row, Sheet, key
from blackjack_grader.lms.submission import Submission
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.model.extensions import Extensions
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import short_list
from blackjack_grader.roster.matching import match
from blackjack_grader.roster.roster import Roster

# What Moodle calls all who are in no group.
_DEFAULT_GROUP = "defaultgroup"


def with_real_groups(sheet: Sheet, names: Collection[str]) -> Sheet:
    """Those who are in no group are one only if work was handed in for them all, under one of the `names`."""
    if _DEFAULT_GROUP in map(key, names):
        return sheet
    rows = [replace(row, group="") if key(row.group) == _DEFAULT_GROUP else row for row in sheet.rows]
    return replace(sheet, rows=rows)


def store_worksheet(roster: Roster, lesson: Lesson, sheet: Sheet, seen: float) -> None:
    """An extension goes to the student of its row, whose work may come by email, or from a partner."""
    course, kept = roster.course, worksheets.load(roster.course, lesson)
    reports = {
        Report(sheet.system, row.participant, row.group, seen, row.time, row.late, row.draft)
        for row in sheet.participants.values()
        if row.time or row.late or row.draft
    }
    kept = replace(kept, reports=tuple(sorted({*kept.reports, *reports})))
    if sheet.groups:
        members = tuple(Member(row.student, row.group, row.participant) for row in sheet.rows)
        kept = replace(kept, members=members, system=sheet.system)
    worksheets.save(course, lesson, kept)
    extensions = Extensions.load(course)
    for place, student in match(sheet.students, roster.listed, may_be_same_person).items():
        extensions.note_until(lesson.name, student.id, sheet.rows[place].extension)
    extensions.save()


def groups_for(
    roster: Roster, lesson: Lesson, submissions: Sequence[Submission], kept: Sequence[Attempt]
) -> Sheet | None:
    """The latest list of groups, if the download has the first work of a group in it."""
    listed = worksheets.load(roster.course, lesson)
    rows = [Row(at, one.student, one.group, one.participant) for at, one in enumerate(listed.members)]
    names, known = (
        {key(one.origin.group or one.origin.name) for one in some if one.origin.lms}
        for some in (submissions, kept)
    )
    sheet = with_real_groups(Sheet(listed.system, [], [], rows, []), names | known)
    return sheet if (names - known) & sheet.groups.keys() else None


def describe_times_read(
    roster: Roster, lesson: Lesson, sheet: Sheet | None, verdicts: Mapping[str, Verdict]
) -> list[str]:
    work = {id: verdict.counted.origin for id, verdict in verdicts.items() if verdict.counted}
    zone, lines = course_zone(roster.course, lesson.name), []
    if timed := [origin for origin in work.values() if origin.lms and origin.time]:
        is_local = any("+" not in origin.time for origin in timed)
        read = f", read as {zone}" if zone else ", which wait for a due date with a time zone"
        lines.append(
            f"{timed[0].lms} gave {len(timed)} time{'s' * (len(timed) != 1)} of handing in{read * is_local}."
        )
    if not (sheet and sheet.participants):
        return lines
    extensions = Extensions.load(roster.course).of(lesson.name)
    if extended := [roster.students[id].label for id, one in extensions.items() if one.written > one.granted]:
        lines.append(f"{sheet.system}'s later deadlines count as extensions for {short_list(extended)}.")
    system = SYSTEMS[sheet.system]
    rows = [
        found for one in work.values() if one.lms == system.name and (found := system.rows_of(sheet, one))
    ]
    if not rows:
        lines.append(
            f"No work for {lesson.name} is by this worksheet's participants yet. Is it another assignment's?"
        )
    elif (count := sum(any(row.time for row in found) for found in rows)) < len(rows):
        lines.append(
            f"The worksheet gave {count} of {len(rows)} times of handing in. Times and extensions are read in "
            "English only: download it with Moodle set to English, or use `handed-in` and `extend`."
        )
    if drafts := [roster.students[id].label for id, origin in work.items() if DRAFT in origin.notes]:
        lines.append(f"Drafts that were not submitted, but are graded: {short_list(drafts)}.")
    return lines


def rows_with_unread_changes(
    roster: Roster, lesson: Lesson, sheet: Sheet, placed: Mapping[Row, StudentStatus]
) -> dict[Row, str]:
    """The rows whose score would change, or be out of date, if `grade` had been given this worksheet; and why."""
    zone, due = course_zone(roster.course, lesson.name), roster.book.find_assignment(lesson.name).duedate
    reported = {report.time for report in worksheets.load(roster.course, lesson).reports}
    found = {}
    for row, one in placed.items():
        if not (marks := one.marks):
            continue
        time, until = read_time(row.time, zone), read_time(row.extension, zone)
        deadline = marks.handed_in and marks.handed_in - timedelta(seconds=marks.seconds_late)
        known = one.origin.time if one.origin and one.origin.lms == sheet.system else ""
        if known and row.time > known and row.time not in reported:
            found[row] = "a later time of handing in"
        elif (
            due
            and time
            and not marks.handed_in
            and time > max(due, until or due)
            and row.time not in reported
        ):
            found[row] = "a late time of handing in"
        elif marks.late_penalty and until and deadline and until > deadline:
            found[row] = "an extension"
    return found
