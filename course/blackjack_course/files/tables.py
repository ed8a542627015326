"""Tables as people save them: CSV in any usual encoding and delimiter, or xlsx."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, SAVE_AGAIN, too_large
from blackjack_course.files.text import decode_text
from blackjack_course.files.xlsx_reading import read_xlsx

_DELIMITERS = ",;\t|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_QUOTED = re.compile(r'(?<![^,;|\s])"[^"]*+(?:""[^"]*+)*+"')
# One cell may hold a student's whole essay.
csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Table:
    """`rows` are stripped, for reading. `verbatim` has the same cells as the file has them, for writing back."""

    path: Path
    rows: list[list[str]]
    verbatim: list[list[str]]


def read_rows(path: str | os.PathLike[str]) -> list[list[str]]:
    """The cells of a CSV file, or of a workbook's first visible sheet with content, as stripped text.

    Empty rows are kept, so `rows[n]` is the spreadsheet's row n + 1. All rows have the same length.
    """
    return next((rows for rows in read_sheets(path) if rows), [])


def read_sheets(path: str | os.PathLike[str]) -> list[list[list[str]]]:
    """The rows of every visible sheet. A CSV file is one sheet."""
    return [table.rows for table in read_tables(path)]


def read_tables(path: str | os.PathLike[str]) -> list[Table]:
    path = Path(path)
    data = _read_bytes(path)
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path} is an old .xls workbook, or has a password: {SAVE_AGAIN}.")
    sheets = read_xlsx(data, path) if data.startswith(b"PK\x03\x04") else [_read_csv(data, path)]
    return [_table(cells, path) for cells in sheets]


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder: name a CSV or xlsx file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}: check its name and folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}): check its name and permissions.") from None
    if len(data) > MAX_BYTES:
        raise too_large(path, f"{MAX_BYTES // 1_000_000} MB")
    return data


def _read_csv(data: bytes, path: Path) -> list[list[str]]:
    text = decode_text(data).rstrip("\x1a\x00")
    if "\x00" in text or text.startswith("%PDF"):
        raise InputError(f"{path} is not a table: {SAVE_AGAIN}.")
    # Excel's own way to name the delimiter; it does not show this line as a row.
    if hint := re.match(r'"?sep=([,;:|\t])"?[,; \t]*(\r\n|\r|\n)', text, re.IGNORECASE):
        delimiter, text = hint[1], text[hint.end() :]
    else:
        sample = _without_quoted(text)[:50_000]
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(sample, candidate))
    rows, cells = [], 0
    # A quotation mark that is never closed takes in every later row, and so the empty ones added here.
    for row in _reader(text + "\n\n", delimiter):
        rows.append(row)
        cells += len(row)
        if len(rows) > MAX_ROWS + 2:
            raise too_large(path, f"{MAX_ROWS:,} rows")
        if cells > MAX_CELLS:
            raise too_large(path, f"{MAX_CELLS:,} cells")
    if rows[-1]:
        raise InputError(f"{path}, row {len(rows)}, is not valid CSV: close or remove its quotation mark.")
    return rows


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    # People who type a table put a space before a cell's opening quotation mark. Other spaces belong to the cell.
    typed = ' "' in _without_quoted(text)
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=typed)


def _without_quoted(text: str) -> str:
    """What a quoted cell holds says nothing of the table's shape."""
    return _QUOTED.sub('""', text)


def _fit(text: str, delimiter: str) -> tuple[float, int]:
    """How well a delimiter explains the text: how many rows it cuts to one width, then that width.

    The standard library's sniffer is misled by title rows and by names such as "Last, First".
    """
    widths = Counter(len(row) for row in _reader(text, delimiter) if len(row) > 1)
    # A comma with a space after it is more often punctuation than a delimiter.
    weight = 0.5 if delimiter == "," and text.count(", ") > text.count(",") / 2 else 1
    return max(((weight * count, width) for width, count in widths.items()), default=(0, 0))


def _table(cells: list[list[str]], path: Path) -> Table:
    rows = [[cell.strip().strip("\u200b\ufeff").strip() for cell in row] for row in cells]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    if width > MAX_COLUMNS:
        raise too_large(path, f"{MAX_COLUMNS:,} columns")
    if width * len(rows) > MAX_CELLS:
        raise too_large(path, f"{MAX_CELLS:,} cells")

    def rectangle(ragged: list[list[str]]) -> list[list[str]]:
        return [row[:width] + [""] * (width - len(row)) for row in ragged[: len(rows)]]

    return Table(path, rectangle(rows), rectangle(cells))
