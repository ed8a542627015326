"""Prepares presenting/, which holds the copy of a lecture that JupyterLab shows, and the speaker's notes."""

import itertools
import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from nbformat import v4

from blackjack_course.editions.folder import file_digest, read_notebook
from blackjack_course.editions.notebook import Notebook, as_bytes, text
from blackjack_course.errors import InputError
from blackjack_course.files.saving import remove_tree, save
from blackjack_grader.lectures.pages import render
from blackjack_grader.lectures.slides import KERNEL_ENVIRONMENT, MINUTES, Slide, slide_type, with_slide_type
from blackjack_grader.model.preparing import KERNEL

FOLDER = "presenting"
DIGEST = "blackjack_presented"
_TURNS = {"Space": ("down", "forward"), "Shift Space": ("up", "back")}
_TURNS |= {"PageDown": _TURNS["Space"], "PageUp": _TURNS["Shift Space"]}
SHORTCUTS = [
    # Moving on after a run would turn the slide before anybody had seen the output.
    {"command": "notebook:run-cell", "keys": ["Shift Enter"], "selector": "#main .jp-Deck .jp-CodeCell"},
    # A remote control sends the page keys. When the page opens, nothing has the focus.
    *(
        {
            "command": "deck:go",
            "args": {"direction": way, "alternate": other},
            "keys": [key],
            "selector": where,
        }
        for key, (way, other) in _TURNS.items()
        for where in ("#main .jp-Deck .jp-Cell:focus", "body:not(:focus-within)")
    ),
]
LAB_SETTINGS = {
    "jupyterlab-slideshow/plugin": {"active": True},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
    "@jupyterlab/shortcuts-extension/shortcuts": {"shortcuts": SHORTCUTS},
}


def set_aside_if_edited(copy: Path) -> Path | None:
    """What was typed during a lecture is kept under a new name, which is returned."""
    if not copy.exists():
        return None
    with suppress(InputError):
        notebook = read_notebook(copy)
        if notebook.get("metadata", {}).get(DIGEST) == _digest(notebook):
            return None
    names = (copy.with_stem(f"{copy.stem}-edited-{number}") for number in itertools.count(1))
    return copy.rename(next(name for name in names if not name.exists()))


def write_copy(path: Path, slides: Sequence[Slide], copy: Path) -> None:
    """With the pictures and data that lie beside the lecture."""
    notebook = v4.new_notebook(metadata={"kernelspec": KERNEL})
    for first, *rest in (slide.cells for slide in slides):
        notebook.cells.append(with_slide_type(first, "slide"))
        notebook.cells += [
            with_slide_type(cell, "fragment" if slide_type(cell) == "fragment" else "") for cell in rest
        ]
    notebook.metadata[DIGEST] = _digest(notebook)
    save(copy, as_bytes(notebook))
    shutil.copytree(
        path.parent,
        copy.parent,
        ignore=shutil.ignore_patterns("*.ipynb", "[0-9]*.toml", ".*"),
        dirs_exist_ok=True,
    )


def _digest(notebook: Notebook) -> str:
    # Running the last cell can add an empty one.
    return file_digest("".join(map(text, notebook["cells"])).encode())


def notes_page(slides: Sequence[Slide]) -> str:
    starts = itertools.accumulate((slide.minutes for slide in slides), initial=0.0)
    rows = [
        (start, slide.heading, "\n\n".join(MINUTES.sub("", cell.source) for cell in slide.notes))
        for start, slide in zip(starts, slides, strict=False)
    ]
    return render(
        "notes.html", title=slides[0].heading, rows=rows, minutes=sum(one.minutes for one in slides)
    )


def lab_environment(folder: Path) -> dict[str, str]:
    """Fresh settings of its own, since the extension would otherwise start every later JupyterLab as a slide show."""
    private = folder / ".jupyterlab"
    if private.exists():
        remove_tree(private)
    for plugin, values in LAB_SETTINGS.items():
        save(private / "settings" / f"{plugin}.jupyterlab-settings", json.dumps(values))
    return {
        **KERNEL_ENVIRONMENT,
        "JUPYTERLAB_SETTINGS_DIR": str(private / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(private / "workspaces"),
    }
