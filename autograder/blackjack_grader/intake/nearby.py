"""Which cells are near a written answer. Whatever a student writes in them, a person reads."""

import re
from collections.abc import Sequence

from nbgrader.utils import is_task

from blackjack_grader.model.lesson import Slot
from blackjack_grader.model.work import PlacedCell


def places_near(place: int, is_graded: Sequence[bool]) -> range:
    """The places around this one, up to the graded cells on either side."""
    graded = [at for at, flag in enumerate(is_graded) if flag]
    start = max((at + 1 for at in graded if at < place), default=0)
    return range(start, min((at for at in graded if at > place), default=len(is_graded)))


def is_graded(slot: Slot | None) -> bool:
    return slot is not None and slot.role in ("test", "manual")


def answered_nearby(cells: Sequence[PlacedCell]) -> list[str]:
    """The grade ids of the written answers that are blank, though the student wrote something near them."""
    graded = [is_graded(cell.slot) for cell in cells]
    found = []
    for place, cell in enumerate(cells):
        if cell.slot and cell.slot.role == "manual" and not cell.own and not is_task(cell.slot.cell):
            near = [cells[at] for at in places_near(place, graded)]
            # A student who takes the # from a given line has written nothing.
            given = {_uncommented(one.slot.released) for one in near if one.slot}
            if any(one.own and not one.slot and _uncommented(one.source) not in given for one in near):
                found.append(cell.slot.name)
    return found


def _uncommented(text: str) -> str:
    return re.sub(r"[#\s]", "", text)
