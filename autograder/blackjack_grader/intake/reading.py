"""Reads a notebook however it was saved, and keeps nothing of it but its cells' text, identity and pictures."""

import codecs
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from blackjack_course.editions import record
from blackjack_course.editions.record import Edition
from blackjack_course.files.text import decode_text, encoding_of
from blackjack_grader.intake import saved
from blackjack_grader.intake.json_values import get, text_of
from blackjack_grader.model.pictures import PictureBudget
from blackjack_grader.model.safe_html import INLINE_PICTURE
from blackjack_grader.model.work import SavedOutput

LARGEST_FILE = 50_000_000
MOST_CELLS = 2000
MOST_TEXT = 1_000_000
_OTHER_FORMATS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip archive or an Office document", b"<": "a web page"}


class Unreadable(Exception):
    """The submission cannot be graded. The text says why, to the instructor and the student alike."""


@dataclass(frozen=True, eq=False)
class Cell:
    """`as_given` marks a cell of an earlier edition of the lesson that the student left alone."""

    kind: str
    source: str
    grade_id: str = ""
    cell_id: str = ""
    points: float | None = None
    checksum: str = ""
    saved: SavedOutput = SavedOutput()
    attachments: Mapping[str, str] = field(default_factory=dict)
    as_given: bool = False


def read_notebook(data: bytes) -> tuple[list[Cell], list[str], Edition | None]:
    """The cells, a note for each thing that had to be put right, and the edition that the notebook names."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(
            f"it is larger than the limit of {LARGEST_FILE // 10**6} MB; clear its outputs and save it"
        )
    notes: list[str] = []
    notebook = _parse(data, notes)
    if not isinstance(notebook, dict):
        raise Unreadable("it is not a notebook")
    raw = notebook.get("cells")
    if raw is None and isinstance(sheets := notebook.get("worksheets"), list):
        raw = [cell for sheet in sheets if isinstance(cells := get(sheet, "cells"), list) for cell in cells]
        notes.append("The notebook was converted from an older format.")
    if not isinstance(raw, list):
        raise Unreadable("it is not a notebook: it has no list of cells")
    if len(raw) > MOST_CELLS:
        raise Unreadable(f"it has more than the limit of {MOST_CELLS} cells")
    cells = [cell for cell in _cells(raw) if cell.source.strip() or cell.grade_id]
    if not cells:
        raise Unreadable("it is an empty notebook")
    if sum(map(_length, cells)) > MOST_TEXT:
        raise Unreadable(f"its cells hold more than the limit of {MOST_TEXT:,} characters")
    # A Python kernel has many names: the site's is "python", and conda makes one for each environment.
    if str(get(notebook, "metadata", "kernelspec", "language") or "python").lower() != "python":
        notes.append("The notebook named a kernel that is not Python; it was run with the course's.")
    return cells, notes, Edition.read(get(notebook, "metadata", record.KEY))


def _parse(data: bytes, notes: list[str]) -> Any:
    text = decode_text(data).strip("\ufeff\x00\x1a \t\r\n")
    if not text:
        raise Unreadable("it is empty")
    if not text.startswith("{"):
        kind = next((name for start, name in _OTHER_FORMATS.items() if data.lstrip().startswith(start)), None)
        raise Unreadable(f"it is {kind}, not a notebook" if kind else "it is not a notebook")
    if data.startswith(codecs.BOM_UTF8):
        notes.append("A byte-order mark was ignored.")
    elif (encoding := encoding_of(data)) != "utf-8":
        notes.append(f"The file was read as {encoding}.")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text) or not text.endswith("}") or error.msg.startswith("Unterminated")
        raise Unreadable(
            "it is cut off before its end" if cut_off else f"it is damaged at line {error.lineno}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise Unreadable("it is damaged") from error


def _length(cell: Cell) -> int:
    return len(cell.source if cell.kind == "code" else INLINE_PICTURE.sub("", cell.source))


def _cells(raw: list[Any]) -> list[Cell]:
    # Pictures that were pasted into answers come first: saved output can be made again.
    allowance = PictureBudget()
    pasted = [saved.attachments(each, allowance) for each in raw]
    return [
        _cell(each, saved.saved_output(each, allowance), pictures)
        for each, pictures in zip(raw, pasted, strict=True)
    ]


def _cell(raw: Any, output: SavedOutput, pictures: Mapping[str, str]) -> Cell:
    points = get(raw, "metadata", "nbgrader", "points")
    return Cell(
        kind="code" if get(raw, "cell_type") == "code" else "markdown",
        source=text_of(get(raw, "source") or get(raw, "input")),
        grade_id=text_of(get(raw, "metadata", "nbgrader", "grade_id")),
        # Colab keeps a cell's id in its metadata.
        cell_id=text_of(get(raw, "id") or get(raw, "metadata", "id")),
        points=points if isinstance(points, int | float) else None,
        checksum=text_of(get(raw, "metadata", "nbgrader", "checksum")),
        saved=output,
        attachments=pictures,
    )
