"""`lecture` and `lab-plan`."""

import os
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from blackjack_course.files.saving import save
from blackjack_grader.cli.deadlines import LessonName
from blackjack_grader.cli.mark import Browser, Port


def lecture(
    lesson: LessonName,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write the slides for students, as one page.")
    ] = None,
    mistakes_from: Annotated[
        str | None,
        typer.Option(metavar="LESSON", help="Open with this lesson's mistakes, not the previous one's."),
    ] = None,
    browser: Browser = True,
    port: Port = None,
) -> None:
    """Present a lesson's lecture in JupyterLab, or write its slides as a page to post."""
    from blackjack_course.cli.lab import start_jupyterlab
    from blackjack_grader.lectures import presenting
    from blackjack_grader.lectures.class_mistakes import mistakes_slide, previous_lesson
    from blackjack_grader.lectures.exporting import slides_page
    from blackjack_grader.lectures.pages import check_destination
    from blackjack_grader.lectures.slides import SETTINGS, lecture_file, read_lecture, slides_of
    from blackjack_grader.model.course import Course

    if out:
        check_destination(out)
    course = Course.open()
    chosen = course.lesson(lesson)
    path = lecture_file(course, chosen, ".ipynb")
    slides = slides_of(read_lecture(path).cells)
    if earlier := course.lesson(mistakes_from) if mistakes_from else previous_lesson(course, chosen):
        if opening := mistakes_slide(course, earlier):
            slides.insert(1, opening)
            print(f"The second slide has your class's commonest mistakes in {earlier.name}.")
        else:
            print(f"No mistakes in {earlier.name} have been graded, so no slide shows them.")
    if out:
        save(out, slides_page(course, path, slides))
        print(f"Wrote {out}: {len(slides)} slides, without the speaker notes. It needs no other file.")
        return

    copy = course.root / presenting.FOLDER / path.name
    if kept := presenting.set_aside_if_edited(copy):
        print(f"What you typed while you last presented it is kept in {kept}.")
    presenting.write_copy(path, slides, copy)
    notes = save(copy.with_name(f"{copy.stem}-notes.html"), presenting.notes_page(slides))
    print(
        f"You present a copy. To change the lecture, edit {path}.",
        f"The speaker notes are in {notes}.",
        "Space moves on, and Shift+Enter runs a cell. To stop JupyterLab, press Ctrl-C twice here.",
        sep="\n",
        flush=True,
    )
    os.environ.update(presenting.lab_environment(copy.parent))
    page = f"/doc/tree/{presenting.FOLDER}/{quote(copy.name)}"
    start_jupyterlab(course.root, page, browser=browser, port=port, settings=SETTINGS)


def lab_plan(
    lesson: LessonName,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="reports/LESSON-lab-plan.html, if unset.")
    ] = None,
) -> None:
    """Write the one-page plan of a lesson's lab, for assistants."""
    from blackjack_grader.lectures.lab_plan import plan_page
    from blackjack_grader.lectures.pages import check_destination
    from blackjack_grader.lectures.slides import lecture_file
    from blackjack_grader.model.course import Course

    course = Course.open()
    chosen = course.lesson(lesson)
    out = out or course.root / "reports" / f"{chosen.name}-lab-plan.html"
    check_destination(out)
    save(out, plan_page(chosen, lecture_file(course, chosen, ".toml")))
    print(f"Wrote {out}. It has the answers to its tasks, so it is for assistants only.")


COMMANDS = {"lecture": lecture, "lab-plan": lab_plan}
