"""`handout`."""

from pathlib import Path
from typing import Annotated

import typer


def handout(
    out: Annotated[Path, typer.Option(metavar="FILE.zip", help="The zip to give to students.")],
    lessons: Annotated[
        list[str] | None, typer.Argument(metavar="[LESSON]...", help="All, if none is named.")
    ] = None,
) -> None:
    """Write one zip with all that a student needs, and nothing secret."""
    from blackjack_grader.model.course import Course
    from blackjack_grader.publish.handout import write_handout

    course = Course.open()
    named = {course.lesson(name) for name in lessons} if lessons else set(course.lessons)
    chosen = [lesson for lesson in course.lessons if lesson in named]
    write_handout(course, chosen, out)
    print(f"{out} holds the student package and {', '.join(lesson.name for lesson in chosen)}.")
    print("Give it to your students. Its README.txt tells them what to do.")


COMMANDS = {"handout": handout}
