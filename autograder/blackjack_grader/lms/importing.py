"""Takes a download in: finds whose each submission is, and keeps those that are new as attempts."""

import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_grader.attempts import store
from blackjack_grader.attempts.adopting import stamp_time
from blackjack_grader.attempts.settling import settle, store_all_attempts
from blackjack_grader.attempts.store import Attempt, is_same_upload
from blackjack_grader.intake.delivery import Origin, origins, read_stamp
from blackjack_grader.intake.unpacking import unpack
from blackjack_grader.lms import grouping, worksheets
from blackjack_grader.lms.class_list import read_sheet
from blackjack_grader.lms.layouts import split_by_student
from blackjack_grader.lms.owners import find_owners
from blackjack_grader.lms.sheet import Sheet
from blackjack_grader.lms.submission import Submission
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.lms.wrong_lesson import other_lesson
from blackjack_grader.model.course import TIMESTAMP, folders_in
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import clean_name, formgrader_safe, printable, short_list
from blackjack_grader.roster.roster import Roster

MOST_NOTES, MOST_LISTED = 3, 200


@dataclass
class ImportReport:
    """The students' ids by what the download had of them, and a line for each file that was not placed.

    `about_groups` is what the instructor must read of groups, and `about_times` of a worksheet's times.
    """

    new: list[str] = field(default_factory=list)
    again: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    about_groups: list[str] = field(default_factory=list)
    about_times: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Source:
    """What holds of all the work in one download. See `Attempt`."""

    seen: float
    emailed: bool


def take_in(
    roster: Roster, lesson: Lesson, download: Path | None, worksheet: Path | None
) -> tuple[list[str], list[str]]:
    """What was done, and what the instructor must read."""
    report = take_download(roster, lesson, download, worksheet) if download or worksheet else ImportReport()
    counts = f"{len(report.new)} new, {len(report.again)} handed in again, {len(report.unchanged)} as before"
    done = [f"Taken in from {download}: {counts}."] if download else []
    if who := short_list([roster.students[id].label if id in roster.students else id for id in report.again]):
        done.append(f"Every attempt of {who} is kept. To see them: blackjack-teach attempts {lesson.name}")
    # Notebooks first: among a great many files, they are the ones that may be somebody's work.
    lines = sorted(report.unplaced, key=lambda line: ".ipynb" not in line)
    to_read = [f"Not placed ({len(lines)}):", *(f"  {line}" for line in lines[:MOST_LISTED])] if lines else []
    if len(lines) > MOST_LISTED:
        to_read.append(f"  and {len(lines) - MOST_LISTED} more")
    return done, [*to_read, *report.about_times, *report.about_groups]


def take_download(
    roster: Roster, lesson: Lesson, download: Path | None, worksheet: Path | None = None
) -> ImportReport:
    """If the download is refused, nothing changes."""
    course, report = roster.course, ImportReport()
    sheet = read_sheet(worksheet) if worksheet else None
    with tempfile.TemporaryDirectory(prefix="blackjack-download-") as scratch:
        submissions: list[Submission] = []
        seen = worksheet.stat().st_mtime if worksheet else 0.0
        if download and download.resolve() != course.submissions.resolve():
            submissions, report.unplaced = _read(roster, lesson, download, sheet, Path(scratch))
            seen = _date_of(download)
        kept = store_all_attempts(roster, lesson)[0]
        names = [one.origin.name for one in kept] + [one.origin.name for one in submissions]
        teams: Sheet | None
        if sheet:
            teams = worksheets.with_real_groups(sheet, names)
            grouping.forget_numbers(roster, lesson, teams)
            roster.enrol(sheet.students)
            report.about_groups += grouping.follow_sheet(roster, lesson, teams)
            worksheets.store_worksheet(roster, lesson, sheet, seen)
        else:
            teams = worksheets.groups_for(roster, lesson, submissions, kept)
        if submissions:
            emailed = bool(download and download.suffix.lower() == ".ipynb")
            _store_attempts(roster, lesson, submissions, teams, _Source(seen, emailed), report)
    settle(roster, lesson)
    roster.link()
    if teams and teams.groups:
        report.about_groups += grouping.groups_from_sheet(roster, lesson, teams)
    elif submissions:
        report.about_groups += grouping.groups_without_members(roster, lesson)
    report.about_times = worksheets.describe_times_read(roster, lesson, sheet, settle(roster, lesson))
    report.unplaced = [formgrader_safe(line) for line in report.unplaced]
    return report


def _read(
    roster: Roster, lesson: Lesson, download: Path, sheet: Sheet | None, scratch: Path
) -> tuple[list[Submission], list[str]]:
    """The download's submissions, and a line for each file that is in none."""
    course, place, submitted = roster.course, download.resolve(), roster.course.submissions.resolve()
    if place.is_dir() and (submitted.is_relative_to(place) or place.is_relative_to(submitted)):
        raise InputError(
            f"{download} overlaps the course's own submitted/. Name the download alone, or nothing to grade what "
            "is there."
        )
    entries, refused = unpack(download, scratch)
    known = [*roster.students.values(), *(sheet.students if sheet else ())]
    submissions, unplaced = split_by_student(entries, lesson, course.lessons, known)
    unplaced = [*refused, *unplaced]
    if not submissions:
        cause = f" ({formgrader_safe(unplaced[0])})" if unplaced else ""
        raise InputError(
            f"{download} holds nobody's work{cause}. Give a download from {', '.join(filter(None, SYSTEMS))}, "
            "notebooks named for their students, or a folder for each student."
        )
    if other := other_lesson((work.to_copy() for work in submissions), lesson, course.lessons):
        raise InputError(
            f"Most notebooks in {download} are lesson {other.name}, not {lesson.name}, so nothing was "
            f"taken in. Name that lesson, or give the download of {lesson.name}."
        )
    unplaced += [
        f"{file.entry.path}: {file.entry.problem}"
        for work in submissions
        for file in work.files
        if file.entry.problem
    ]
    return list(map(_with_digest_and_time, submissions)), unplaced


def _date_of(download: Path) -> float:
    """When it was saved: for a folder, when its newest file was. Unlike the day of a command, that stays the same."""
    files = [path for path in download.rglob("*") if path.is_file() and not path.name.startswith(".")]
    return max(path.stat().st_mtime for path in files or [download])


def _with_digest_and_time(work: Submission) -> Submission:
    """With what only its files can say."""
    files, failed = work.to_copy(), [file.entry for file in work.files if file.entry.problem]
    notes = tuple(
        f"{clean_name(entry.parts[-1])} was left out: {entry.problem}." for entry in failed[:MOST_NOTES]
    )
    time = stamp_time(read_stamp(files[TIMESTAMP])) if TIMESTAMP in files else work.origin.time
    return replace(
        work, origin=replace(work.origin, digest=store.files_digest(files), notes=notes, time=time)
    )


def _store_attempts(
    roster: Roster,
    lesson: Lesson,
    submissions: Sequence[Submission],
    teams: Sheet | None,
    source: _Source,
    report: ImportReport,
) -> None:
    course, earlier, kept = roster.course, origins(roster.course, lesson), _StoredAttempts(roster, lesson)
    by_sender = defaultdict(list)
    for work in submissions:
        by_sender[work.origin.lms, work.origin.user or work.origin.name].append(work)
    latest = [max(some, key=lambda work: work.origin.time) for some in by_sender.values()]
    holders = {place: one.student for place, work in enumerate(latest) for one in kept.copies_of(work)}
    latest = grouping.with_members(roster, latest, teams, earlier)
    owners = find_owners(roster, lesson, latest, holders)
    senders = [(work.origin, members) for work, members in zip(latest, owners, strict=True)]
    report.about_groups += grouping.follow_download(roster, lesson, senders, earlier)
    # Before the work, so that a second try after a crash still knows which groups there were.
    grouping.groups_from_download(roster, lesson, senders, origins(course, lesson))
    # Work may have moved with its group.
    kept = _StoredAttempts(roster, lesson)
    for some, (sender, members) in zip(by_sender.values(), senders, strict=True):
        student = members[0]
        folder = course.submitted(lesson, roster.folder(student))
        before, added = {one.content for one in store.load(folder) if not one.withdrawn}, set()
        for work in (replace(one, origin=replace(one.origin, group=sender.group)) for one in some):
            if copies := kept.copies_of(work):
                added |= {
                    _seen_again(one, work.origin, source).content
                    for one in copies
                    if one.student == student.id
                }
                continue
            paths = tuple(printable(file.entry.path) for file in work.files[:MOST_NOTES])
            new = Attempt("", folder, work.origin, "", (source.seen,), work.people, paths, source.emailed)
            added.add(store.add(folder, new, work.to_copy()).content)
        outcome = report.unchanged if added <= before else report.again if before else report.new
        outcome.append(student.id)


class _StoredAttempts:
    """The attempts at a lesson that are kept already."""

    def __init__(self, roster: Roster, lesson: Lesson) -> None:
        self._by_digest = defaultdict(list)
        for name in folders_in(roster.course.submissions):
            for attempt in store.load(roster.course.submitted(lesson, name)):
                self._by_digest[attempt.origin.digest].append(attempt)

    def copies_of(self, work: Submission) -> list[Attempt]:
        return [one for one in self._by_digest[work.origin.digest] if is_same_upload(one.origin, work.origin)]


def _seen_again(attempt: Attempt, origin: Origin, source: _Source) -> Attempt:
    """A system may change a name or a mark of lateness, so the newest download's word counts."""
    is_newest = source.seen >= attempt.seen[-1]
    return store.update(
        attempt,
        origin=replace(origin, time=attempt.origin.time or origin.time) if is_newest else attempt.origin,
        seen=tuple(sorted({*attempt.seen, source.seen})),
        emailed=attempt.emailed or source.emailed,
        withdrawn=False,
    )
