"""What a marker would read in an attempt, so that attempts can be compared before they are marked."""

import hashlib
from collections.abc import Iterable

from nbgrader.utils import is_task

from blackjack_grader.intake.nearby import is_graded, places_near
from blackjack_grader.model.work import PlacedCell, Work


def written_answers(work: Work) -> dict[str, str]:
    """By grade id, with the cells that the student added near each. One that earns 0 unread is left out."""
    graded = [is_graded(cell.slot) for cell in work.cells]
    answers = {}
    for place, cell in enumerate(work.cells):
        if not (cell.slot and cell.slot.role == "manual"):
            continue
        if is_task(cell.slot.cell) or not cell.runs:
            # The work for it may be in any cell.
            answers[cell.slot.name] = _text(work.cells)
        elif cell.own or cell.slot.name in work.answered_nearby:
            near = [work.cells[at] for at in places_near(place, graded)]
            answers[cell.slot.name] = _text(one for one in near if one is cell or not one.slot)
    return answers


def _text(cells: Iterable[PlacedCell]) -> str:
    """Of those that the student wrote. A pasted picture stands as its digest."""
    lines = []
    for cell in cells:
        if cell.own:
            lines.append(cell.source.strip())
            for picture in cell.attachments.values():
                lines.append(f"[picture {hashlib.sha256(picture.encode()).hexdigest()[:8]}]")
    return "\n".join(lines)
