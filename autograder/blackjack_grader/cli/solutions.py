"""`solutions`."""

from pathlib import Path
from typing import Annotated

import typer

from blackjack_grader.cli.deadlines import LessonName


def solutions(
    lesson: LessonName,
    out: Annotated[Path, typer.Option(metavar="FILE.ipynb", help="The notebook to write.")],
) -> None:
    """Write a lesson's model answers, to give out after the deadline."""
    from blackjack_grader.model.course import Course
    from blackjack_grader.publish.solutions import write_solutions

    course = Course.open()
    chosen = course.lesson(lesson)
    write_solutions(course, chosen, chosen.source, out)
    print(f"Wrote {out}. It would earn full marks, so give it out only when all the work is in.")
    if chosen.files:
        print(f"Students must put it in their folder {chosen.name}, beside the lesson's other files.")


COMMANDS = {"solutions": solutions}
