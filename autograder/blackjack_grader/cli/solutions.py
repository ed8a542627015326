"""`solutions`."""

from pathlib import Path
from typing import Annotated

import typer

from blackjack_course.errors import InputError
from blackjack_grader.cli.deadlines import LessonName
from blackjack_grader.model.variants import by_code_cell

# A lesson's own noun for a variant is a name of the option too.
_NOUNS = sorted({f"--{variants.noun}" for variants in by_code_cell().values()})


def solutions(
    lesson: LessonName,
    out: Annotated[Path, typer.Option(metavar="FILE.ipynb", help="The notebook to write.")],
    code: Annotated[
        str | None,
        typer.Option("--variant", *_NOUNS, metavar="CODE", help="For the project: whose variant to solve."),
    ] = None,
) -> None:
    """Write a lesson's model answers, to give out after the deadline."""
    from blackjack_grader.model.course import Course
    from blackjack_grader.publish.solutions import write_solutions
    from blackjack_grader.publish.variants import solved_source

    course = Course.open()
    chosen = course.lesson(lesson)
    if chosen.variants and code is None:
        noun = chosen.variants.noun
        raise InputError(f"In {chosen.name} each student has a {noun} of their own. Name one: --{noun} CODE")
    if not chosen.variants and code is not None:
        raise InputError(f"{chosen.name} has the same answers for everybody. Leave the code {code!r} out.")
    write_solutions(course, chosen, solved_source(chosen, code or ""), out)
    print(f"Wrote {out}. It holds every answer, so give it out only when all the work is in.")
    if chosen.files:
        print(f"Students must put it in their folder {chosen.name}, beside the lesson's other files.")


COMMANDS = {"solutions": solutions}
