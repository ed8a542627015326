"""The merge for a student: their code must go on working, and what could not be taken is shown in a note."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from blackjack_course.editions.ancestor import past_editions
from blackjack_course.editions.merge import Step, assembled, merge, take
from blackjack_course.editions.names import Names, names_in, union
from blackjack_course.editions.news import counted, describe_changes
from blackjack_course.editions.notebook import Cell, Notebook, checked, grade_id, is_code, text
from blackjack_course.editions.notes import TITLE, with_notes
from blackjack_course.editions.record import (
    SOURCE_KEY,
    Edition,
    Fingerprint,
    recorded,
    text_digest,
    with_record,
)
from blackjack_course.editions.term import term_line, with_term_line
from blackjack_course.errors import InputError


@dataclass(frozen=True)
class Update:
    """`news` is what to tell the student. It can be empty although the notebook has `changed`."""

    notebook: Notebook
    changed: bool
    news: str


def update(mine: Notebook, new: Notebook, *, announce: bool = False) -> Update:
    """With `announce`, the news is also put at the top of the notebook."""
    if SOURCE_KEY in checked(mine).get("metadata", {}):
        raise InputError("it is the instructor's version, with the solutions")
    # Points and locks are the instructor's to set.
    merged = merge(mine, new, past_editions(), owned=("text", "tags"))
    steps = merged.steps
    if any(_is_own_code(step) for step in steps):
        steps = [_keeping_term(step, term_line(mine["cells"])) for step in steps]
        steps = list(_keeping_what_is_used(list(_holding_back_clashes(steps))))
    told = describe_changes(steps)
    if notes := sum("text" in step.conflicts for step in steps):
        told += f" Your own work is kept: see {counted(notes, 'note')} headed “{TITLE}”."
    told = told.strip()
    noted = with_notes(steps, told if announce else "")
    return Update(with_record(assembled(mine, noted), _record(mine, new, noted)), merged.is_new, told)


def _is_own(step: Step) -> bool:
    """Whether the student wrote in the cell."""
    mine, base, new = step.row.mine, step.row.base, step.row.new
    given = [each.text for each in (base, new and Fingerprint.of(new)) if each]
    return bool(mine and text(mine).strip() and Fingerprint.of(mine).text not in given)


def _is_own_code(step: Step) -> bool:
    return bool(step.row.mine and is_code(step.row.mine) and _is_own(step))


def _names(cell: Cell | None) -> Names:
    return names_in(text(cell)) if cell and is_code(cell) else Names()


def _keeping_term(step: Step, line: str) -> Step:
    if not step.cell or "text" not in step.taken:
        return step
    cell = with_term_line(step.cell, line)
    is_same = step.row.mine and Fingerprint.of(cell).text == Fingerprint.of(step.row.mine).text
    return replace(step, cell=cell, taken=() if is_same else step.taken)


def _holding_back_clashes(steps: Sequence[Step]) -> Iterator[Step]:
    """New code is only shown if it would replace a value or a function that the student's code relies on."""
    own = [_names(step.cell) for step in steps if _is_own(step)]
    relied_on = union(names.reads_later | (names.reads - names.assigns) for names in own)
    theirs: frozenset[str] = frozenset()
    for step in steps:
        mine, new = step.row.mine, step.row.new
        if _is_own(step):
            theirs |= _names(mine).assigns & relied_on
        else:
            theirs -= _names(mine).binds
        if new and "text" in step.taken and _names(new).assigns & theirs:
            yield Step(step.row, mine and take(mine, new, ["grading"]), conflicts=("text",))
        else:
            yield step


def _keeping_what_is_used(steps: Sequence[Step]) -> Iterator[Step]:
    """Earlier code stays if the student's code needs a name from it that the lesson no longer has."""
    bound = union(_names(step.cell).binds for step in steps)
    wanted = union(_names(step.cell).reads for step in steps if _is_own(step)) - bound
    going = {
        index: _names(step.row.mine)
        for index, step in enumerate(steps)
        if "text" in step.taken and step.row.mine and not grade_id(step.row.mine)
    }
    kept: set[int] = set()
    while needed := {index for index in going.keys() - kept if going[index].binds & wanted}:
        kept |= needed
        wanted |= union(going[index].reads for index in needed) - bound
    for index, step in enumerate(steps):
        if index in kept:
            yield Step(replace(step.row, new=None), step.row.mine, conflicts=("text",))
        if index not in kept or step.row.new:
            yield step


def _record(mine: Notebook, new: Notebook, steps: Sequence[Step]) -> Edition:
    """The new edition's, but with the cells that this student was really given, which the grader goes by."""
    edition, before = Edition.of(new), recorded(mine) or Edition()
    absent = {id(step.row.new) for step in steps if not step.cell}
    cells = [each for each, cell in zip(edition.cells, new["cells"], strict=True) if id(cell) not in absent]
    for step in steps:
        written = text(step.cell) if step.cell else ""
        each = text_digest(written)
        if written.strip() and each not in cells and (each in before.cells or not _is_own(step)):
            cells.append(each)
    return replace(edition, cells=tuple(cells))
