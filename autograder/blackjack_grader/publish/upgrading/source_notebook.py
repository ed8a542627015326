"""The merge for an instructor. What is not taken goes into a diff, since a note in a lesson would be released."""

import difflib
import json
from collections.abc import Iterator
from dataclasses import dataclass

from blackjack_course.editions.ancestor import past_editions
from blackjack_course.editions.merge import Step, assembled, merge
from blackjack_course.editions.news import describe_changes, with_sections
from blackjack_course.editions.notebook import Cell, Notebook, cell_id, grade_id, label, text
from blackjack_course.editions.record import SOURCE_KEY, Edition, with_record
from blackjack_course.editions.term import term_line, with_term_line


@dataclass(frozen=True)
class Merged:
    """`taken` is a diff of what changed. `conflicts` has one for each cell that both sides changed."""

    notebook: Notebook
    news: str
    taken: str
    conflicts: list[str]


def merge_source(mine: Notebook, new: Notebook, name: str) -> Merged | None:
    """None if the notebook has met this edition already."""
    # The term's word is a setting and no edit, so the rest of its cell can still be corrected.
    merged = merge(_with_term(mine, term_line(new["cells"])), new, past_editions(__package__))
    if not merged.is_new:
        return None
    notebook = _with_term(assembled(mine, merged.steps), term_line(mine["cells"]))
    taken, conflicts = [], []
    for step, section in with_sections(merged.steps):
        cell = step.row.new or step.row.mine or {}
        where = f"{name}, cell {grade_id(cell) or cell_id(cell)}" + (
            f", under “{section}”" if section else ""
        )
        if step.taken:
            taken.append(_diff(step.row.mine, step.cell, where, "before", "after"))
        if step.conflicts:
            conflicts.append(_diff(step.cell, step.row.new, where, "yours, which stays", "the new version's"))
    told = " ".join(filter(None, [describe_changes(merged.steps), _changed_tests(merged.steps)]))
    return Merged(with_record(notebook, Edition.of(new), SOURCE_KEY), told, "".join(taken), conflicts)


def _with_term(notebook: Notebook, line: str) -> Notebook:
    return {**notebook, "cells": [with_term_line(cell, line) for cell in notebook["cells"]]}


def _changed_tests(steps: list[Step]) -> str:
    changed = (step.cell for step in steps if "text" in step.taken and step.row.mine and step.cell)
    names = [grade_id(cell) for cell in changed if label(cell).get("grade")]
    return f"Tests and rubrics that changed: {', '.join(names)}." if names else ""


def _diff(old: Cell | None, new: Cell | None, where: str, old_is: str, new_is: str) -> str:
    lines = difflib.unified_diff(
        list(_lines(old)),
        list(_lines(new)),
        f"{where}: {old_is}{'' if old else ' (no such cell)'}",
        f"{new_is}{'' if new else ' (no such cell)'}",
        lineterm="",
    )
    return (
        "\n".join(list(lines) or [f"--- {where}: {old_is} and {new_is} differ in a picture or a setting"])
        + "\n"
    )


def _lines(cell: Cell | None) -> Iterator[str]:
    if cell:
        settings = label(cell) | cell.get("metadata", {})
        yield from (
            f"[{key}: {json.dumps(settings[key])}]"
            for key in ("points", "tags", "slideshow")
            if key in settings
        )
        yield from text(cell).split("\n")
