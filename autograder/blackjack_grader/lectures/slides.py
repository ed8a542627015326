"""A lecture's notebook, and the slides that its cells make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from blackjack_course.editions.folder import read_notebook
from blackjack_course.errors import InputError
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.preparing import KERNEL
from blackjack_grader.publish.new_course import LECTURES

SETTINGS = Path(__file__).with_name("lab_settings")
KERNEL_ENVIRONMENT = {"MATPLOTLIBRC": str(SETTINGS / "matplotlibrc")}
MINUTES = re.compile(r"^\*\*(\d+(?:\.\d+)?) minutes?\.\*\* *")


@dataclass(frozen=True)
class Slide:
    """`cells` are shown, and `notes` are for the speaker alone."""

    cells: list[NotebookNode]
    notes: list[NotebookNode]

    @property
    def heading(self) -> str:
        return self.cells[0].source.strip().partition("\n")[0].lstrip("# ")[:80]

    @property
    def minutes(self) -> float:
        return sum(float(found[1]) for cell in self.notes if (found := MINUTES.match(cell.source)))


def lecture_file(course: Course, lesson: Lesson, suffix: str) -> Path:
    """Named as the lesson's folder is. If that was renamed, the lesson's notebook still has the old name."""
    folder = course.root / LECTURES
    path = folder / f"{lesson.name}{suffix}"
    renamed = [one for one in folder.glob(f"*{suffix}") if one.stem.partition("-")[2] == lesson.notebook]
    if not path.is_file() and len(renamed) != 1:
        known = ", ".join(sorted(one.stem for one in folder.glob(f"[!.]*{suffix}")))
        advice = f"Choose from: {known}." if known else "To get the course's own: blackjack-teach upgrade"
        raise InputError(f"There is no {LECTURES}/{path.name} in {course.root}. {advice}")
    return path if path.is_file() else renamed[0]


def read_lecture(path: Path) -> NotebookNode:
    """Without the cells that are marked Skip, and without outputs."""
    try:
        saved = read_notebook(path)["cells"]
    except InputError as error:
        raise InputError(f"{path} cannot be read: {error}.") from error
    notebook = v4.new_notebook(metadata={"kernelspec": KERNEL})
    for cell in map(nbformat.from_dict, saved):
        if cell.cell_type != "raw" and slide_type(cell) != "skip":
            make = v4.new_code_cell if cell.cell_type == "code" else v4.new_markdown_cell
            kept = {key: cell[key] for key in ("metadata", "attachments") if cell.get(key)}
            notebook.cells.append(make("".join(cell.source), **kept))
    if not slides_of(notebook.cells):
        raise InputError(f"{path} has no cell to show.")
    return notebook


def slide_type(cell: NotebookNode) -> str:
    return cell.get("metadata", {}).get("slideshow", {}).get("slide_type") or ""


def with_slide_type(cell: NotebookNode, kind: str) -> NotebookNode:
    """A copy with this slide type. The slide extension knows a cell that simply follows on only by None."""
    metadata = {**cell.metadata, "slideshow": {"slide_type": kind or None}}
    return nbformat.from_dict({**cell, "metadata": metadata})


def slides_of(cells: Sequence[NotebookNode]) -> list[Slide]:
    slides: list[Slide] = []
    for cell in cells:
        kind = slide_type(cell)
        if kind == "notes":
            for slide in slides[-1:]:
                slide.notes.append(cell)
        elif kind in ("slide", "subslide") or not slides:
            slides.append(Slide([cell], []))
        else:
            slides[-1].cells.append(cell)
    return slides
