"""The three tables: plain, Canvas's import, and Moodle's worksheet filled in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import points
from blackjack_grader.grading.status import StudentStatus, full_marks
from blackjack_grader.lms.worksheet import Worksheet, as_number
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import few
from blackjack_grader.roster.matching import match

Grades = Mapping[Lesson, Sequence[StudentStatus]]
PLAIN_HEADING = [
    "student",
    "name",
    "roster_id",
    "email",
    "lesson",
    "status",
    "score",
    "max_score",
    "autograded",
    "late",
    "late_penalty",
    "notes",
]


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]
    warnings: list[str] = field(default_factory=list)


def plain_table(grades: Grades, hold_unmarked: bool) -> Table:
    rows = [PLAIN_HEADING]
    for lesson, statuses in grades.items():
        for one in statuses:
            student, marks = one.student, one.marks
            rows.append(
                [
                    *(student.id, student.name, student.number, student.email, lesson.name, one.status),
                    points(_score(one, hold_unmarked)),
                    points(full_marks(lesson)),
                    points(one.result.score if marks and one.result else None),
                    one.late,
                    points(marks.late_penalty if marks and marks.late_penalty else None),
                    " ".join((*one.notes, *one.cautions)),
                ]
            )
    return Table(rows)


def canvas_table(grades: Grades, hold_unmarked: bool) -> Table:
    """Canvas finds a student by ID, then by the SIS columns, then by name."""
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *(lesson.name for lesson in grades)],
        ["Points Possible", "", "", "", "", *(points(full_marks(lesson)) for lesson in grades)],
    ]
    unknown = []
    for statuses in zip(*grades.values(), strict=True):
        student = statuses[0].student
        scores = [points(_score(one, hold_unmarked)) for one in statuses]
        # An id from a roster's other columns could be somebody else's Canvas ID, so it never goes there.
        login = student.login or ("" if student.canvas_id else student.email or student.id)
        name = student.sortable_name or student.id
        rows.append([name, student.canvas_id, student.number, login, student.section, *scores])
        if any(scores) and not student.canvas_id:
            unknown.append(student.label)
    if not unknown:
        return Table(rows)
    warning = (
        f"No Canvas ID is known for {few(unknown)}. Canvas will try their other ids and their names, and then "
        "ask you. To avoid that, give Canvas's gradebook export to `roster`."
    )
    return Table(rows, [warning])


def moodle_table(
    worksheet: Worksheet, lesson: Lesson, statuses: Sequence[StudentStatus], hold_unmarked: bool
) -> Table:
    """Only grades change. They are scaled to the assignment's maximum, past which Moodle would skip them."""
    if worksheet.grade is None:
        raise InputError("This Moodle assignment is graded on a scale. Set its grade type to Point.")
    most, written = full_marks(lesson), worksheet.maximum
    maximum = as_number(written) if written else most
    if not most or not maximum:
        raise InputError(
            f"{lesson.name if not most else 'The assignment'} carries no points. Choose another."
        )
    by_number = {one.origin.user: one for one in statuses if one.origin and one.origin.lms == "Moodle"}
    numbers = [one.number for one in worksheet.participants]
    if by_number and not by_number.keys() & numbers:
        raise InputError(
            f"This worksheet is of another Moodle assignment than the download of {lesson.name}. "
            "Give that assignment's worksheet."
        )
    # Work that came some other way has no participant's number.
    others = {one.student.id: one for one in statuses if not (one.origin and one.origin.lms == "Moodle")}
    rest = [one for one in worksheet.participants if one.number not in by_number]
    found = match([one.student for one in rest], [one.student for one in others.values()])
    by_number |= {rest[place].number: others[student.id] for place, student in found.items()}

    rows, capped = [list(worksheet.heading)], []
    for participant in worksheet.participants:
        rows.append(list(participant.row))
        one = by_number.get(participant.number)
        if one and (score := _score(one, hold_unmarked)) is not None:
            grade = f"{min(score, most) * maximum / most:.2f}"
            rows[-1][worksheet.grade] = grade.replace(".", ",") if "," in written else grade
            capped += [one.student.label] * (score > most)
    placed = {by_number[number].student.id for number in numbers if number in by_number}
    absent = [one.student.label for one in statuses if one.marks and one.student.id not in placed]
    unknown = [one.student.name or one.student.id for one in rest if one.number not in by_number]
    warnings = [
        f"Scores out of {most:g} were scaled to the assignment's {maximum:g}." * (maximum != most),
        f"Extra credit was cut to the maximum for {few(capped)}." * bool(capped),
        f"Graded, but with no row in the worksheet: {few(absent)}." * bool(absent),
        f"In the worksheet, but with no work here, so left as they were: {few(unknown)}." * bool(unknown),
    ]
    return Table(rows, list(filter(None, warnings)))


def _score(status: StudentStatus, hold_unmarked: bool) -> float | None:
    return None if hold_unmarked and status.status == "unmarked" else status.score
