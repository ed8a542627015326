"""What a marker has filled in, from the workbook as a spreadsheet saved it. Nothing here knows the course."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.tables import read_sheets
from blackjack_grader.marking.sheets import layout
from blackjack_grader.marking.sheets.layout import Reference
from blackjack_grader.marking.store import read_comment, read_mark
from blackjack_grader.model import rubric
from blackjack_grader.model.rubric import Item, Items

YES = {"x", "×", "y", "yes", "true", "✓", "✔"}
NO = {"", "-", "0", "n", "no", "false"}
MOST_FAULTS = 5
# What Excel and LibreOffice leave of text that they took for a formula.
_FORMULA_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|N/A)|Err:5\d\d")


@dataclass(frozen=True)
class Row:
    """`place` says where it is. `number` and `answer` are what the marker saw beside the marks.

    `mark` is `out_of` the points that the workbook went out with.
    """

    place: str
    reference: Reference
    number: str
    answer: str
    mark: float | None
    out_of: float
    items: Items
    comment: str
    flagged: bool

    @property
    def is_filled(self) -> bool:
        return self.mark is not None or bool(self.comment) or self.flagged


@dataclass(frozen=True)
class Columns:
    reference: int
    number: int
    answer: int
    mark: int
    comment: int
    flag: int | None
    items: dict[int, Item]
    out_of: float


def read_rows(path: Path) -> list[Row]:
    """If one row is wrong, the whole workbook is refused."""
    rows, filled = [], dict[str, Row]()
    faults = []
    for place, cells, columns in _cells(path):
        try:
            if row := _row(place, cells, columns):
                rows.append(row)
                if row.is_filled and (first := filled.setdefault(row.reference.answer, row)) is not row:
                    raise InputError(f"it is the same answer as {first.place}: keep one")
        except InputError as error:
            faults.append(f"In {place}, {error}.")
    if faults:
        more = f" There are {len(faults) - MOST_FAULTS} more." if len(faults) > MOST_FAULTS else ""
        raise InputError(f"Nothing was saved from {path}. {' '.join(faults[:MOST_FAULTS])}{more}")
    return rows


def _cells(path: Path) -> Iterator[tuple[str, list[str], Columns]]:
    sheets = [(number, rows) for number, rows in enumerate(read_sheets(path), start=1) if _has_answers(rows)]
    if not sheets:
        raise InputError(
            f"{path} has no {layout.REFERENCE} column. Give a workbook that `mark --sheets` wrote, with that column."
        )
    for sheet, rows in sheets:
        columns = None
        for number, cells in enumerate(rows, start=1):
            place = f"sheet {sheet}, row {number}" if len(sheets) > 1 else f"row {number}"
            if _is_heading(cells):
                columns = _columns(cells, path)
            elif columns:
                yield place, cells, columns
            elif any(map(Reference.read, cells)):
                raise InputError(f"In {path}, {place} stands above the headings. Move them back to the top.")


def _has_answers(rows: list[list[str]]) -> bool:
    return any(_is_heading(cells) or any(map(Reference.read, cells)) for cells in rows)


def _is_heading(cells: list[str]) -> bool:
    return layout.REFERENCE.lower() in map(str.lower, cells) and not any(map(Reference.read, cells))


def _columns(cells: list[str], path: Path) -> Columns:
    headings = [" ".join(cell.split()) for cell in cells]
    named = [heading.lower() for heading in headings]
    marks = [(at, points) for at, name in enumerate(named) if (points := layout.points_in(name)) is not None]
    items = {at: item for at, heading in enumerate(headings) if (item := layout.item_in(heading))}
    needed = (layout.REFERENCE, layout.NUMBER, layout.ANSWER, layout.COMMENT)
    lacking = [name for name in needed if named.count(name.lower()) != 1]
    if lacking or len(marks) != 1:
        name = lacking[0] if lacking else "Mark (out of …)"
        raise InputError(f"{path} needs one column headed {name!r}, as it had at first.")
    mark, out_of = marks[0]
    if items and not math.isclose(rubric.total(tuple(items.values())), out_of, abs_tol=rubric.ROUNDING):
        raise InputError(
            f"The items of {path} do not add up to {out_of:g}. Put its headings back as they were."
        )
    reference, number, answer, comment = (named.index(name.lower()) for name in needed)
    flag = named.index(layout.FLAG.lower()) if layout.FLAG.lower() in named else None
    return Columns(reference, number, answer, mark, comment, flag, items, out_of)


def _row(place: str, cells: list[str], columns: Columns) -> Row | None:
    ticks, typed = [cells[at] for at in columns.items], cells[columns.mark]
    comment = read_comment(cells[columns.comment])
    flagged = columns.flag is not None and cells[columns.flag].lower() not in NO
    if not (reference := Reference.read(cells[columns.reference])):
        if not (any(ticks) or typed or comment or flagged):
            return None
        raise InputError(f"the {layout.REFERENCE} is missing or changed: put it back, or empty the row")
    if _FORMULA_ERROR.fullmatch(comment):
        raise InputError(f"the comment has become {comment}: type it again, without = or - in front")
    mark = read_mark(typed, columns.out_of) if typed else None
    items = tuple(columns.items.values())
    met = [at for at, item in enumerate(items) if _is_met(ticks[at], item)]
    if met or (items and (mark == 0 or (mark is None and any(ticks)))):
        items = rubric.ticked(items, met)
        earned = rubric.score(items, columns.out_of)
        if mark is not None and not math.isclose(mark, earned, abs_tol=rubric.ROUNDING):
            raise InputError(f"the items give {earned:g}, but the mark is {mark:g}: keep one or the other")
        mark = earned
    else:
        items = ()
    number, answer = cells[columns.number], cells[columns.answer]
    return Row(place, reference, number, answer, mark, columns.out_of, items, comment, flagged)


def _is_met(cell: str, item: Item) -> bool:
    """Its points count as an x. Another number, even 1, could be part of them."""
    word = re.sub(r"(?<=\d)\.0+$", "", cell.lower().replace(",", "."))
    if word not in {*YES, *NO, f"{item.points:g}"}:
        raise InputError(
            f"an item has {cell[:20]!r}: put x or nothing there (for part marks, use only the Mark column)"
        )
    return word not in NO
