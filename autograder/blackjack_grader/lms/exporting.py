"""Writes the table of grades and the feedback zips, and says what in them needs a person."""

import io
import math
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.attempts.worksheets import DRAFT
from blackjack_grader.grading import autograded
from blackjack_grader.grading.status import MEANINGS, TESTS_CHANGED, StudentStatus, lost_lessons
from blackjack_grader.grading.storing import Feedback
from blackjack_grader.lms.assignments import Assignment, MarkedExam, statuses
from blackjack_grader.lms.class_list import read_sheet
from blackjack_grader.lms.filling import GradeTables, fill_given_sheet, fill_new_sheet
from blackjack_grader.lms.sheet import Sheet
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.lms.systems.base import ExportRequest, Grades, System
from blackjack_grader.lms.systems.plain import long_table
from blackjack_grader.model.course import Course
from blackjack_grader.model.names import short_list


def export_grades(export: ExportRequest, form: str, feedback: Feedback) -> tuple[list[str], list[str]]:
    """What was written, and what the instructor must read."""
    roster, course, out = export.roster, export.roster.course, export.out
    system, sheet = _system_and_sheet(export, form)
    if out.is_dir() or out.suffix.lower() not in system.endings:
        raise InputError(
            f"The grades are written as a CSV file, which {out} is not. Use a name like grades.csv."
        )
    if export.out_of is not None and not (math.isfinite(export.out_of) and export.out_of > 0):
        raise InputError(f"--out-of is {export.out_of:g}. Give a number above 0.")
    gone = lost_lessons(roster)
    if not export.lessons:
        raise InputError(
            " ".join(gone) or "Nothing has been handed in yet. First: blackjack-teach grade LESSON DOWNLOAD"
        )

    filled = _grade_tables(system, sheet, export)
    grades = filled.grades
    save(out, system.encode(filled.rows, out.suffix.lower()))
    done = [f"Grades for {', '.join(lesson.name for lesson in grades)}: {out}"]
    warnings = [
        *_write_partial_tables(system, filled, out),
        *_status_warnings(grades, system, export.hold_unmarked),
        *(line for one in grades if isinstance(one, MarkedExam) for line in one.warnings),
        *gone,
        *filled.warnings,
        *roster.doubts(),
        *system.advice(grades, is_new=sheet is None),
    ]
    for lesson, everybody in grades.items():
        packed, pages, lost = _feedback_zip(course, lesson, everybody, feedback)
        if pages:
            # An LMS takes feedback for one assignment at a time.
            path = out.with_name(f"{out.stem}-feedback-{lesson.name}.zip")
            save(path, packed)
            done.append(f"Feedback for {pages}: {path}")
        if lost:
            warnings.append(f"{lesson.name}: there is no feedback for {short_list(lost)}. Run `grade` again.")
    return done, warnings


def _write_partial_tables(system: System, filled: GradeTables, out: Path) -> list[str]:
    """One that an earlier export left is removed, since it would put old grades back."""
    lines = []
    for lesson in filled.grades:
        path = out.with_name(f"{out.stem}-rest-{lesson.name}{out.suffix}")
        if lesson in filled.rest:
            save(path, system.encode(filled.rest[lesson], out.suffix.lower()))
            lines.append(
                f"Upload {path} too. It has {lesson.name} for those who lack a grade in another lesson."
            )
        else:
            path.unlink(missing_ok=True)
    return lines


def _system_and_sheet(export: ExportRequest, form: str) -> tuple[System, Sheet | None]:
    """With no other format asked for, a worksheet shows which system it is for."""
    formats = {name.lower() or "csv": system for name, system in SYSTEMS.items() if system.sheet_name}
    if not (system := formats.get(form.lower())):
        raise InputError(f"There is no format {form!r}. Choose from: {', '.join(sorted(formats))}.")
    if not export.worksheet:
        with suppress(InputError):
            if system.has_participants and (sheet := read_sheet(export.out)).system == system.name:
                return system, sheet
        return system, None
    sheet = read_sheet(export.worksheet)
    if system.name and sheet.system != system.name:
        advice = (
            f"It is {sheet.system}'s: use --format {sheet.system.lower()}."
            if sheet.system
            else system.sheet_advice
        )
        raise InputError(f"{export.worksheet} is not a {system.name} {system.sheet_name}. {advice}")
    return SYSTEMS[sheet.system], sheet


def _grade_tables(system: System, sheet: Sheet | None, export: ExportRequest) -> GradeTables:
    if sheet:
        return fill_given_sheet(system, sheet, export)
    if system.name:
        return fill_new_sheet(system, export)
    grades = {lesson: statuses(export.roster, lesson) for lesson in export.lessons}
    return GradeTables(grades, long_table(grades, export), [])


def _status_warnings(grades: Grades, system: System, hold_unmarked: bool) -> list[str]:
    # First, since it puts every other line in doubt.
    lines = [
        f"{lesson.name}: the tests have changed since {count} of these {'was' if count == 1 else 'were'} graded. "
        f"Run `blackjack-teach grade {lesson.name}`, and export again."
        for lesson, everybody in grades.items()
        if (count := sum(TESTS_CHANGED in one.cautions for one in everybody))
    ]
    for lesson, everybody in grades.items():
        for status, meaning in MEANINGS.items():
            if who := [one.student.label for one in everybody if one.status == status]:
                done, advice = "given no grade", ""
                if status == "unmarked" and not hold_unmarked:
                    done = "given the points so far, if any"
                elif status == "excused" and system.excused:
                    done = f"written as {system.excused}"
                elif status == "excused":
                    advice = f" {system.name}'s file has no word for that. {system.excuse_advice}"
                lines.append(
                    f"{lesson.name}: {len(who)} {status} ({meaning}), {done}: {short_list(who)}.{advice}"
                )
        lines += [
            f"{lesson.name}: {one.student.label}: {one.notes[0]}"
            for one in everybody
            if one.status == "unsettled" and not one.shared_from
        ]
        noted = defaultdict(list)
        for one in everybody:
            for note in one.cautions:
                noted[note].append(one.student.label)
            if DRAFT in one.notes:
                noted[DRAFT].append(one.student.label)
            if one.marks and one.marks.late_penalty and one.status != "unsettled":
                noted["A late penalty was taken off."].append(one.student.label)
        noted.pop(TESTS_CHANGED, None)
        lines += [
            f"{lesson.name}: {note.removesuffix('.')}: {short_list(who)}." for note, who in noted.items()
        ]
    return lines


def _feedback_page(course: Course, lesson: Assignment, one: StudentStatus, feedback: Feedback) -> str | None:
    if not one.result:
        return None
    if isinstance(lesson, MarkedExam):
        return lesson.feedback(one)
    notebook = autograded.read(course.autograded(lesson, one.author.id)) if one.marks else None
    if one.marks and not notebook:
        return None
    page = feedback(lesson, one.result, notebook, one.marks)
    if not course.read_only:
        save(course.feedback(lesson, one.student.id), page)
    return page


def _feedback_zip(
    course: Course, lesson: Assignment, everybody: Sequence[StudentStatus], feedback: Feedback
) -> tuple[bytes, int, list[str]]:
    """The zip, the number of pages in it, and who has marks but no page. feedback/ is refreshed on the way."""
    packed, lost = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w") as archive:
        for one in everybody:
            if one.status == "unsettled":
                continue
            if not (page := _feedback_page(course, lesson, one, feedback)):
                lost += [one.student.label] * bool(one.marks)
                continue
            name = f"{lesson.name if isinstance(lesson, MarkedExam) else lesson.notebook}-feedback.html"
            # A member who still holds an earlier group's work must not send this group's page to that one.
            origin = None if one.shared_from and one.origin and one.origin.group else one.origin
            own_name = SYSTEMS[origin.lms].feedback_name(origin, name) if origin else None
            if own_name in archive.NameToInfo:
                own_name = None
            # Without a date, so that the same marks give the same zip.
            member = zipfile.ZipInfo(own_name or f"{one.student.id}/{name}")
            member.external_attr = 0o100644 << 16
            archive.writestr(member, page, zipfile.ZIP_DEFLATED)
        pages = len(archive.namelist())
    return packed.getvalue(), pages, lost
