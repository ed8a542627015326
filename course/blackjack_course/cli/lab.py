"""`blackjack lab`."""

import json
import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Annotated, Any, NoReturn
from urllib.parse import quote

import typer

from blackjack_course.errors import InputError
from blackjack_course.files.lessons import released_notebooks
from blackjack_course.files.saving import save

# A larger notebook would hold up the start.
LARGEST_COMPARED = 20_000_000
# Turns off the offer of Jupyter's news, and nbgrader's panel for writing lessons.
SETTINGS = Path(__file__).with_name("lab_settings")


def released_lessons() -> list[Path]:
    """The lessons' folders. A release/ in the current folder, as in a course, comes before the installed ones."""
    if notebooks := released_notebooks(Path("release")):
        return sorted({notebook.parent for notebook in notebooks})
    raise InputError("No lessons were found. Install the handout again, as its README.txt says.")


def copy_missing(lessons: list[Path], work: Path) -> list[Path]:
    """Copy each file that `work` lacks. One that is there may hold a student's answers, and is left alone."""
    copied = []
    for lesson in lessons:
        for file in sorted(lesson.rglob("*")):
            inside = file.relative_to(lesson.parent)
            target = work / inside
            if (
                file.is_file()
                and not os.path.lexists(target)
                and not any(part[0] == "." for part in inside.parts)
            ):
                save(target, file.read_bytes())
                copied.append(inside)
    return copied


def changed_lessons(lessons: list[Path], work: Path) -> list[str]:
    """A line for each notebook in `work` that lacks an exercise of the released one."""
    lines = []
    for lesson in lessons:
        for released in sorted(lesson.glob("[!.]*.ipynb")):
            copy = work / lesson.name / released.name
            # A copy with no ids at all is damaged, or an editor has dropped them. Then there is no telling.
            if not (mine := _labels(copy)):
                continue
            exercises = [
                name
                for name, label in _labels(released).items()
                if label.get("solution") or label.get("task")
            ]
            if lacking := [name for name in exercises if name not in mine]:
                lines.append(
                    f"{lesson.name} has exercises that your copy lacks: {', '.join(lacking)}. To get them, "
                    f"rename {copy}, run this command again, and copy your answers into the new notebook."
                )
    return lines


def _labels(notebook: Path) -> dict[str, dict[str, Any]]:
    """nbgrader's metadata by grade id. Empty if the notebook cannot be read."""
    try:
        if not notebook.is_file() or notebook.stat().st_size > LARGEST_COMPARED:
            return {}
        cells = json.loads(notebook.read_bytes())["cells"]
        labels = [cell.get("metadata", {}).get("nbgrader", {}) for cell in cells]
        return {label["grade_id"]: label for label in labels if isinstance(label.get("grade_id"), str)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def _put_first(variable: str, *folders: Path | str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [*map(str, folders), os.environ.get(variable)]))


def lab(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where your work is kept.")] = Path("work"),
    browser: Annotated[bool, typer.Option(help="Open a browser, or only print the address.")] = True,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="8888, or the next free one, if unset.")
    ] = None,
) -> None:
    """Copy the lessons that you do not have yet, and open JupyterLab."""
    # Windows' prompts pass ~ on as it is.
    folder = Path(os.path.expanduser(folder))
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for your work, or none: blackjack lab")
    lessons = released_lessons()
    if copied := copy_missing(lessons, folder):
        print(f"New in {folder}: {', '.join(dict.fromkeys(path.parts[0] for path in copied))}", flush=True)
    for line in changed_lessons(lessons, folder):
        print(line, flush=True)
    print(f"Your work is kept in {folder.resolve()}. To stop JupyterLab, press Ctrl-C twice.", flush=True)
    first = min(lessons[0].glob("[!.]*.ipynb")).relative_to(lessons[0].parent)
    start_jupyterlab(folder, f"/lab/tree/{quote(first.as_posix())}", browser=browser, port=port)


def start_jupyterlab(
    folder: Path, first_page: str, *, browser: bool, port: int | None, settings: Path = SETTINGS
) -> NoReturn:
    """In place of this process, for this machine alone, and behind Jupyter's token."""
    # With -P, a student's own random.py in the folder cannot take the place of a module of JupyterLab's.
    command = [
        *(sys.executable, "-P", "-m", "jupyterlab", "--ip=127.0.0.1"),
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url={first_page}",
        *([] if browser else ["--no-browser"]),
        *([f"--port={port}"] if port else []),
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ]
    # So that JupyterLab's terminal finds `blackjack`, whether or not the environment is active.
    _put_first("PATH", sysconfig.get_path("scripts"), Path(sys.executable).parent)
    if os.name != "nt":
        # With its output redirected, Jupyter would choose a login shell, which replaces PATH.
        shell = shlex.quote(os.environ.get("SHELL") or "/bin/sh")
        command.append(f"--ServerApp.terminado_settings=shell_command={shell}")
    _put_first("JUPYTER_CONFIG_PATH", settings)
    os.chdir(folder)
    if os.name == "nt":
        raise typer.Exit(subprocess.call(command))
    os.execv(sys.executable, command)
