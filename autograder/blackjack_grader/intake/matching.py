"""Works out which of a student's cells is which cell of the template."""

import re
from collections.abc import Sequence
from functools import lru_cache

from blackjack_course.editions.record import without_whitespace
from blackjack_grader.intake.reading import Cell
from blackjack_grader.model.lesson import Slot


def is_stub(cell: Cell, slot: Slot) -> bool:
    """True when the cell says no more than the released one did. A person who marks it reads comments too."""
    content = _without_comments if slot.is_code and slot.role != "manual" else without_whitespace
    return cell.as_given or content(cell.source) in ("", content(slot.released))


@lru_cache(maxsize=256)
def _without_comments(source: str) -> str:
    return "".join(
        word for line in source.split("\n") if not line.lstrip().startswith("#") for word in line.split()
    )


def defines(cell: Cell, name: str) -> bool:
    if name not in cell.source:
        return False
    word = re.escape(name)
    pattern = (
        rf"^(?:(?:def|class)[ \t]+{word}\b|{word}[ \t]*=(?!=)|from\b.{{0,200}}\bimport\b.{{0,200}}\b{word}\b)"
    )
    return re.search(pattern, cell.source, re.MULTILINE) is not None


def claims(cells: Sequence[Cell], slots: Sequence[Slot]) -> dict[Cell, int]:
    """The slot that each cell belongs to by its grade id, its text or its cell id, in that order of trust."""
    by_name = {slot.name: index for index, slot in enumerate(slots) if slot.name}
    by_id = {slot.cell.get("id"): index for index, slot in enumerate(slots)}
    by_text: dict[str, list[int]] = {}
    for index, slot in enumerate(slots):
        for text in {without_whitespace(slot.released), without_whitespace(slot.cell["source"])}:
            by_text.setdefault(text, []).append(index)

    claimed: dict[Cell, int] = {}
    last = -1
    for cell in cells:
        alike = by_text.get(without_whitespace(cell.source), [])
        # A lesson may have the same text twice, and then it is the next one down.
        by_its_text = next((index for index in alike if index > last), alike[0] if alike else None)
        for found in (by_name.get(cell.grade_id), by_its_text, by_id.get(cell.cell_id)):
            if found is not None:
                claimed[cell] = last = found
                break
    return claimed


def similarity(cells: Sequence[Cell], slots: Sequence[Slot]) -> float:
    """How much of the lesson is there, from 0 to 2: its share of the cells, plus its share of the answers."""
    present = set(claims(cells, slots).values())
    answers = [
        index in present or any(defines(cell, slot.name) for cell in cells)
        for index, slot in enumerate(slots)
        if slot.role == "answer" and not slot.is_warm_up
    ]
    share = len(present) / max(len(slots), 1)
    # Lessons have a few lines in common, and those alone prove nothing.
    return share + sum(answers) / max(len(answers), 1) if any(answers) or share > 0.25 else 0.0
