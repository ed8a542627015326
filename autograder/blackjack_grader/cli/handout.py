"""`handout` and `site`: the two ways in which lessons reach students."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.lesson import Lesson

Lessons = Annotated[list[str] | None, typer.Argument(metavar="[LESSON]...", help="All, if none is named.")]


def handout(
    out: Annotated[Path, typer.Option(metavar="FILE.zip", help="The zip to give to students.")],
    lessons: Lessons = None,
) -> None:
    """Write one zip with all that a student needs. It holds no solution cell or hidden test."""
    from blackjack_grader.publish.handout import write_handout

    course, chosen = _chosen(lessons)
    write_handout(course, chosen, out)
    print(f"{out} holds the student package and {', '.join(lesson.name for lesson in chosen)}.")
    print("Give it to your students. Its README.txt tells them what to do.")
    _report(course, chosen, "handout")


def site(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to put on a web server.")],
    lessons: Lessons = None,
    pyodide: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Serve this copy of Pyodide, so that the site needs no other host."),
    ] = None,
) -> None:
    """Build the lessons as a static website that runs in the browser, with nothing to install."""
    from blackjack_grader.publish.site.building import write_site

    course, chosen = _chosen(lessons)
    write_site(course, chosen, out, pyodide)
    print(f"{out} holds a site with {', '.join(lesson.name for lesson in chosen)}.")
    print(
        "Put it on a web server that has HTTPS, such as GitHub Pages, and keep its address for the whole term."
    )
    print(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{out}"')
    _report(course, chosen, "site")


def _report(course: "Course", lessons: list["Lesson"], command: str) -> None:
    from blackjack_grader.publish.release import contents, first_word_cautions

    for lesson in lessons:
        print(*contents(course, lesson), sep="\n")
    for line in first_word_cautions(lessons):
        print(line, f"Then run `{command}` again.", sep="\n")


def _chosen(names: list[str] | None) -> tuple["Course", list["Lesson"]]:
    from blackjack_grader.model.course import Course

    course = Course.open()
    named = {course.lesson(name) for name in names} if names else set(course.lessons)
    return course, [lesson for lesson in course.lessons if lesson in named]


COMMANDS = {"handout": handout, "site": site}
