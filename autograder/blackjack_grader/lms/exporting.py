"""Writes the table of grades and the feedback zips, and says what in them needs a person."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import as_csv
from blackjack_course.files.saving import save
from blackjack_grader.grading.batch import Feedback
from blackjack_grader.grading.status import MEANINGS, TESTS_CHANGED, full_marks, has_work, statuses
from blackjack_grader.intake.delivery import origins
from blackjack_grader.lms.feedback_zip import feedback_zip
from blackjack_grader.lms.tables import Grades, canvas_table, moodle_table, plain_table
from blackjack_grader.lms.worksheet import Worksheet, read_worksheet
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few
from blackjack_grader.roster.roster import Roster


@dataclass(frozen=True)
class Exported:
    """`feedback` is the number of pages in each zip."""

    grades: Grades
    feedback: dict[Path, int]
    warnings: list[str]


def export_grades(
    roster: Roster,
    out: Path,
    feedback: Feedback,
    *,
    form: str = "csv",
    lessons: Sequence[Lesson] = (),
    worksheet: Path | None = None,
    hold_unmarked: bool = False,
) -> Exported:
    course = roster.course
    if out.is_dir() or out.suffix.lower() not in (".csv", ".txt", ""):
        raise InputError(
            f"The grades are written as a CSV file, which {out} is not. Use a name like grades.csv."
        )
    if worksheet and form != "moodle":
        raise InputError("A worksheet is Moodle's: add --format moodle.")
    chosen = list(dict.fromkeys(lessons)) or [lesson for lesson in course.lessons if has_work(course, lesson)]
    if not chosen:
        raise InputError("Nothing has been handed in yet. First: blackjack-teach grade LESSON DOWNLOAD")

    if form == "moodle":
        sheet = _worksheet(worksheet, out)
        lesson = _lesson_of(roster, sheet, chosen)
        grades = {lesson: statuses(roster, lesson)}
        table = moodle_table(sheet, lesson, grades[lesson], hold_unmarked)
    else:
        if form == "canvas" and not lessons:
            chosen = list(filter(full_marks, chosen)) or chosen
        grades = {lesson: statuses(roster, lesson) for lesson in chosen}
        table = (canvas_table if form == "canvas" else plain_table)(grades, hold_unmarked)
    save(out, as_csv(table.rows, for_excel=form == "csv"))

    zips, warnings = {}, [*_flags(grades, hold_unmarked), *table.warnings, *roster.doubts()]
    for lesson, everybody in grades.items():
        packed, pages, lost = feedback_zip(course, lesson, everybody, feedback)
        if pages:
            # An LMS takes feedback for one assignment at a time.
            path = out.with_name(f"{out.stem}-feedback-{lesson.name}.zip")
            save(path, packed)
            zips[path] = pages
        if lost:
            warnings.append(f"{lesson.name}: there is no feedback for {few(lost)}. Run `grade` again.")
    return Exported(grades, zips, warnings)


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
