"""`grade`."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from blackjack_grader.model.lesson import Lesson
    from blackjack_grader.roster.roster import Roster

MOST_LISTED = 200


def grade(
    lesson: Annotated[str, typer.Argument(help="Such as 01-advisor, or just 01.")],
    download: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FOLDER_OR_ZIP]",
            help="From Canvas or Moodle, or notebooks named for their students. Without it, submitted/ is graded.",
        ),
    ] = None,
    worksheet: Annotated[
        Path | None,
        typer.Option(help="Moodle's grading worksheet, which says who is who and when they handed in."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the results as JSON, and nothing else.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Grade even what has not changed.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Submissions at once; one per core if unset.")
    ] = None,
) -> None:
    """Take work in, grade it, and write feedback."""
    from blackjack_grader.cli.output import grade_with_progress, nearby, show_results
    from blackjack_grader.grading.status import with_remarks
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    chosen = course.lesson(lesson)
    with open_roster(course) as roster:
        taken, to_read = _take_in(roster, chosen, download, worksheet)
        print(*taken, sep="\n", end="\n" if taken else "", file=sys.stderr if as_json else sys.stdout)
        try:
            roster.book.db.commit()
            graded = grade_with_progress(course, chosen, jobs=jobs, force=force)
            results = with_remarks(roster, chosen, graded.results)
            if as_json:
                print(json.dumps([result.summary() for result in results], indent=1))
            elif results:
                labels = {id: student.label for id, student in roster.students.items()}
                named = [replace(one, student=labels.get(one.student, one.student)) for one in results]
                show_results(course, chosen, replace(graded, results=named))
            else:
                place = nearby(course.submitted(chosen, "STUDENT"))
                print(f"Nothing to grade: name a folder or a zip, or put work in {place}.")
        finally:
            # Last, so that it does not scroll away above a large class.
            for line in (*to_read, *roster.doubts()):
                print(line, file=sys.stderr if as_json else sys.stdout)
    if any(result.status == "error" for result in results):
        raise typer.Exit(1)


def _take_in(
    roster: "Roster", lesson: "Lesson", download: Path | None, worksheet: Path | None
) -> tuple[list[str], list[str]]:
    """What was done, and what the instructor must read."""
    from blackjack_grader.lms.importing import take_download
    from blackjack_grader.lms.lateness import take_times
    from blackjack_grader.lms.worksheet import read_worksheet
    from blackjack_grader.model.names import few

    done, to_read = [], []
    sheet = read_worksheet(worksheet) if worksheet else None
    participants = [participant.student for participant in sheet.participants] if sheet else []
    kept = []
    if sheet and not download:
        roster.enrol(participants)
    if download:
        taken = take_download(roster, lesson, download, participants=participants)
        kept = taken.kept
        counts = (
            f"{len(taken.new)} new, {len(taken.replaced)} handed in again, {len(taken.unchanged)} as before"
        )
        done.append(f"Taken in from {download}: {counts}.")
        if taken.replaced:
            who = few([roster.students[id].label if id in roster.students else id for id in taken.replaced])
            done.append(f"The earlier work of {who} is kept beside the new, in folders named .earlier-….")
        if taken.unplaced:
            to_read.append(f"Not placed ({len(taken.unplaced)}):")
            # Notebooks first: among a great many files, they are the ones that may be somebody's work.
            lines = sorted(taken.unplaced, key=lambda line: ".ipynb" not in line)
            to_read += [f"  {line}" for line in lines[:MOST_LISTED]]
            to_read += [f"  and {len(lines) - MOST_LISTED} more"] * (len(lines) > MOST_LISTED)
    if sheet:
        to_read += take_times(roster, lesson, sheet, but=kept)
    return done, to_read
