"""Lays a student's cells on the lesson's template. Given cells, tests and points always come from the template."""

from collections import Counter
from collections.abc import Sequence

from blackjack_course.editions.record import Edition, without_whitespace
from blackjack_grader.intake import editions
from blackjack_grader.intake.choosing import choose_answers
from blackjack_grader.intake.matching import claims, defines, is_stub
from blackjack_grader.intake.nearby import answered_nearby
from blackjack_grader.intake.reading import Cell
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.work import PlacedCell, SavedOutput, Work


def rebuild(cells: Sequence[Cell], lesson: Lesson, recorded: Edition | None = None) -> Work:
    """`recorded` is the edition that the notebook says it was handed out as."""
    earlier = editions.earlier_edition(cells, recorded, lesson)
    if earlier:
        cells = editions.mark_given(cells, earlier)
    claimed = claims(cells, lesson.slots)
    # An earlier edition differs from the template through nobody's fault.
    notes = [] if earlier else _damage_notes(cells, claimed, lesson.slots)
    placed = _place(cells, claimed, choose_answers(cells, claimed, lesson.slots, notes), lesson.slots)
    added: list[str] = []
    if earlier:
        placed = editions.choose_what_runs(placed, cells)
        if added := editions.added_later(placed, earlier, cells):
            notes.append(f"{', '.join(added)} {'was' if len(added) == 1 else 'were'} {editions.ADDED_LATER}.")
    nearby = answered_nearby(placed)
    notes += [f"The cell of {name} is blank, so a marker reads what was added near it." for name in nearby]
    code = tuple(cell.source for cell in cells if cell.kind == "code")
    return Work(tuple(placed), tuple(notes), code, frozenset(nearby), frozenset(added))


def _place(
    cells: Sequence[Cell], claimed: dict[Cell, int], answers: dict[int, Cell], slots: Sequence[Slot]
) -> list[PlacedCell]:
    slot_of_answer = {cell: index for index, cell in answers.items()}
    # What the student added stays behind the template cell that it followed.
    after: dict[int, list[PlacedCell]] = {index: [] for index in range(-1, len(slots))}
    saved: dict[int, SavedOutput] = {}
    at = -1
    for cell in cells:
        if cell in slot_of_answer:
            at = slot_of_answer[cell]
            after[at].append(_own(cell, slots[at].is_code, slots[at]))
            continue
        at = claimed.get(cell, at)
        if cell in claimed and without_whitespace(cell.source) == without_whitespace(slots[at].released):
            if slots[at].role == "given":
                saved[at] = cell.saved
        elif cell.as_given:
            if cell.kind == "code" and not cell.grade_id:
                old = PlacedCell(cell.source, True, None, own=False, runs=False, saved=cell.saved)
                # Before the cell that has taken its place, so that the instructor's fix counts.
                after[at - (cell in claimed)].append(old)
        elif cell not in claimed or _adds_something(cell, slots[at], answers.get(at)):
            # What was typed into a check's cell ran before the check did.
            in_a_check = cell in claimed and slots[at].role == "test"
            after[at - in_a_check].append(_own(cell, cell.kind == "code", None))

    placed, present = after[-1], set(claimed.values())
    for index, slot in enumerate(slots):
        if index not in answers:
            runs = index in present if slot.is_warm_up else not _answered_elsewhere(slot, cells)
            placed.append(
                PlacedCell(slot.cell.source, slot.is_code, slot, False, runs, saved.get(index, SavedOutput()))
            )
        placed += after[index]
    return placed


def _own(cell: Cell, is_code: bool, slot: Slot | None) -> PlacedCell:
    return PlacedCell(cell.source, is_code, slot, own=True, saved=cell.saved, attachments=cell.attachments)


def _answered_elsewhere(slot: Slot, cells: Sequence[Cell]) -> bool:
    """An untouched stub must not overwrite an answer that shares a cell with another."""
    return slot.role == "answer" and any(
        cell.kind == "code" and defines(cell, slot.name) and not is_stub(cell, slot) for cell in cells
    )


def _adds_something(cell: Cell, slot: Slot, answer: Cell | None) -> bool:
    if slot.role in ("given", "test"):
        return "BEGIN HIDDEN TESTS" not in cell.source
    return not is_stub(cell, slot) and not (answer and answer.source == cell.source)


def _damage_notes(cells: Sequence[Cell], claimed: dict[Cell, int], slots: Sequence[Slot]) -> list[str]:
    counts = Counter(claimed.values())
    labelled = any(cell.grade_id for cell in cells)
    found: dict[str, list[str]] = {}

    def note(what: str, slot: Slot) -> None:
        found.setdefault(what, []).append(slot.name or "a given cell")

    for index, slot in enumerate(slots):
        if slot.is_warm_up:
            continue
        if counts[index] > 1 and slot.name:
            note("Duplicated cells were merged", slot)
        if counts[index] == 0 and (labelled or slot.role in ("given", "test")):
            note("Missing cells were restored", slot)
    for cell, index in claimed.items():
        slot = slots[index]
        if (cell.kind == "code") != slot.is_code:
            note("Cells were changed back to their own type", slot)
        if slot.role == "test" and without_whitespace(cell.source) != without_whitespace(slot.released):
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
