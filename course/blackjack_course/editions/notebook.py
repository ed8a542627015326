"""A notebook as plain JSON."""

import json
from typing import Any

from blackjack_course.errors import InputError

Notebook = dict[str, Any]
Cell = dict[str, Any]

MOST_CELLS = 2000


def parse(data: bytes) -> Notebook:
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError("it is damaged, or is not a notebook") from None
    return checked(notebook)


def checked(notebook: Any) -> Notebook:
    """The notebook, if it has all that the merge relies on."""
    if not (isinstance(notebook, dict) and isinstance(cells := notebook.get("cells"), list)):
        raise InputError("it is not a notebook of nbformat 4")
    if len(cells) > MOST_CELLS:
        raise InputError(f"it has more than the limit of {MOST_CELLS} cells")
    if not (isinstance(notebook.get("metadata", {}), dict) and all(map(_is_cell, cells))):
        raise InputError("it is damaged")
    return notebook


def _is_cell(cell: Any) -> bool:
    try:
        texts = [cell["cell_type"], text(cell), cell_id(cell), grade_id(cell), *attachments(cell).values()]
    except (TypeError, LookupError, AttributeError):
        return False
    return all(isinstance(each, str) for each in texts)


def as_bytes(notebook: Notebook) -> bytes:
    """In the layout that Jupyter saves."""
    written = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{written}\n".encode(errors="backslashreplace")


def text(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n")


def attachments(cell: Cell) -> dict[str, str]:
    pictures = cell.get("attachments", {})
    return {name: "".join("".join(data) for data in kinds.values()) for name, kinds in pictures.items()}


def cell_id(cell: Cell) -> str:
    # Colab keeps a cell's id in its metadata.
    return cell.get("id") or cell.get("metadata", {}).get("id", "")


def label(cell: Cell) -> dict[str, Any]:
    """nbgrader's metadata."""
    return cell.get("metadata", {}).get("nbgrader", {})


def grade_id(cell: Cell) -> str:
    return label(cell).get("grade_id", "")


def is_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code"


def with_text(cell: Cell, source: str) -> Cell:
    return {**cell, "source": source.splitlines(keepends=True)}
