"""`blackjack lab`."""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Annotated, NoReturn
from urllib.parse import quote

import typer

from blackjack_course.cli.update import released_lessons, show, work_folder
from blackjack_course.editions.work_folder import update_folder

# Turns off the offer of Jupyter's news, and nbgrader's panel for writing lessons.
SETTINGS = Path(__file__).with_name("lab_settings")


def _put_first(variable: str, *folders: Path | str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [*map(str, folders), os.environ.get(variable)]))


def lab(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where your work is kept.")] = Path("work"),
    browser: Annotated[bool, typer.Option(help="Open a browser, or only print the address.")] = True,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="8888, or the next free one, if unset.")
    ] = None,
) -> None:
    """Bring in new lessons and corrections, as `update` does, and open JupyterLab."""
    folder, lessons = work_folder(folder, "lab"), released_lessons()
    show(update_folder(lessons, folder), folder)
    # So that `blackjack update` needs no arguments in JupyterLab's terminal.
    os.environ.update(
        BLACKJACK_WORK=str(folder.resolve()), BLACKJACK_LESSONS=str(lessons[0].parent.resolve())
    )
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
