"""Tells what the instructor has changed since a notebook was handed out from what the student changed."""

from collections.abc import Sequence
from dataclasses import replace

from blackjack_course.editions.ancestor import past_editions
from blackjack_course.editions.names import names_in, union
from blackjack_course.editions.record import Edition, text_digest, without_whitespace
from blackjack_grader.intake.reading import Cell
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.work import PlacedCell

ADDED_LATER = "added to the lesson after this notebook was handed out"


def earlier_edition(cells: Sequence[Cell], recorded: Edition | None, lesson: Lesson) -> Edition | None:
    """The edition that was handed out, or None if it is today's. It is empty if we know only that it is not."""
    edition = recorded
    if edition is None and (first := past_editions().get(f"1/{lesson.notebook}")):
        digests = {text_digest(cell.source) for cell in cells}
        edition = min(lesson.edition, first, key=lambda one: len(digests.symmetric_difference(one.cells)))
    if edition and edition != lesson.edition:
        return edition
    # nbgrader's checksums cover points too, and they are in notebooks that name no edition.
    checksums = {slot.name: slot.checksum for slot in lesson.slots}
    if any(cell.checksum and cell.checksum != checksums.get(cell.grade_id) for cell in cells):
        return edition or Edition()
    return None


def mark_given(cells: Sequence[Cell], edition: Edition) -> list[Cell]:
    given = set(edition.cells)
    return [replace(cell, as_given=text_digest(cell.source) in given) for cell in cells]


def added_later(placed: Sequence[PlacedCell], edition: Edition, cells: Sequence[Cell]) -> list[str]:
    """What the lesson now gives points for, although the student was never asked."""
    had = {*edition.labels, *(cell.grade_id for cell in cells)}
    had |= {cell.slot.name for cell in placed if cell.slot and cell.own}
    slots = [cell.slot for cell in placed if cell.slot and cell.slot.points]
    return [slot.exercise for slot in slots if edition.labels and not {slot.name, slot.exercise} & had]


def choose_what_runs(placed: Sequence[PlacedCell], cells: Sequence[Cell]) -> list[PlacedCell]:
    """Today's given cells run in place of the earlier ones, but for two cases.

    A new one does not run if it would replace something of the student's own. An earlier one does run if
    their code needs a name from it that the lesson no longer has.
    """
    own = [names_in(cell.source) for cell in placed if cell.own and cell.is_code]
    used = union(names.reads for names in own)
    theirs = union(names.assigns for names in own) & used
    seen = {without_whitespace(cell.source) for cell in cells}

    def overwrites(cell: PlacedCell) -> bool:
        is_new = cell.slot and cell.slot.role == "given" and without_whitespace(cell.source) not in seen
        return bool(is_new and cell.is_code and names_in(cell.source).assigns & theirs)

    chosen = [replace(cell, runs=False) if overwrites(cell) else cell for cell in placed]
    bound = union(names_in(cell.source).binds for cell in chosen if cell.is_code and cell.runs)
    wanted = used - bound
    waiting = [index for index, cell in enumerate(chosen) if not (cell.slot or cell.own)]
    while needed := [index for index in waiting if names_in(chosen[index].source).binds & wanted]:
        for index in needed:
            waiting.remove(index)
            chosen[index] = replace(chosen[index], runs=True)
            wanted |= names_in(chosen[index].source).reads - bound
    return [cell for index, cell in enumerate(chosen) if index not in waiting or cell.saved]
