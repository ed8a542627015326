"""Takes a download in: finds whose each submission is, and copies what is new into submitted/."""

import hashlib
import re
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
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
from blackjack_grader.lms.layouts import Submission, is_notebook, split_by_student
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.lms.systems.moodle import take_times
from blackjack_grader.lms.systems.moodle_worksheet import read_worksheet
from blackjack_grader.lms.wrong_lesson import files_to_grade, lesson_in, other_lesson
from blackjack_grader.model.course import RECEIPTS, TIMESTAMP, Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few, file_name, formgrader_safe, tidy
from blackjack_grader.model.student import Student
from blackjack_grader.roster.matching import match, name_keys
from blackjack_grader.roster.roster import Roster

MOST_NOTES, MOST_LISTED = 3, 200


@dataclass
class ImportReport:
    """The students' ids by what became of their work, and a line for each file that was not placed.

    `kept` are those whose work here stays, though the download has something else.
    """

    new: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)


def take_in(
    roster: Roster, lesson: Lesson, download: Path | None, worksheet: Path | None
) -> tuple[list[str], list[str]]:
    """What was done, and what the instructor must read."""
    sheet = read_worksheet(worksheet) if worksheet else None
    participants = [participant.student for participant in sheet.participants] if sheet else []
    if sheet and not download:
        roster.enrol(participants)
    report = take_download(roster, lesson, download, participants) if download else ImportReport()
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
    return done, to_read + (take_times(roster, lesson, sheet, but=report.kept) if sheet else [])


def take_download(
    roster: Roster, lesson: Lesson, download: Path, listed: Sequence[Student] = ()
) -> ImportReport:
    """`listed` are enrolled first, unless the download is refused: then nothing changes."""
    course, place = roster.course, download.resolve()
    submitted = course.submissions.resolve()
    if place == submitted:
        roster.enrol(listed)
        return ImportReport()
    if place.is_dir() and (submitted.is_relative_to(place) or place.is_relative_to(submitted)):
        raise InputError(
            f"{download} overlaps the course's own submitted/. Name the download alone, or nothing to grade what "
            "is there."
        )
    with tempfile.TemporaryDirectory(prefix="blackjack-download-") as scratch:
        entries, refused = unpack(download, Path(scratch))
        submissions, unplaced = split_by_student(entries, lesson, course.lessons)
        report = ImportReport(unplaced=[*refused, *unplaced])
        if not submissions:
            cause = f" ({formgrader_safe(report.unplaced[0])})" if report.unplaced else ""
            raise InputError(
                f"{download} holds nobody's work{cause}. Give a Canvas or Moodle download, notebooks named for "
                "their students, or a folder for each student."
            )
        if other := other_lesson((_files(work)[0] for work in submissions), lesson, course.lessons):
            raise InputError(
                f"Most notebooks in {download} are lesson {other.name}, not {lesson.name}, so nothing was "
                f"taken in. Name that lesson, or give the download of {lesson.name}."
            )
        if listed:
            roster.enrol(listed)
        for work, student in zip(submissions, _owners(roster, lesson, submissions), strict=True):
            _take(work, student, roster, lesson, report)
    roster.link()
    report.unplaced = [formgrader_safe(line) for line in report.unplaced]
    return report


def _owners(roster: Roster, lesson: Lesson, submissions: Sequence[Submission]) -> list[Student]:
    earlier = origins(roster.course, lesson)
    by_user = {(origin.lms, origin.user): id for id, origin in earlier.items() if origin.lms}
    named = [work.origin for work in submissions]
    newcomers = [SYSTEMS[origin.lms].describe(origin, named) for origin in named]
    keys = [(origin.lms, origin.user) for origin in named]
    lms_of = {newcomer: origin.lms for newcomer, origin in zip(newcomers, named, strict=True)}
    found = {place: roster.students[by_user[key]] for place, key in enumerate(keys) if key in by_user}

    def possible(newcomer: Student, student: Student) -> bool:
        """Two participants of one assignment are two people."""
        system = SYSTEMS[earlier[student.id].lms if student.id in earlier else ""]
        return not (system.has_participants and lms_of[newcomer] == system.name)

    rest = [place for place in range(len(submissions)) if place not in found]
    spoken_for = {student.id for student in found.values()}
    free = [student for id, student in roster.students.items() if id not in spoken_for]
    found |= {rest[at]: known for at, known in match([newcomers[at] for at in rest], free, possible).items()}

    everybody = (*roster.students.values(), *(newcomers[place] for place in rest if place not in found))
    bearers = Counter(key for student in everybody for key in name_keys(student))
    owners = []
    for place, newcomer in enumerate(newcomers):
        if known := found.get(place):
            owners.append(known.filled_from(newcomer))
            roster.students[known.id] = owners[-1]
            continue
        lms, user = keys[place]
        if SYSTEMS[lms].has_participants and any(bearers[key] > 1 for key in name_keys(newcomer)):
            newcomer = replace(newcomer, id=f"{newcomer.id} ({user})")
        owners.append(roster.add(newcomer))
    roster.save()
    return owners


def _take(work: Submission, student: Student, roster: Roster, lesson: Lesson, report: ImportReport) -> None:
    folder = roster.course.submitted(lesson, roster.folder(student))
    files, notes = _files(work)
    failed = [file.entry for file in work.files if file.entry.problem]
    report.unplaced += [f"{entry.path}: {entry.problem}" for entry in failed]
    notes += [f"{tidy(entry.parts[-1])} was left out: {entry.problem}." for entry in failed[:MOST_NOTES]]
    origin, before = (replace(work.origin, digest=_digest(files), notes=tuple(notes)), read_origin(folder))

    if folder.is_dir() and origin.digest == _digest_here(folder, files):
        if not before or before.attachment <= origin.attachment:
            # A participant's late mark comes from the worksheet, not from the download.
            timed = bool(before and before.late and SYSTEMS[origin.lms].has_participants)
            write_origin(folder, replace(origin, late=origin.late or timed))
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


def _files(work: Submission) -> tuple[dict[str, Path], list[str]]:
    """What to copy, by its safe name in the student's folder."""

    def first_name(name: str) -> str:
        return re.sub(r"-\d+(?=\.\w+$)", "", name)

    # Canvas adds -1 to a name that was used before, and gives later files higher ids.
    newest: Counter[str] = Counter()
    for file in work.files:
        newest[first_name(file.parts[0])] = max(newest[first_name(file.parts[0])], file.attachment)
    files: dict[str, Path] = {}
    notes = []
    used_files: set[str] = set()
    used_folders: set[str] = set()
    for number, file in enumerate(work.files):
        if not file.entry.content:
            continue
        parts = [file_name(part) for part in (*file.parts[:-1][:4], file.parts[-1])]
        if file.attachment < newest[first_name(file.parts[0])]:
            notes += [f"{parts[0]} is an earlier attempt, and was set aside."] * is_notebook(parts[-1])
            parts.insert(0, ".earlier")
        folders = {"/".join(parts[:end]).casefold() for end in range(1, len(parts))}
        name = "/".join(parts)
        # The time of handing in is not for a student to upload.
        forged = parts[0].casefold() in RECEIPTS and (bool(work.origin.lms) or len(parts) > 1)
        if forged or folders & used_files or name.casefold() in used_files or name.casefold() in used_folders:
            # No safe name holds a #, so this one is free.
            name, folders = f"{'.earlier/' * (parts[0] == '.earlier')}{number}#{parts[-1]}", set()
        used_files.add(name.casefold())
        used_folders |= folders
        files[name] = file.entry.content
    return files, list(dict.fromkeys(notes))[:MOST_NOTES]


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
        # A higher file id shows that the student went back to the old work on purpose.
        uploaded_again = before and 0 < before.attachment < origin.attachment
        if not uploaded_again and origin.digest == _digest_here(place, files):
            return "it was taken in before, and newer work by {} has replaced it"
    if readable_here and not readable:
        return "it holds no readable copy of this lesson, so the earlier work by {} stays"
    return ""


def _is_older(origin: Origin, files: Mapping[str, Path], before: Origin | None, folder: Path) -> bool:
    if before and origin.attachment and before.attachment:
        return origin.attachment < before.attachment
    new, old = _time(files.get(TIMESTAMP)), _time(folder / TIMESTAMP)
    return bool(new and old and new < old)


def _time(path: Path | None) -> datetime | None:
    try:
        return parse_utc(path.read_bytes()[:1000].decode().strip()) if path else None
    except (OSError, ValueError, OverflowError):
        return None
