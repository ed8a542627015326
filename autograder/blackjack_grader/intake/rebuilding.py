"""Lays a student's cells on the lesson's template. Given cells, tests and points always come from the template."""

from collections import Counter
from collections.abc import Sequence

from blackjack_grader.intake.choosing import choose_answers
from blackjack_grader.intake.matching import claims, defines, is_stub, squeezed
from blackjack_grader.intake.reading import Cell
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.work import Placed, Work


def rebuild(cells: Sequence[Cell], lesson: Lesson) -> Work:
    slots = lesson.slots
    claimed = claims(cells, slots)
    notes = _damage(cells, claimed, slots)
    answers = choose_answers(cells, claimed, slots, notes)
    slot_of_answer = {cell: index for index, cell in answers.items()}

    # What the student added stays behind the template cell that it followed.
    after: dict[int, list[Placed]] = {index: [] for index in range(-1, len(slots))}
    at = -1
    for cell in cells:
        if cell in slot_of_answer:
            at = slot_of_answer[cell]
            after[at].append(Placed(cell.source, slots[at].is_code, slots[at], own=True))
            continue
        at = claimed.get(cell, at)
        if cell not in claimed or _adds_something(cell, slots[at], answers.get(at)):
            # What was typed into a check's cell ran before the check did.
            in_a_check = cell in claimed and slots[at].role == "test"
            after[at - in_a_check].append(Placed(cell.source, cell.kind == "code", None, own=True))

    placed = after[-1]
    for index, slot in enumerate(slots):
        if index not in answers:
            # An untouched stub must not overwrite an answer that shares a cell with another.
            answered = slot.role == "answer" and any(
                cell.kind == "code" and defines(cell, slot.name) and not is_stub(cell, slot) for cell in cells
            )
            placed.append(Placed(slot.cell.source, slot.is_code, slot, own=False, runs=not answered))
        placed += after[index]
    return Work(tuple(placed), tuple(notes))


def _adds_something(cell: Cell, slot: Slot, answer: Cell | None) -> bool:
    if slot.role in ("given", "test"):
        return squeezed(cell.source) != squeezed(slot.released) and "BEGIN HIDDEN TESTS" not in cell.source
    return not is_stub(cell, slot) and not (answer and answer.source == cell.source)


def _damage(cells: Sequence[Cell], claimed: dict[Cell, int], slots: Sequence[Slot]) -> list[str]:
    counts = Counter(claimed.values())
    labelled = any(cell.grade_id for cell in cells)
    found: dict[str, list[str]] = {}

    def note(what: str, slot: Slot) -> None:
        found.setdefault(what, []).append(slot.name or "a given cell")

    for index, slot in enumerate(slots):
        if counts[index] > 1 and slot.name:
            note("Duplicated cells were merged", slot)
        if counts[index] == 0 and (labelled or slot.role in ("given", "test")):
            note("Missing cells were restored", slot)
    for cell, index in claimed.items():
        slot = slots[index]
        if (cell.kind == "code") != slot.is_code:
            note("Cells were changed back to their own type", slot)
        if slot.role == "test" and squeezed(cell.source) != squeezed(slot.released):
            note("Edited tests were restored", slot)
        if slot.role in ("test", "manual") and cell.points not in (None, slot.points):
            note("Edited points were restored", slot)
    notes = [f"{what}: {', '.join(dict.fromkeys(names))}." for what, names in found.items()]
    order = list(dict.fromkeys(claimed.values()))
    if order != sorted(order):
        notes.append("Cells were put back in the lesson's order.")
    if not labelled:
        notes.append("The cells had lost their grading labels, and were recognised by their content.")
    return notes
