"""The Markdown cells that show a student what an update left alone."""

import re
from collections.abc import Sequence

from blackjack_course.editions.alignment import Row
from blackjack_course.editions.merge import Step
from blackjack_course.editions.notebook import Cell, cell_id, text, with_text
from blackjack_course.editions.record import digest

TITLE = "Lesson update"
# Holds a digest of the note's text, to show whether the student has written in it.
_KEY = "blackjack_note"
_CHANGED = "The lesson has a new version of the cell above. Yours was kept, so that your work stays as it is."
_MISSING = "The lesson has a cell here that was not put in, so that your work stays as it is."
_REMOVED = (
    "The cell above is no longer in the lesson. It was kept, because you changed it or your code uses it."
)


def with_notes(steps: Sequence[Step], news: str = "") -> list[Step]:
    """A note follows each cell whose text is in conflict, and `news` comes first. Each replaces an earlier one."""
    notes = {index: _about(step.row) for index, step in enumerate(steps) if "text" in step.conflicts}
    notes |= {-1: _note("news", news)} if news else {}
    ids = {cell_id(note) for note in notes.values()}
    placed = [(index, Step(Row(None, None, None), note)) for index, note in notes.items()]
    kept = [
        (index, step)
        for index, step in enumerate(steps)
        if not (step.cell and cell_id(step.cell) in ids and _is_untouched_note(step.cell))
    ]
    return [step for _, step in sorted(kept + placed, key=lambda pair: pair[0])]


def _is_untouched_note(cell: Cell) -> bool:
    return cell.get("metadata", {}).get(_KEY) == digest(text(cell))


def _about(row: Row) -> Cell:
    why = _REMOVED if not row.new else _CHANGED if row.mine else _MISSING
    cell = row.new or row.mine or {}
    return _note(digest([cell_id(cell) or text(cell)]), why, row.new)


def _note(name: str, words: str, shown: Cell | None = None) -> Cell:
    source = f"**{TITLE}.** {words} You may delete this note." + (f"\n\n{_quoted(shown)}" if shown else "")
    note = {"cell_type": "markdown", "id": f"note-{name}", "metadata": {_KEY: digest(source)}}
    if shown and shown.get("attachments"):
        note["attachments"] = shown["attachments"]
    return with_text(note, source)


def _quoted(cell: Cell) -> str:
    source = text(cell)
    if cell["cell_type"] == "markdown":
        return "\n".join(f"> {line}" for line in source.split("\n"))
    fence = max(["``", *re.findall("`+", source)], key=len) + "`"
    return f"{fence}python\n{source}\n{fence}"
