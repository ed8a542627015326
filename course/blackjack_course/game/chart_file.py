"""Charts as the CSV and xlsx files that people edit in a spreadsheet."""

import csv
import io
import os
import re
import unicodedata
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_course.files.tables import read_sheets
from blackjack_course.game.cards import card_value, parse_rank
from blackjack_course.game.chart import (
    CHOICES,
    PAIR_ROWS,
    ROWS,
    TOTAL_ROWS,
    UPCARD_LABELS,
    UPCARDS,
    Chart,
    parse_code,
)

MAX_CELLS = 100_000

_CODES = {code.lower() for code in CHOICES} | {"d"}
_Columns = dict[int, int]  # upcard -> position in a row


def read_chart(path: str | os.PathLike[str]) -> Chart:
    """Read a chart from a CSV file, or from the first sheet of a workbook that holds one."""
    sheets = read_sheets(path)
    small = [rows for rows in sheets if sum(map(len, rows)) <= MAX_CELLS]
    rows = next((rows for rows in small if any(map(_is_header, rows))), [])
    if not rows and small != sheets:
        raise InputError(f"{path} has over {MAX_CELLS:,} cells: save the chart on a sheet of its own.")
    try:
        return _parse(rows)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def write_chart(chart: Chart, path: str | os.PathLike[str]) -> None:
    """Save a chart as .csv or .xlsx. If that fails, a file already there stays as it was."""
    path = Path(path)
    rows = [["hand", *UPCARD_LABELS], *([row, *codes] for row, codes in zip(ROWS, chart.codes, strict=True))]
    encode = {".csv": _csv_bytes, ".xlsx": _xlsx_bytes}.get(path.suffix.lower())
    if encode is None:
        raise InputError(f"Cannot tell how to save {path}: end its name with .csv or .xlsx.")
    save(path, encode(rows), make_folder=False)


def _parse(rows: list[list[str]]) -> Chart:
    columns: _Columns = {}
    found: dict[str, tuple[str, ...]] = {}
    for number, cells in enumerate(rows, start=1):
        # Charts often repeat the upcards above the soft hands and the pairs.
        if _is_header(cells):
            header, columns = cells, _columns(cells, number)
        elif columns and (row := _row_name(cells, columns, number)):
            codes = tuple(_code(cells, columns[upcard], number, row, upcard) for upcard in UPCARDS)
            # A cell typed twice pushes the rest of its row under the wrong upcards.
            beyond = max(columns.values()) + 1
            if cells[beyond:] and not header[beyond] and _plain(cells[beyond]) in _CODES:
                raise InputError(
                    f"cell {_cell_name(beyond, number)} holds a code under no upcard: give {row} ten codes."
                )
            if found.setdefault(row, codes) != codes:
                raise InputError(f"row {number} gives {row} a second time, with other codes: keep one.")
    if not columns:
        raise InputError(f"no row lists the upcards: start the chart with hand,{','.join(UPCARD_LABELS)}.")
    # Pair rows are optional, but some without the rest are more likely a slip than a choice.
    wanted = ROWS if found.keys() & PAIR_ROWS else TOTAL_ROWS
    if missing := [row for row in wanted if row not in found]:
        listed = ", ".join(missing[:4]) + (f" and {len(missing) - 4} more" if missing[4:] else "")
        fix = "add it" if len(missing) == 1 else "add them"
        if missing[0] in PAIR_ROWS:
            fix += " (empty cells play the total), or leave out every pair row"
        raise InputError(f"there is no row for {listed}: {fix}.")
    return Chart(tuple(found.get(row, ("-",) * len(UPCARDS)) for row in ROWS))


def _plain(text: str) -> str:
    """Undo what autocorrect and keyboards do to a cell: dashes, odd spaces, a leading apostrophe."""
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    return " ".join(text.lower().split()).strip("'")


def _value(text: str) -> int | None:
    try:
        return card_value(parse_rank(re.sub(r"^(?:dealer|vs\.?) ?|[.,]0+$|'?s$", "", _plain(text))))
    except InputError:
        return None


def _is_header(cells: list[str]) -> bool:
    return len({_value(cell) for cell in cells if 0 < len(cell) < 12} - {None}) >= 6


def _columns(cells: list[str], number: int) -> _Columns:
    columns: _Columns = {}
    for position, upcard in enumerate(map(_value, cells)):
        if upcard and columns.setdefault(upcard, position) != position:
            raise InputError(
                f"cell {_cell_name(position, number)} starts a second column for upcard "
                f"{UPCARD_LABELS[upcard - 2]}: keep one."
            )
    if missing := [
        label for upcard, label in zip(UPCARDS, UPCARD_LABELS, strict=True) if upcard not in columns
    ]:
        raise InputError(f"row {number} has no column for upcard {', '.join(missing)}: add it.")
    return columns


def _row_name(cells: list[str], columns: _Columns, number: int) -> str | None:
    """The hand that a row is for, or None for an empty row, a heading or a note."""
    labels = [(at, cell) for at, cell in enumerate(cells) if cell and at not in columns.values()]
    codes = [_plain(cells[position]) for position in columns.values()]
    for _, label in labels:
        match = re.fullmatch(r"(hard|soft|pair)(?:s| of)?[ _-]*(\w{1,6})", _plain(label))
        if not match:
            continue
        kind, rest = match.groups()
        value = _value(rest)
        row = PAIR_ROWS[value - 2] if kind == "pair" and value else f"{kind} {rest}"
        if row in ROWS:
            return row
        if row in ("hard 21", "soft 21") and set(codes) <= {"s", "stand", ""}:
            return None
    # A legend or a note has words among its cells. A row of codes must not be passed over as one.
    plays = sum(code in _CODES for code in codes)
    if plays <= len(codes) / 2 and not (labels and 0 < plays == sum(map(bool, codes))):
        return None
    position, label = labels[0] if labels else (max(min(columns.values()) - 1, 0), "")
    raise InputError(
        f"cell {_cell_name(position, number)} {f'holds {label!r:.40}' if label else 'is empty'}: name the "
        "hand as hard 4 to hard 20, soft 12 to soft 20, pair 2 to pair 10, or pair A."
    )


def _code(cells: list[str], position: int, number: int, row: str, upcard: int) -> str:
    try:
        return parse_code(_plain(cells[position]), row, upcard)
    except InputError:
        pass
    try:
        # Once more as it was typed, so that the message shows what the user will see in the cell.
        return parse_code(cells[position], row, upcard)
    except InputError as error:
        raise InputError(f"in cell {_cell_name(position, number)}, {error}") from None


def _cell_name(position: int, number: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(position + 1)}{number}"


def _csv_bytes(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _xlsx_bytes(rows: list[list[str]]) -> bytes:
    import openpyxl
    from openpyxl.styles import Alignment, Font

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Chart"
    for row in rows:
        sheet.append(row)
    for cells in sheet.iter_rows():
        for cell in cells:
            cell.font = Font(bold=cell.row == 1 or cell.column == 1)
            cell.alignment = Alignment(horizontal="left" if cell.column == 1 else "center")
    sheet.freeze_panes = "B2"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
