"""`grade`."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer


def grade(
    context: typer.Context,
    lesson: Annotated[str, typer.Argument(help="Such as 01-advisor, or just 01; or an exam.")],
    download: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FOLDER_OR_ZIP]",
            help="An LMS's download, or notebooks named for their students. Without it, submitted/ is graded. "
            "For an exam: the scans, or a typed sheet.",
        ),
    ] = None,
    worksheet: Annotated[
        Path | None,
        typer.Option(
            help="Moodle's grading worksheet (people, times, groups), or a list with a `team` column."
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the results as JSON, and nothing else.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Grade even what has not changed.")] = False,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=256, help="Submissions at once; as many as there are cores if unset."),
    ] = None,
) -> None:
    """Take work in, grade it, and write feedback."""
    from blackjack_grader.sandbox.fork_server import ALWAYS_WARM, ForkServer

    # It warms up on another core while nbgrader is imported.
    started = context.with_resource(ForkServer(ALWAYS_WARM, []))
    started.warm_up()

    from blackjack_grader.attempts.settling import settle
    from blackjack_grader.cli.exam_marking import grade_exam
    from blackjack_grader.cli.output import grade_with_progress, moved_scores, relative_to_cwd, show_results
    from blackjack_grader.grading.attempt_scores import score_for_best
    from blackjack_grader.grading.status import with_remarks
    from blackjack_grader.lms.importing import take_in
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.exams import exam_called
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    if exam_called(course, lesson):
        return grade_exam(lesson, download, as_json)
    chosen = course.lesson(lesson)
    notices, to_read = sys.stderr if as_json else sys.stdout, list[str]()
    try:
        with open_roster(course) as roster:
            taken, to_read = take_in(roster, chosen, download, worksheet)
            print(*taken, sep="\n", end="\n" if taken else "", file=notices)
            to_read += roster.doubts()
            verdicts = settle(roster, chosen)
            if score_for_best(course, chosen, verdicts, jobs):
                verdicts = settle(roster, chosen)
            roster.book.db.commit()
            graded = grade_with_progress(course, chosen, jobs=jobs, force=force, started=started)
            results = with_remarks(roster, chosen, graded.results, verdicts)
            labels = {id: student.label for id, student in roster.students.items()}
        # The course's lock is free by now: a pager may take its time over a large class.
        to_read = [*moved_scores(graded, labels), *to_read]
        if as_json:
            print(json.dumps([result.summary() for result in results], indent=1))
        elif results:
            named = [replace(one, student=labels.get(one.student, one.student)) for one in results]
            show_results(course, chosen, replace(graded, results=named))
        else:
            place = relative_to_cwd(course.submitted(chosen, "STUDENT"))
            print(f"Nothing to grade: name a folder or a zip, or put work in {place}.")
    finally:
        # Last, so that it does not scroll away above a large class.
        for line in to_read:
            print(line, file=notices)
    if any(result.status == "error" for result in results):
        raise typer.Exit(1)


COMMANDS = {"grade": grade}
