"""Writes the table of grades and the feedback zips, and says what in them needs a person."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Sequence

from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import as_csv
from blackjack_course.files.saving import save
from blackjack_grader.grading import autograded
from blackjack_grader.grading.batch import Feedback
from blackjack_grader.grading.status import MEANINGS, TESTS_CHANGED, StudentStatus
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.lms.systems.base import Export, Grades
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few


def export_grades(export: Export, form: str, feedback: Feedback) -> tuple[list[str], list[str]]:
    """What was written, and what the instructor must read."""
    course, out = export.roster.course, export.out
    if out.is_dir() or out.suffix.lower() not in (".csv", ".txt", ""):
        raise InputError(
            f"The grades are written as a CSV file, which {out} is not. Use a name like grades.csv."
        )
    if export.worksheet and form != "moodle":
        raise InputError("A worksheet is Moodle's: add --format moodle.")
    if not export.lessons:
        raise InputError("Nothing has been handed in yet. First: blackjack-teach grade LESSON DOWNLOAD")

    grades, rows, doubts = SYSTEMS["" if form == "csv" else form.title()].table(export)
    save(out, as_csv(rows, for_excel=form == "csv"))
    done = [f"Grades for {', '.join(lesson.name for lesson in grades)}: {out}"]
    warnings = [*_flags(grades, export.hold_unmarked), *doubts, *export.roster.doubts()]
    for lesson, everybody in grades.items():
        packed, pages, lost = _feedback_zip(course, lesson, everybody, feedback)
        if pages:
            # An LMS takes feedback for one assignment at a time.
            path = out.with_name(f"{out.stem}-feedback-{lesson.name}.zip")
            save(path, packed)
            done.append(f"Feedback for {pages}: {path}")
        if lost:
            warnings.append(f"{lesson.name}: there is no feedback for {few(lost)}. Run `grade` again.")
    return done, warnings


def _flags(grades: Grades, hold_unmarked: bool) -> list[str]:
    # First, since it puts every other line in doubt.
    lines = [
        f"{lesson.name}: the tests have changed since {count} of these were graded. "
        f"Run `blackjack-teach grade {lesson.name}`, and export again."
        for lesson, everybody in grades.items()
        if (count := sum(TESTS_CHANGED in one.cautions for one in everybody))
    ]
    for lesson, everybody in grades.items():
        for status, meaning in MEANINGS.items():
            if who := [one.student.label for one in everybody if one.status == status]:
                so_far = status == "unmarked" and not hold_unmarked
                done = "given the points so far" if so_far else "left blank"
                lines.append(f"{lesson.name}: {len(who)} {status} ({meaning}), {done}: {few(who)}.")
        noted = defaultdict(list)
        for one in everybody:
            for note in one.cautions:
                noted[note].append(one.student.label)
            if one.marks and one.marks.late_penalty:
                noted["A late penalty was taken off."].append(one.student.label)
        noted.pop(TESTS_CHANGED, None)
        lines += [f"{lesson.name}: {note.removesuffix('.')}: {few(who)}." for note, who in noted.items()]
    return lines


def _feedback_zip(
    course: Course, lesson: Lesson, statuses: Sequence[StudentStatus], feedback: Feedback
) -> tuple[bytes, int, list[str]]:
    """The zip, the number of pages in it, and who has marks but no page. feedback/ is refreshed on the way."""
    packed, lost = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w") as archive:
        for one in statuses:
            notebook = autograded.read(course.autograded(lesson, one.student.id)) if one.marks else None
            if not one.result or (one.marks and not notebook):
                lost += [one.student.label] * bool(one.marks)
                continue
            page = feedback(lesson, one.result, notebook, one.marks)
            save(course.feedback(lesson, one.student.id), page)
            name = f"{lesson.notebook}-feedback.html"
            own_name = SYSTEMS[one.origin.lms].feedback_name(one.origin, name) if one.origin else None
            # Without a date, so that the same marks give the same zip.
            member = zipfile.ZipInfo(own_name or f"{one.student.id}/{name}")
            member.external_attr = 0o100644 << 16
            archive.writestr(member, page, zipfile.ZIP_DEFLATED)
        pages = len(archive.namelist())
    return packed.getvalue(), pages, lost
