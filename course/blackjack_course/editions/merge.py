"""The three-way merge: what only the new edition changed is taken, and what the owner changed stays."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from blackjack_course.editions.alignment import Row, align
from blackjack_course.editions.ancestor import PastEditions, ancestor
from blackjack_course.editions.notebook import Cell, Notebook, cell_id, checked, is_code, text
from blackjack_course.editions.record import Fingerprint, digest
from blackjack_course.errors import InputError

PARTS = ("text", "grading", "tags")
_METADATA = {"grading": ("nbgrader", "editable", "deletable"), "tags": ("tags", "slideshow")}
# Different lessons have a few cells in common, but never this share.
_LEAST_SHARE = 0.25


class AnotherLesson(InputError):
    pass


@dataclass(frozen=True)
class Step:
    """What becomes of a row. `cell` is None if the merged notebook lacks it.

    `taken` names the parts that follow the new edition, and `conflicts` those that both sides changed.
    """

    row: Row
    cell: Cell | None
    taken: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Merge:
    """`is_new` is False if the owner's notebook has met this edition already, and need not be saved."""

    steps: list[Step]
    is_new: bool


def merge(mine: Notebook, new: Notebook, past: PastEditions, owned: Sequence[str] = PARTS) -> Merge:
    """Parts that are not `owned` always follow the new edition."""
    base = ancestor(checked(mine), checked(new), past)
    rows = align(mine["cells"], base, new["cells"])
    shared = sum(bool(row.mine and row.new) for row in rows)
    if shared < _LEAST_SHARE * min(len(base or new["cells"]), len(new["cells"])):
        raise AnotherLesson("it has too few of this lesson's cells")
    steps = [_resolve(row, owned) for row in rows]
    texts = [Fingerprint.of(cell).text for cell in new["cells"]]
    is_new = [each.text for each in base] != texts or any(step.taken or step.conflicts for step in steps)
    return Merge(steps, is_new)


def _resolve(row: Row, owned: Sequence[str]) -> Step:
    def differing(cell: Cell, other: Fingerprint | None) -> tuple[str, ...]:
        own = Fingerprint.of(cell)
        return tuple(part for part in PARTS if not other or getattr(own, part) != getattr(other, part))

    if row.mine and row.new:
        edited, revised = differing(row.mine, row.base), differing(row.new, row.base)
        apart = differing(row.mine, Fingerprint.of(row.new))
        taken = tuple(part for part in apart if part not in edited or part not in owned)
        conflicts = tuple(part for part in apart if part not in taken and part in revised)
        followed = [part for part in PARTS if part in taken or part not in owned]
        return Step(row, take(row.mine, row.new, followed), taken, conflicts)
    only = row.mine or row.new
    assert only
    if not row.base:
        return Step(row, only, taken=PARTS if row.new else ())
    # One side has deleted the cell. That is a conflict if the other has changed it.
    if changed := tuple(part for part in differing(only, row.base) if part in owned):
        return Step(row, row.mine, conflicts=changed)
    return Step(row, None, taken=PARTS if row.mine else ())


def take(mine: Cell, new: Cell, parts: Sequence[str]) -> Cell:
    """The owner's cell, with its outputs, and these parts of the new one."""
    cell = dict(mine)
    if "text" in parts:
        kept = ("id", "outputs", "execution_count") if is_code(mine) and is_code(new) else ("id",)
        cell = {**new, **{key: mine[key] for key in kept if key in mine}}
    keys = [key for part in parts for key in _METADATA.get(part, ())]
    cell["metadata"] = {
        **{key: value for key, value in mine.get("metadata", {}).items() if key not in keys},
        **{key: value for key, value in new.get("metadata", {}).items() if key in keys},
    }
    return cell


def assembled(mine: Notebook, steps: Sequence[Step]) -> Notebook:
    """The owner's notebook with the merged cells. They get the new edition's ids, which the next merge goes by."""
    used = {cell_id(step.row.new) for step in steps if step.row.new}
    cells = []
    for step in steps:
        if not step.cell:
            continue
        name = cell_id(step.row.new) if step.row.new else ""
        if not name:
            spare = (digest([text(step.cell), number]) for number in itertools.count())
            name = next(
                each for each in itertools.chain([cell_id(step.cell)], spare) if each and each not in used
            )
        used.add(name)
        cells.append({**step.cell, "id": name})
    # Cells have had ids since nbformat 4.5.
    return {**mine, "cells": cells, "nbformat": 4, "nbformat_minor": 5}
