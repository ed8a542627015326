"""Writes a student's work as an ordinary nbgrader autograded notebook.

Nothing of the submitted file gets in but the text of its cells, and plain text and pictures that are labelled as
saved. Formgrader renders Markdown without sanitising it, so the student's is stored as safe HTML, with the
original kept in the cell's metadata.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from blackjack_grader.grading.scoring import ScoredWork
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.pictures import PictureBudget, as_bundle, from_bundle
from blackjack_grader.model.safe_html import safe_html
from blackjack_grader.model.stored import FORMAT
from blackjack_grader.model.work import PlacedCell, SavedOutput, Work

KEY = "blackjack"
LABELS = {
    "saved": "Saved in the notebook that was handed in, not made by the grader:",
    "drawn": "Drawn when the grader ran this code:",
}
_STYLE = "<style>.written img { max-width: 100% } .written :is(td, th) { padding: 0 0.5em }</style>"
# These would end the block of HTML, or wake the Markdown parser inside it.
_INERT = str.maketrans({char: f"&#{ord(char)};" for char in "\n\r$\\`[]"})


def build(work: Work, lesson: Lesson, scored: ScoredWork | None = None) -> dict[str, Any]:
    outputs: Sequence[str] = scored.outputs if scored else [""] * len(work.cells)
    cells = [_cell(index, placed, outputs[index], scored) for index, placed in enumerate(work.cells)]
    notes = list(dict.fromkeys((*work.notes, *(scored.notes if scored else ()))))
    metadata = {**lesson.master.metadata, KEY: {"format": FORMAT, "title": lesson.title, "notes": notes}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def read(path: Path) -> dict[str, Any] | None:
    """An autograded notebook, or None if it is missing or damaged."""
    try:
        notebook = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    return notebook if isinstance(notebook, dict) and {"cells", "metadata"} <= notebook.keys() else None


def shown(cell: Mapping[str, Any], origin: str) -> SavedOutput:
    """What an autograded cell holds that was "saved" in the student's file, or "drawn" while it was graded."""
    bundles = [
        output["data"] for output in cell.get("outputs", []) if output.get("metadata", {}).get(KEY) == origin
    ]
    text = "".join("".join(bundle.get("text/plain", "")) for bundle in bundles)
    return SavedOutput(text, tuple(filter(None, map(from_bundle, bundles))))


def _cell(index: int, placed: PlacedCell, output: str, scored: ScoredWork | None) -> dict[str, Any]:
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
            cell.pop("attachments", None)
            cell["metadata"][KEY].update(text=placed.source, attachments=dict(placed.attachments))
            html = str(safe_html(placed.source, placed.attachments)).translate(_INERT)
            # The classes keep MathJax away: the formulas are already set, and its \href makes links.
            cell["source"] = f'<div class="tex2jax_ignore mathjax_ignore written">{_STYLE}{html}</div>'
        return cell

    cell.update(execution_count=None, outputs=[])
    result = scored.exercises.get(slot.exercise) if scored and slot and slot.role == "test" else None
    if text := result.message if result else output:
        # Always stdout: nbgrader gives a test with anything on stderr no points.
        cell["outputs"].append({"output_type": "stream", "name": "stdout", "text": text + "\n"})
    if scored and slot and result:
        cell["metadata"][KEY] = {"result": asdict(result)}
        cell["outputs"] += _drawn(scored.pictures.get(slot.exercise, ()))
        score = {"data": {"text/plain": repr(result.score)}, "metadata": {}, "execution_count": None}
        cell["outputs"].append({"output_type": "execute_result", **score})
    elif not (slot and slot.role == "test"):
        repeats = placed.saved.text.strip() == output.strip()
        cell["outputs"] += _labelled("saved", "" if repeats else placed.saved.text, placed.saved.pictures)
        if scored and (placed.own or not placed.saved.pictures):
            cell["outputs"] += _drawn(scored.charts.get(index, ()))
    return cell


def _drawn(pictures: Iterable[bytes]) -> list[dict[str, Any]]:
    return _labelled("drawn", "", filter(None, map(PictureBudget().admit, pictures)))


def _labelled(origin: str, text: str, pictures: Iterable[str]) -> list[dict[str, Any]]:
    bundles = [*([{"text/plain": text}] if text else []), *map(as_bundle, pictures)]
    if not bundles:
        return []
    heading = {"text/plain": LABELS[origin], "text/html": f"<em>{LABELS[origin]}</em>"}
    return [
        {"output_type": "display_data", "data": heading, "metadata": {}},
        *({"output_type": "display_data", "data": bundle, "metadata": {KEY: origin}} for bundle in bundles),
    ]
