"""`init` and `release`."""

from pathlib import Path
from typing import Annotated

import typer


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Make a ready course folder: source/, release/, configuration and gradebook."""
    from blackjack_grader.publish.new_course import create

    course = create(folder)
    print(
        f"{folder} is a course of {len(course.lessons)} lessons. Its source/ holds the answers: keep it private."
    )
    print("Next, in that folder: blackjack-teach handout --out course.zip")


def release(
    lessons: Annotated[
        list[str] | None, typer.Argument(metavar="[LESSON]...", help="All, if none is named.")
    ] = None,
    term: Annotated[
        str | None,
        typer.Option(
            metavar="WORD",
            help="This term's word, which with an id decides a student's variant of the project.",
        ),
    ] = None,
) -> None:
    """Rebuild release/ from source/, once the solutions are seen to earn full marks."""
    from blackjack_grader.grading.status import to_regrade
    from blackjack_grader.model.course import Course
    from blackjack_grader.publish import release as releasing

    course = Course.open()
    chosen = [course.lesson(name) for name in lessons] if lessons else course.lessons
    if term is None:
        releasing.release(course, chosen)
    else:
        chosen = releasing.release_for_term(course, chosen, term)
    for lesson in chosen:
        print(f"Released {lesson.name}: the solutions earn all {lesson.max_score:g} autograded points.")
        print(*releasing.contents(course, lesson), sep="\n")
    for lesson in chosen:
        for line in releasing.cautions(course, lesson):
            print(line)
        if count := to_regrade(course, lesson):
            print(
                f"The tests of {lesson.name} have changed since {count} of its submissions "
                f"{'was' if count == 1 else 'were'} graded. Next: blackjack-teach grade {lesson.name}"
            )


COMMANDS = {"init": init, "release": release}
