"""`solutions`."""

from pathlib import Path
from typing import Annotated

import typer

from blackjack_course.errors import InputError
from blackjack_grader.cli.deadlines import LessonName


def solutions(
    lesson: LessonName,
    out: Annotated[Path, typer.Option(metavar="FILE.ipynb", help="The notebook to write.")],
    casino: Annotated[
        str | None, typer.Option(metavar="CODE", help="For the project: whose casino to solve.")
    ] = None,
) -> None:
    """Write a lesson's model answers, to give out after the deadline."""
    from blackjack_grader.grading.personal import is_personal, solved_source
    from blackjack_grader.model.course import Course
    from blackjack_grader.publish.solutions import write_solutions

    course = Course.open()
    chosen = course.lesson(lesson)
    if is_personal(chosen) and casino is None:
        raise InputError(f"In {chosen.name} each student has a casino of their own. Name one: --casino CODE")
    if not is_personal(chosen) and casino is not None:
        raise InputError(f"{chosen.name} has the same answers for everybody. Leave --casino out.")
    write_solutions(course, chosen, chosen.source if casino is None else solved_source(chosen, casino), out)
    print(f"Wrote {out}. It holds every answer, so give it out only when all the work is in.")
    if chosen.files:
        print(f"Students must put it in their folder {chosen.name}, beside the lesson's other files.")


COMMANDS = {"solutions": solutions}
