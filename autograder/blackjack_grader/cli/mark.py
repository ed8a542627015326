"""`mark`."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from blackjack_course.errors import InputError
from blackjack_grader.cli.deadlines import LessonName

# For the commands that start JupyterLab.
Browser = Annotated[bool, typer.Option(help="Open a browser, or only print the address.")]
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="8888, or the next free one, if unset.")]


def mark(
    lesson: LessonName,
    sheets: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Share the unmarked answers out, in workbooks here.")
    ] = None,
    markers: Annotated[
        str | None, typer.Option(metavar="A,B", help="With --sheets: who gets a workbook.")
    ] = None,
    by_section: Annotated[
        bool,
        typer.Option(
            "--by-section",
            help="With --sheets: keep sections whole. Without --markers, each gets a workbook.",
        ),
    ] = False,
    read: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Take one filled workbook back.")
    ] = None,
    browser: Browser = True,
    port: Port = None,
) -> None:
    """Mark the written answers: on a page in JupyterLab, or in workbooks for assistants."""
    from blackjack_course.cli.lab import start_jupyterlab
    from blackjack_grader.marking.opening import LAB_SETTINGS, write_page_notebook
    from blackjack_grader.marking.sheets.reading import read_workbook
    from blackjack_grader.marking.sheets.sharing import share_out
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    shares = markers is not None or by_section
    if read and (sheets or shares):
        raise InputError("--read takes a workbook back, and --sheets gives them out. Use one at a time.")
    if read and read[1:]:
        raise InputError("--read takes one workbook, so nothing was saved. Run the command once for each.")
    if bool(sheets) != shares:
        raise InputError("To share the marking out, give --sheets DIR with --markers A,B or --by-section.")
    course = Course.open()
    chosen = course.lesson(lesson)
    with open_roster(course) as roster:
        if read:
            lines = read_workbook(roster, chosen, read[0])
        elif sheets:
            lines = share_out(roster, chosen, sheets, markers, by_section=by_section)
        else:
            notebook = write_page_notebook(roster, chosen).relative_to(course.root)
            lines = [
                "In JupyterLab, press Shift+Enter to start. To stop JupyterLab, press Ctrl-C twice here."
            ]
    print(*lines, sep="\n", flush=True)
    if not (read or sheets):
        # /doc shows one document alone. In a workspace of its own, that leaves the usual layout as it is.
        page = f"/doc/workspaces/marking/tree/{quote(notebook.as_posix())}"
        start_jupyterlab(course.root, page, browser=browser, port=port, settings=LAB_SETTINGS)


COMMANDS = {"mark": mark}
