"""A gradebook or worksheet, whichever system it is from: who is in which row, and which columns take grades."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from blackjack_grader.model.names import words
from blackjack_grader.model.student import Student


@dataclass(frozen=True)
class Row:
    """`at` is its place in the table. Only some systems give more than the student; times are as in an `Origin`."""

    at: int
    student: Student
    group: str = ""
    participant: str = ""
    time: str = ""
    extension: str = ""
    late: bool = False
    draft: bool = False


@dataclass(frozen=True)
class Column:
    """`maximum` is None if the file does not say. `problem` is why points cannot go into it, with the fix."""

    at: int
    title: str
    maximum: float | None
    problem: str = ""
    decimal_comma: bool = False


@dataclass(frozen=True)
class Sheet:
    """`cells` are as they came, and `kept` the rows of them that may go back, the headings first.

    `read` and `skipped` tell the instructor which columns were read, and which rows were not.
    `identifying` are the columns that say who a student is.
    """

    system: str
    cells: Sequence[Sequence[str]]
    kept: Sequence[int]
    rows: Sequence[Row]
    columns: Sequence[Column]
    read: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    identifying: Sequence[int] = ()

    @property
    def students(self) -> list[Student]:
        return [row.student for row in self.rows]

    def heading(self, column: Column) -> str:
        return self.cells[self.kept[0]][column.at].strip()

    @cached_property
    def participants(self) -> dict[str, Row]:
        return {row.participant: row for row in self.rows if row.participant}

    @cached_property
    def groups(self) -> dict[str, list[Row]]:
        """By the `key` of their names."""
        found = defaultdict(list)
        for row in self.rows:
            if key(row.group):
                found[key(row.group)].append(row)
        return dict(found)


def key(name: str) -> str:
    """What is left of a name when a system has made it fit for a file's name."""
    return "".join(words(name))


def read_number(text: str) -> float | None:
    """Such as 12.5, 12,5, 1,000 or 1.000,00."""
    digits = "".join(text.split())
    if re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif "," in digits:
        digits = digits.replace(".", "").replace(",", ".")
    return float(digits) if re.fullmatch(r"\d{1,9}(\.\d+)?", digits) else None


def has_decimal_comma(number: str) -> bool:
    return bool(re.search(r",\d\d?$", number))
