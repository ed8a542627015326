"""Chooses, among a student's cells, the one that answers each exercise."""

import re
from collections.abc import Sequence

from blackjack_course.editions.record import without_whitespace
from blackjack_grader.intake.matching import defines, is_stub
from blackjack_grader.intake.nearby import is_graded, places_near
from blackjack_grader.intake.reading import Cell
from blackjack_grader.model.lesson import Slot

FURTHER_DOWN = "A version further down was not graded."


def choose_answers(
    cells: Sequence[Cell], claimed: dict[Cell, int], slots: Sequence[Slot], notes: list[str]
) -> dict[int, Cell]:
    """By the slot's index, where the student wrote an answer. Adds to `notes`."""
    answers: dict[int, Cell] = {}
    for index, slot in enumerate(slots):
        if slot.role not in ("answer", "manual") or not slot.cell.metadata.nbgrader.get("solution"):
            continue
        # A warm-up carries no points, so it is not searched for, and nothing is said about it.
        searched = [cell for cell in cells if claimed.get(cell) == index] if slot.is_warm_up else cells
        taken = set(answers.values())
        free = [cell for cell in searched if cell not in taken and not is_stub(cell, slot)]
        own = [cell for cell in free if claimed.get(cell) == index]
        if slot.is_warm_up:
            found = own[-1] if own and not _holds_an_exercise(own[-1], slots) else None
        elif slot.is_code:
            versions = _versions(
                slot.name,
                [
                    cell
                    for cell in free
                    if slot.name in cell.source and _is_spare(cell, claimed, slots, index)
                ],
                own,
            )
            above = _above_the_check(cells, claimed, slots, slot.name) if versions[1:] else set()
            found = _chosen_version(versions, above, own)
            if found and len({cell.source for cell in versions}) > 1:
                notes.append(_which_version(slot.name, found, versions, above, own))
        else:
            found = own[-1] if own else _stray_text(cells, claimed, slots, index, set(free))
        if found:
            answers[index] = found
            if claimed.get(found) != index and index in claimed.values():
                notes.append(f"The answer to {slot.name} was taken from a cell other than its own.")
    return answers


def _holds_an_exercise(cell: Cell, slots: Sequence[Slot]) -> bool:
    return any(slot.role == "answer" and defines(cell, slot.name) for slot in slots)


def _is_spare(cell: Cell, claimed: dict[Cell, int], slots: Sequence[Slot], index: int) -> bool:
    """False for a cell that is doing the job of another slot."""
    if claimed.get(cell, index) == index:
        return True
    other = slots[claimed[cell]]
    return without_whitespace(cell.source) != without_whitespace(other.released) and not defines(
        cell, other.name or "?"
    )


def _versions(name: str, spare: list[Cell], own: list[Cell]) -> list[Cell]:
    defining = [cell for cell in spare if defines(cell, name)]
    return [cell for cell in defining if cell.kind == "code" or cell in own] or own or defining


def _above_the_check(
    cells: Sequence[Cell], claimed: dict[Cell, int], slots: Sequence[Slot], name: str
) -> set[Cell]:
    """The cells that have run by the exercise's last check, when the notebook is run from the top."""
    call = re.compile(rf"""^check\(["']?{re.escape(name)}\b""", re.MULTILINE)

    def checks(cell: Cell) -> bool:
        slot = slots[claimed[cell]] if cell in claimed else None
        if slot and slot.role == "test" and slot.exercise == name:
            return True
        return name in cell.source and call.search(cell.source) is not None

    last_check = max((place for place, cell in enumerate(cells) if checks(cell)), default=len(cells))
    return set(cells[: last_check + 1])


def _chosen_version(versions: list[Cell], above: set[Cell], own: list[Cell]) -> Cell | None:
    seen = [cell for cell in versions if cell in above] or [cell for cell in versions if cell in own]
    return seen[-1] if seen else next(iter(versions), None)


def _which_version(name: str, found: Cell, versions: list[Cell], above: set[Cell], own: list[Cell]) -> str:
    """Says where it stood. The file does not tell us which version the student ran the check on."""
    if found is versions[-1]:
        return f"There are several versions of {name}. The last one was graded."
    which = (
        "last one above its check"
        if found in above
        else "one in its own cell"
        if found in own
        else "first one"
    )
    note = f"There are several versions of {name}. The {which} was graded."
    if all(cell.source == found.source for cell in versions[versions.index(found) :]):
        return note
    return f"{note} {FURTHER_DOWN} If that is your answer, move it into the exercise's own cell."


def _stray_text(
    cells: Sequence[Cell], claimed: dict[Cell, int], slots: Sequence[Slot], index: int, free: set[Cell]
) -> Cell | None:
    """A written answer outside its cell. A wrong guess costs a marker a glance; none would be a silent zero.

    Text that may belong to another question is left where it is, so that the markers of both see it.
    """
    question = without_whitespace(slots[index - 1].released) if index else ""
    has_own_cell = index in claimed.values()
    graded = [is_graded(slot) for slot in slots]
    others = [
        places_near(at, graded) for at, slot in enumerate(slots) if slot.role == "manual" and at != index
    ]
    at, above = -1, []
    for cell in cells:
        at = claimed.get(cell, at)
        text = without_whitespace(cell.source)
        if cell in free and question and question in text and text != question:
            return cell
        if cell not in free or cell in claimed or not _is_prose(cell):
            continue
        takes_its_place = at == index - 1 and not has_own_cell
        if takes_its_place or not any(near.start - 1 <= at < near.stop for near in others):
            if at >= index - 1:
                return cell
            above.append(cell)
    return None if has_own_cell else max(above, key=lambda cell: len(cell.source), default=None)


def _is_prose(cell: Cell) -> bool:
    lines = cell.source.strip().split("\n")
    return (
        cell.kind == "markdown"
        or lines[0].startswith(('"', "'"))
        or all(line.strip()[:1] in "#" for line in lines)
    )
