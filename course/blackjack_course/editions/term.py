"""The project's line `TERM = "word"`. Answers are right for one word only, so a merge must not change it."""

import re
from collections.abc import Iterable

from blackjack_course.editions.notebook import Cell, is_code, text, with_text

TERM_LINE = re.compile(r"""^TERM *= *(["'])(.{0,200}?)\1""", re.MULTILINE)


def term_line(cells: Iterable[Cell]) -> str:
    found = (TERM_LINE.search(text(cell)) for cell in cells if is_code(cell))
    return next((match[0] for match in found if match), "")


def with_term_line(cell: Cell, line: str) -> Cell:
    """The cell with `line` in place of its own. Without both, it stays as it is."""
    if not (line and term_line([cell])):
        return cell
    return with_text(cell, TERM_LINE.sub(lambda _: line, text(cell), count=1))
