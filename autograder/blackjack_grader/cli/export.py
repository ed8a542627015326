"""`export`, `gradescope` and `report`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Visibility(StrEnum):
    visible = "visible"
    after_due_date = "after_due_date"
    after_published = "after_published"
    hidden = "hidden"


def export(
    out: Annotated[Path, typer.Option(help="The CSV file to write. Feedback zips go beside it.")],
    form: Annotated[
        str, typer.Option("--format", metavar="NAME", help="Your LMS, such as canvas or moodle; or csv.")
    ] = "csv",
    lessons: Annotated[
        list[str] | None, typer.Option("--lesson", help="Only this lesson or exam; may be repeated.")
    ] = None,
    worksheet: Annotated[
        Path | None, typer.Option(help="The LMS's own gradebook or worksheet, as downloaded, to fill in.")
    ] = None,
    column: Annotated[
        str, typer.Option(metavar="TITLE", help="The column for one lesson's grades.", show_default=False)
    ] = "",
    out_of: Annotated[
        float | None, typer.Option(metavar="N", help="Scale each lesson's full marks to this.")
    ] = None,
    hold_unmarked: Annotated[
        bool,
        typer.Option(help="While a written answer is unmarked, give no score; or else the points so far."),
    ] = True,
) -> None:
    """Write grades and feedback, ready to upload."""
    from blackjack_grader.exams.exporting import assignment, marked_exams
    from blackjack_grader.lms.exporting import export_grades
    from blackjack_grader.lms.systems.base import ExportRequest
    from blackjack_grader.model.course import Course
    from blackjack_grader.reports.feedback import feedback_page
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    with open_roster(course, only_reading=True) as roster:
        chosen = [assignment(roster, name) for name in lessons or ()]
        exams = marked_exams(roster)
        request = ExportRequest(roster, out, chosen, worksheet, hold_unmarked, column.strip(), out_of, exams)
        done, warnings = export_grades(request, form, feedback_page)
    print(*done, sep="\n")
    if warnings:
        print("Before you upload:", *warnings, sep="\n  ")


def gradescope(
    lesson: Annotated[str, typer.Argument(help="Such as 01-advisor, or just 01.")],
    out: Annotated[Path, typer.Option(metavar="FILE.zip", help="The zip to upload to Gradescope.")],
    visibility: Annotated[
        Visibility, typer.Option(help="When students see their scores and feedback.")
    ] = Visibility.visible,
) -> None:
    """Write an autograder for Gradescope."""
    from blackjack_grader.model.course import Course
    from blackjack_grader.publish.gradescope import write_autograder

    course = Course.open()
    chosen = course.lesson(lesson)
    write_autograder(course, chosen, out, visibility.value)
    print(f"{out} grades {chosen.name}. It holds the answers, so keep it from students.")
    print(f"Make a programming assignment with {chosen.max_score:g} autograder points, and upload it there.")


def report(
    lesson: Annotated[str, typer.Argument(help="Such as 01-advisor, or just 01; or an exam.")],
) -> None:
    """Write one page on how the class did, and what to teach again."""
    from blackjack_grader.cli.exam_marking import report_exam
    from blackjack_grader.cli.output import relative_to_cwd
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.exams import exam_called
    from blackjack_grader.reports.class_report import write_report
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    if exam_called(course, lesson):
        path = report_exam(lesson)
    else:
        with open_roster(course) as roster:
            path = write_report(roster, course.lesson(lesson))
    print(f"Open this in your browser: {relative_to_cwd(path)}")


COMMANDS = {"export": export, "gradescope": gradescope, "report": report}
