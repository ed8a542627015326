"""Writes a student's work as an ordinary nbgrader autograded notebook.

Nothing of the submitted file gets in but the text of its cells. Formgrader renders Markdown without sanitising
it, so the student's is turned into escaped text, with the original kept in the cell's metadata.
"""

import html
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from blackjack_grader.grading.scoring import Scored
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.stored import FORMAT
from blackjack_grader.model.work import Placed, Work

KEY = "blackjack"
# These would end the block, or wake MathJax or the Markdown parser inside it.
_INERT = str.maketrans({char: f"&#{ord(char)};" for char in "\n$\\`[]"})


def build(work: Work, lesson: Lesson, scored: Scored | None = None) -> dict[str, Any]:
    outputs: Sequence[str] = scored.outputs if scored else [""] * len(work.cells)
    cells = [_cell(index, placed, outputs[index], scored) for index, placed in enumerate(work.cells)]
    metadata = {
        **lesson.master.metadata,
        KEY: {"format": FORMAT, "title": lesson.title, "notes": list(work.notes)},
    }
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def read(path: Path) -> dict[str, Any] | None:
    """An autograded notebook, or None if it is missing or damaged."""
    try:
        notebook = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    return notebook if isinstance(notebook, dict) and {"cells", "metadata"} <= notebook.keys() else None


def _cell(index: int, placed: Placed, output: str, scored: Scored | None) -> dict[str, Any]:
    slot = placed.slot
    cell: dict[str, Any] = (
        dict(slot.cell) if slot else {"cell_type": "code" if placed.is_code else "markdown"}
    )
    cell.setdefault("id", f"added-{index}")
    cell.update(source=placed.source, metadata=dict(cell.get("metadata", {})))
    if placed.own:
        cell["metadata"][KEY] = {"own": True}
    if not placed.is_code:
        if placed.own:
            cell["metadata"][KEY]["text"] = placed.source
            escaped = html.escape(placed.source).translate(_INERT)
            cell["source"] = (
                f'<pre style="white-space: pre-wrap; word-break: normal; font: inherit">{escaped}</pre>'
            )
        return cell

    cell.update(execution_count=None, outputs=[])
    result = scored.exercises.get(slot.exercise) if scored and slot and slot.role == "test" else None
    if text := result.message if result else output:
        # Always stdout: nbgrader gives a test with anything on stderr no points.
        cell["outputs"].append({"output_type": "stream", "name": "stdout", "text": text + "\n"})
    if result:
        cell["metadata"][KEY] = {"result": asdict(result)}
        score = {"data": {"text/plain": repr(result.score)}, "metadata": {}, "execution_count": None}
        cell["outputs"].append({"output_type": "execute_result", **score})
    return cell
