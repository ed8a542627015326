"""Takes a download in: finds whose each submission is, and copies what is new into submitted/."""

import hashlib
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from nbgrader.utils import parse_utc

from blackjack_course.errors import InputError
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.intake.delivery import Origin, deliver, origins, read_origin, write_origin
from blackjack_grader.intake.finding import candidates
from blackjack_grader.intake.folders import earlier_versions
from blackjack_grader.intake.unpacking import unpack
from blackjack_grader.lms import grouping
from blackjack_grader.lms.class_list import read_sheet
from blackjack_grader.lms.handing_in import keeping_worksheet, take_times, take_worksheet
from blackjack_grader.lms.layouts import split_by_student
from blackjack_grader.lms.owners import find_owners
from blackjack_grader.lms.sheet import Sheet
from blackjack_grader.lms.submission import Submission
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.lms.wrong_lesson import files_to_grade, lesson_in, other_lesson
from blackjack_grader.model.course import RECEIPTS, TIMESTAMP, Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few, formgrader_safe, tidy
from blackjack_grader.model.student import Student
from blackjack_grader.roster.roster import Roster

MOST_NOTES, MOST_LISTED = 3, 200


@dataclass
class ImportReport:
    """The students' ids by what became of their work, and a line for each file that was not placed.

    `kept` are those whose work here stays, though the download has something else. `regrouped` says who has left
    a group whose work they held.
    """

    new: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    regrouped: list[str] = field(default_factory=list)


def take_in(
    roster: Roster, lesson: Lesson, download: Path | None, worksheet: Path | None
) -> tuple[list[str], list[str]]:
    """What was done, and what the instructor must read."""
    sheet = read_sheet(worksheet) if worksheet else None
    report = take_download(roster, lesson, download or roster.course.submissions, sheet)
    new, again, same = len(report.new), len(report.replaced), len(report.unchanged)
    counts = f"{new} new, {again} handed in again, {same} as before"
    done = [f"Taken in from {download}: {counts}."] if download else []
    if who := few([roster.students[id].label if id in roster.students else id for id in report.replaced]):
        done.append(f"The earlier work of {who} is kept beside the new, in folders named .earlier-….")
    # Notebooks first: among a great many files, they are the ones that may be somebody's work.
    lines = sorted(report.unplaced, key=lambda line: ".ipynb" not in line)
    to_read = [f"Not placed ({len(lines)}):", *(f"  {line}" for line in lines[:MOST_LISTED])] if lines else []
    if len(lines) > MOST_LISTED:
        to_read.append(f"  and {len(lines) - MOST_LISTED} more")
    if sheet and sheet.participants:
        to_read += take_worksheet(roster, lesson, sheet, but=report.kept, with_download=bool(download))
    else:
        to_read += take_times(roster, lesson)
    to_read += report.regrouped
    if sheet and sheet.groups:
        to_read += grouping.groups_from_sheet(roster, lesson, sheet)
    elif download:
        to_read += grouping.groups_without_members(roster, lesson)
    return done, to_read


def take_download(roster: Roster, lesson: Lesson, download: Path, sheet: Sheet | None = None) -> ImportReport:
    """The sheet's students are enrolled first, unless the download is refused: then nothing changes."""
    course, place = roster.course, download.resolve()
    submitted = course.submissions.resolve()
    if place == submitted:
        return ImportReport(regrouped=_enrol(roster, lesson, sheet))
    if place.is_dir() and (submitted.is_relative_to(place) or place.is_relative_to(submitted)):
        raise InputError(
            f"{download} overlaps the course's own submitted/. Name the download alone, or nothing to grade what "
            "is there."
        )
    with tempfile.TemporaryDirectory(prefix="blackjack-download-") as scratch:
        entries, refused = unpack(download, Path(scratch))
        known = [*roster.students.values(), *(sheet.students if sheet else ())]
        submissions, unplaced = split_by_student(entries, lesson, course.lessons, known)
        report = ImportReport(unplaced=[*refused, *unplaced])
        if not submissions:
            cause = f" ({formgrader_safe(report.unplaced[0])})" if report.unplaced else ""
            raise InputError(
                f"{download} holds nobody's work{cause}. Give a download from {', '.join(filter(None, SYSTEMS))}, "
                "notebooks named for their students, or a folder for each student."
            )
        if other := other_lesson((work.to_copy() for work in submissions), lesson, course.lessons):
            raise InputError(
                f"Most notebooks in {download} are lesson {other.name}, not {lesson.name}, so nothing was "
                f"taken in. Name that lesson, or give the download of {lesson.name}."
            )
        report.regrouped = _enrol(roster, lesson, sheet)
        earlier = origins(course, lesson)
        submissions = grouping.with_members(roster, submissions, sheet, earlier)
        owners = list(zip(submissions, find_owners(roster, lesson, submissions), strict=True))
        senders = [(work.origin, who) for work, who in owners]
        report.regrouped += grouping.follow_download(roster, lesson, senders, earlier)
        # Before the work, so that a second try after a crash still knows which groups there were.
        grouping.groups_from_download(roster, lesson, senders, origins(course, lesson))
        for work, members in owners:
            _take(work, members[0], roster, lesson, report)
    roster.link()
    report.unplaced = [formgrader_safe(line) for line in report.unplaced]
    return report


def _enrol(roster: Roster, lesson: Lesson, sheet: Sheet | None) -> list[str]:
    if not sheet:
        return []
    grouping.forget_numbers(roster, lesson, sheet)
    roster.enrol(sheet.students)
    return grouping.follow_sheet(roster, lesson, sheet)


def _take(work: Submission, student: Student, roster: Roster, lesson: Lesson, report: ImportReport) -> None:
    folder = roster.course.submitted(lesson, roster.folder(student))
    files, notes = work.to_copy(), list(work.origin.notes)
    failed = [file.entry for file in work.files if file.entry.problem]
    report.unplaced += [f"{entry.path}: {entry.problem}" for entry in failed]
    notes += [f"{tidy(entry.parts[-1])} was left out: {entry.problem}." for entry in failed[:MOST_NOTES]]
    origin, before = (replace(work.origin, digest=_digest(files), notes=tuple(notes)), read_origin(folder))

    if folder.is_dir() and origin.digest == _digest_here(folder, files):
        if before and before.lms == origin.lms and SYSTEMS[origin.lms].has_participants:
            write_origin(folder, keeping_worksheet(origin, before))
        elif before and before.time and before.lms == origin.lms:
            # The same work was there at the earlier time.
            write_origin(folder, replace(origin, time=min(before.time, origin.time or before.time)))
        elif not before or before.attachment <= origin.attachment:
            write_origin(folder, origin)
        report.unchanged.append(student.id)
    elif folder.is_dir() and (reason := _why_keep(origin, files, folder, lesson, roster.course)):
        report.kept.append(student.id)
        report.unplaced.append(f"{work.files[0].entry.path}: {reason.format(student.label)}")
    else:
        (report.replaced if folder.is_dir() else report.new).append(student.id)
        if folder.is_dir():
            # New work was not handed in when the old was. Grading stores its own time, if it has one.
            marks = LessonMarks(roster.book, lesson, roster.course.config)
            marks.set_timestamp(student.id, None)
            marks.commit()
        deliver(folder, files, origin)


def _digest_here(folder: Path, incoming: Mapping[str, Path]) -> str:
    """To compare with the files that come in. The same work without its receipts is not new work."""
    if origin := read_origin(folder):
        return origin.digest
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return _digest({name: path for name, path in files.items() if name in incoming or name not in RECEIPTS})


def _digest(files: Mapping[str, Path]) -> str:
    total = hashlib.sha256()
    for name in sorted(files):
        with files[name].open("rb") as file:
            total.update(name.encode(errors="replace") + hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def _why_keep(origin: Origin, files: Mapping[str, Path], folder: Path, lesson: Lesson, course: Course) -> str:
    """Why these files must not replace the folder's, with {} for the student. Empty if they may."""
    readable = lesson_in(files_to_grade(files), lesson, course.lessons) is lesson
    readable_here = lesson_in(candidates(folder), lesson, course.lessons) is lesson
    # Where nothing can be graded, the instructor may want an earlier notebook back.
    earlier = [] if readable and not readable_here else earlier_versions(folder)
    if any(_is_older(origin, files, read_origin(place), place) for place in (folder, *earlier)):
        return "newer work by {} is here already"
    for place in earlier:
        before = read_origin(place)
        # A higher file id or a later time shows that the student went back to the old work on purpose.
        uploaded_again = before and _came_before(before, origin)
        if not uploaded_again and origin.digest == _digest_here(place, files):
            return "it was taken in before, and newer work by {} has replaced it"
    if readable_here and not readable:
        return "it holds no readable copy of this lesson, so the earlier work by {} stays"
    return ""


def _came_before(one: Origin, other: Origin) -> bool:
    return one.lms == other.lms and (0 < one.attachment < other.attachment or "" < one.time < other.time)


def _is_older(origin: Origin, files: Mapping[str, Path], before: Origin | None, folder: Path) -> bool:
    if before and _came_before(origin, before):
        return True
    new, old = _time(files.get(TIMESTAMP)), _time(folder / TIMESTAMP)
    return bool(new and old and new < old)


def _time(path: Path | None) -> datetime | None:
    try:
        return parse_utc(path.read_bytes()[:1000].decode().strip()) if path else None
    except (OSError, ValueError, OverflowError):
        return None
