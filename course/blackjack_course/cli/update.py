"""`blackjack update`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from blackjack_course.editions.work_folder import Report, update_folder
from blackjack_course.errors import InputError
from blackjack_course.files.lessons import released_notebooks


def update(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", envvar="BLACKJACK_WORK", help="Where your work is kept.")
    ] = Path("work"),
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="DIR",
            envvar="BLACKJACK_LESSONS",
            help="A folder of released lessons, in place of the installed ones.",
        ),
    ] = None,
    add: Annotated[bool, typer.Option(help="Copy the lessons that you do not have yet.")] = True,
    force: Annotated[
        bool, typer.Option("--force", help="Also go back to a version that you had before.")
    ] = False,
    announce: Annotated[
        bool, typer.Option("--announce", help="Also say what is new at the top of each notebook.")
    ] = False,
) -> None:
    """Bring your instructor's corrections into your notebooks. All that you wrote stays.

    The exit status is 1 if a file had to be left as it was.
    """
    folder = work_folder(folder, "update")
    report = update_folder(released_lessons(source), folder, add=add, force=force, announce=announce)
    show(report, folder)
    if report.updated:
        print("If one of these notebooks is open, choose File > Reload Notebook from Disk.")
    if report.faults:
        raise typer.Exit(1)
    if not (report.added or report.updated):
        print(f"The lessons in {folder} are up to date.")


def work_folder(folder: Path, command: str) -> Path:
    # Windows' prompts pass ~ on as it is.
    folder = Path(os.path.expanduser(folder))
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for your work, or none: blackjack {command}")
    return folder


def released_lessons(source: Path | None = None) -> list[Path]:
    """The lessons' folders. A release/ in the current folder, as in a course, comes before the installed ones."""
    notebooks = list(source.glob("[!.]*/[!.]*.ipynb")) if source else released_notebooks(Path("release"))
    if notebooks:
        return sorted({notebook.parent for notebook in notebooks})
    if source:
        raise InputError(
            f"{source} holds no lessons. Name a folder with lessons' folders, such as 00-start, in it."
        )
    raise InputError("No lessons were found. Install the handout again, as its README.txt says.")


def show(report: Report, folder: Path) -> None:
    if report.added:
        print(f"New in {folder}: {', '.join(dict.fromkeys(name.split('/')[0] for name in report.added))}")
    for line in report.updated:
        print(line)
    if report.updated and report.copies and (report.copies / "before").exists():
        print(f"Your files as they were are in {report.copies / 'before'}")
    sys.stdout.flush()
    for line in report.faults:
        print(line, file=sys.stderr, flush=True)
