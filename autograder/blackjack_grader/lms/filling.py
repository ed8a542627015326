"""Puts grades into a sheet: each lesson into its column, and each score into its student's row."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from blackjack_course.errors import InputError
from blackjack_grader.grading.status import StudentStatus
from blackjack_grader.intake.delivery import origins
from blackjack_grader.lms.assignments import Assignment, full_marks, statuses
from blackjack_grader.lms.grouping import group_of
from blackjack_grader.lms.owners import may_be_same_person
from blackjack_grader.lms.people import is_points_row
from blackjack_grader.lms.sheet import Column, Row, Sheet, key, read_number
from blackjack_grader.lms.systems.base import ExportRequest, Grades, System
from blackjack_grader.lms.worksheets import rows_with_unread_changes, with_real_groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import short_list
from blackjack_grader.roster.matching import match


@dataclass(frozen=True)
class GradeTables:
    """`rest` has a table for each lesson whose grades do not all fit into `rows`."""

    grades: Grades
    rows: list[list[str]]
    warnings: list[str]
    rest: Mapping[Assignment, list[list[str]]] = field(default_factory=dict)


def fill_new_sheet(system: System, export: ExportRequest) -> GradeTables:
    """A sheet of our own making, with a column for each lesson."""
    lessons = [one for one in export.lessons if export.named or full_marks(one)] or export.lessons
    if export.column:
        _require_one_lesson(lessons)
    grades = {lesson: statuses(export.roster, lesson) for lesson in lessons}
    students = [one.student for one in grades[lessons[0]]]
    sheet = system.new_sheet(
        students, {export.column or one.name: export.out_of or full_marks(one) for one in lessons}
    )
    cells, warnings, written = [list(row) for row in sheet.cells], [], {}
    for (lesson, everybody), column in zip(grades.items(), sheet.columns, strict=True):
        by_id = {one.student.id: one for one in everybody}
        placed = {row: by_id[row.student.id] for row in sheet.rows}
        written[lesson], said = _fill(cells, system, export, lesson, column, placed)
        warnings += said
        if absent := _students_without_a_row(everybody, placed):
            warnings.append(
                f"{lesson.name}: left out, as no id is known by which {system.name} would find them: {absent}."
            )
    columns = dict(zip(grades, sheet.columns, strict=True))
    rows, rest = _tables_of_new_grades(system, sheet, cells, columns, written)
    return GradeTables(grades, rows, warnings, rest)


def fill_given_sheet(system: System, sheet: Sheet, export: ExportRequest) -> GradeTables:
    """The instructor's sheet. One of their own making goes back whole, and a system's with our grades alone."""
    columns, warnings = _columns(system, sheet, export)
    grades = {lesson: statuses(export.roster, lesson) for lesson in columns}
    cells, written = [list(row) for row in sheet.cells], {}
    for lesson, everybody in grades.items():
        teams = with_real_groups(sheet, [one.origin.name for one in everybody if one.origin])
        placed, regrouped = _by_group(teams, lesson, everybody, _match_rows(system, teams, lesson, everybody))
        held = (
            rows_with_unread_changes(export.roster, lesson, teams, placed)
            if isinstance(lesson, Lesson)
            else {}
        )
        warnings += _withheld_grade_warnings(lesson, held, placed)
        placed |= {row: replace(placed[row], status="unsettled") for row in held}
        warnings.append(f"{lesson.name} went into the column {sheet.heading(columns[lesson])}.")
        written[lesson], said = _fill(cells, system, export, lesson, columns[lesson], placed)
        warnings += [*said, *regrouped]
        warnings += _old_grades(teams, cells, export, lesson, columns[lesson], placed)
        if absent := _students_without_a_row(everybody, placed):
            warnings.append(f"{lesson.name}: graded, but with no row in the worksheet: {absent}.")
        if unknown := [row.student.name or row.student.id for row in teams.rows if row not in placed]:
            warnings.append(
                f"{lesson.name}: in the worksheet, but with no work here, so given no grade: {short_list(unknown)}."
            )
    if not system.name:
        return GradeTables(grades, [cells[at] for at in sheet.kept], warnings)
    rows, rest = _tables_of_new_grades(system, sheet, cells, columns, written)
    return GradeTables(grades, rows, warnings, rest)


def _withheld_grade_warnings(
    lesson: Assignment, held: Mapping[Row, str], placed: Mapping[Row, StudentStatus]
) -> list[str]:
    return [
        f"{lesson.name}: given no grade, as the worksheet has {reason} that has not been read: "
        f"{short_list([placed[row].student.label for row in held if held[row] == reason])}. "
        f"Run `blackjack-teach grade {lesson.name} --worksheet FILE`, and export again."
        for reason in sorted(set(held.values()))
    ]


def _tables_of_new_grades(
    system: System,
    sheet: Sheet,
    cells: Sequence[Sequence[str]],
    columns: Mapping[Assignment, Column],
    written: Mapping[Assignment, set[int]],
) -> tuple[list[list[str]], dict[Assignment, list[list[str]]]]:
    """Tables in which every grade is one that we wrote, since an old or empty cell would change the system's.

    The first has the students with a grade in every lesson. The other grades are in a table for each lesson.
    """
    needed = system.columns_to_keep(sheet)
    first = min((row.at for row in sheet.rows), default=len(cells))
    # Under Canvas's headings are rows that describe its columns.
    top = [sheet.kept[0]] + [
        at
        for at in sheet.kept[1:]
        if at < first
        and (is_points_row(list(cells[at])) or not any(cells[at][place].strip() for place in needed))
    ]

    def table(rows: Collection[int], lessons: Collection[Assignment]) -> list[list[str]]:
        places = sorted({*needed, *(columns[lesson].at for lesson in lessons)})
        return [[cells[at][place] for place in places] for at in (*top, *sorted(rows))]

    lessons = [lesson for lesson in columns if written[lesson]] or list(columns)
    complete = set.intersection(*(written[lesson] for lesson in lessons))
    rest = {lesson: table(rows, [lesson]) for lesson in lessons if (rows := written[lesson] - complete)}
    return table(complete, lessons), rest


def _old_grades(
    sheet: Sheet,
    cells: Sequence[Sequence[str]],
    export: ExportRequest,
    lesson: Assignment,
    column: Column,
    placed: Mapping[Row, StudentStatus],
) -> list[str]:
    """A grade from an earlier upload stands until somebody takes it away."""
    who = [
        row.student.name or row.student.id
        for row in sheet.rows
        if read_number(cells[row.at][column.at]) is not None
        and (row not in placed or export.score(placed[row]) is None)
    ]
    return [
        f"{lesson.name}: no score here, but the worksheet has a grade, which stays: {short_list(who)}."
    ] * bool(who)


def _columns(
    system: System, sheet: Sheet, export: ExportRequest
) -> tuple[dict[Assignment, Column], list[str]]:
    """A column is chosen by the instructor, or has the lesson's own name, or is the only one."""
    lessons, course = export.lessons, export.roster.course
    titles = short_list([sheet.heading(column) for column in sheet.columns])
    if not sheet.columns:
        raise InputError(f"{export.worksheet} has no column for grades. Make one, and get the file again.")
    if system.has_participants:
        lessons = [
            lesson
            for lesson in lessons
            if isinstance(lesson, Lesson)
            and any(
                one.lms == system.name and system.rows_of(sheet, one)
                for one in origins(course, lesson).values()
            )
        ] or lessons
    if export.column or system.has_participants:
        _require_one_lesson(lessons)
    if export.column:
        wanted = " ".join(export.column.casefold().split())
        chosen = [one for one in sheet.columns if sheet.heading(one).casefold() == wanted]
        chosen = chosen or [one for one in sheet.columns if " ".join(one.title.casefold().split()) == wanted]
        if len(chosen) != 1:
            count = "several grade columns" if chosen else "no grade column"
            raise InputError(
                f"{export.worksheet} has {count} called {export.column!r}. Give one of: {titles}."
            )
        return {lessons[0]: chosen[0]}, []

    def named_for(lesson: Assignment) -> list[Column]:
        return [one for one in sheet.columns if key(one.title) in (key(lesson.name), key(lesson.title))]

    found = {lesson: own[0] for lesson in lessons if len(own := named_for(lesson)) == 1}
    everything: list[Assignment] = [*course.lessons, *export.exams]
    if len(lessons) == len(sheet.columns) == 1 and not any(map(named_for, everything)):
        found = {lessons[0]: sheet.columns[0]}
    if not found:
        flags = (
            "--column"
            if len(lessons) == 1
            else f"--lesson ({short_list([one.name for one in lessons])}) and --column"
        )
        raise InputError(f"Say which column of {export.worksheet} to fill in, with {flags}: {titles}.")
    left = [lesson.name for lesson in lessons if lesson not in found and full_marks(lesson)]
    return found, [f"Left out, as no column has its name: {short_list(left)}. See --column."] * bool(left)


def _require_one_lesson(lessons: Sequence[Assignment]) -> None:
    if len(lessons) > 1:
        names = ", ".join(lesson.name for lesson in lessons)
        raise InputError(f"A column is for one lesson. Say which with --lesson: {names}.")


def _match_rows(
    system: System, sheet: Sheet, lesson: Assignment, everybody: Sequence[StudentStatus]
) -> dict[Row, StudentStatus]:
    """By the participant's number, and then by who the student is."""
    placed: dict[Row, StudentStatus] = {}
    others = {one.student.id: one for one in everybody}
    if system.has_participants:
        own = [(one, one.origin) for one in everybody if one.origin and one.origin.lms == system.name]
        if own and not any(system.rows_of(sheet, origin) for _, origin in own):
            raise InputError(
                f"This worksheet is of another {system.name} assignment than the download of {lesson.name}. "
                "Give that assignment's worksheet; for group work, in English."
            )
        for one, origin in own:
            if not group_of(origin, sheet):
                placed |= dict.fromkeys(system.rows_of(sheet, origin), others.pop(one.student.id))
    rest = [row for row in sheet.rows if row not in placed]
    found = match([row.student for row in rest], [one.student for one in others.values()], may_be_same_person)
    placed |= {rest[at]: others[student.id] for at, student in found.items()}
    return placed


def _by_group(
    sheet: Sheet, lesson: Assignment, everybody: Sequence[StudentStatus], own: Mapping[Row, StudentStatus]
) -> tuple[dict[Row, StudentStatus], list[str]]:
    """Each row gets the work of the group that the sheet puts it in, which may not be the one that `grade` knew."""
    group_by_id = {
        one.student.id: group_of(one.origin, sheet) or key(one.origin.group if one.origin else "")
        for one in everybody
    }
    of_group = {group_by_id[one.author.id]: one for one in everybody if one.status != "excused"}
    of_group.pop("", None)
    placed, moved = dict(own), []
    for row in sheet.rows:
        one, name = own.get(row), key(row.group)
        before = group_by_id[one.author.id] if one and one.status != "excused" else ""
        # A group that the sheet lacks may only have been renamed.
        if one and before not in ("", name) and (before in sheet.groups or name in of_group):
            moved.append(one.student.label)
            # Somebody in none of the sheet's groups may have been put in one with `group`.
            if name or not one.shared_from:
                del placed[row]
        if name in of_group and (row not in placed or placed[row].status == "missing"):
            placed[row] = of_group[name]
    line = (
        f"{lesson.name}: the worksheet does not have {short_list(moved)} in the group whose work counts for them here. "
        f"If the groups have changed, run `blackjack-teach grade {lesson.name} --worksheet FILE`, and export again."
    )
    return placed, [line] * bool(moved)


def _students_without_a_row(everybody: Sequence[StudentStatus], placed: Mapping[Row, StudentStatus]) -> str:
    ids = {id for one in placed.values() for id in (one.student.id, one.author.id)}
    return short_list([one.student.label for one in everybody if one.marks and one.student.id not in ids])


def _maximum(system: System, export: ExportRequest, lesson: Assignment, column: Column) -> float:
    if column.problem:
        raise InputError(column.problem)
    most, maximum = full_marks(lesson), column.maximum
    if maximum is None:
        if system.name and not export.out_of:
            raise InputError(f"The file does not say what {column.title} is out of. Say it with --out-of N.")
        maximum = export.out_of or most
    if export.out_of and abs(export.out_of - maximum) > 0.005:
        raise InputError(
            f"{column.title} is out of {maximum:g}, not {export.out_of:g}. Leave out --out-of, or change the "
            f"maximum in {system.name} and get the file again."
        )
    if maximum != most and not (most and maximum):
        raise InputError(f"{column.title if most else lesson.name} carries no points. Choose another.")
    return maximum


def _fill(
    cells: list[list[str]],
    system: System,
    export: ExportRequest,
    lesson: Assignment,
    column: Column,
    placed: Mapping[Row, StudentStatus],
) -> tuple[set[int], list[str]]:
    """The rows that got a grade, and what the instructor must read."""
    written = set()
    most, maximum = full_marks(lesson), _maximum(system, export, lesson, column)
    capped, excused_there, replaced = [], [], []
    for row, one in placed.items():
        before, score = cells[row.at][column.at].strip(), export.score(one)
        who = row.student.name or one.student.label
        if one.status == "excused" and system.excused:
            cells[row.at][column.at] = system.excused
            written.add(row.at)
        elif score is not None and before and before.casefold() in (system.excused.casefold(), "exempt"):
            excused_there.append(who)
        elif score is not None:
            if score > most and system.refuses_extra_credit:
                score = most
                capped.append(who)
            grade = system.write_grade(score * maximum / most if most else score)
            cells[row.at][column.at] = grade.replace(".", ",") if column.decimal_comma else grade
            written.add(row.at)
            if read_number(before) not in (None, float(grade)):
                replaced.append(who)
    lines = [
        f"scores out of {most:g} were scaled to {maximum:g}." * (maximum != most),
        f"extra credit was cut to the maximum for {short_list(capped)}." * bool(capped),
        f"excused in the worksheet, and left so, though they have a score: {short_list(excused_there)}."
        * bool(excused_there),
        f"the worksheet had another grade, which was replaced, for {short_list(replaced)}." * bool(replaced),
    ]
    return written, [f"{lesson.name}: {line}" for line in lines if line]
