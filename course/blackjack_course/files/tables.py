"""Tables as people save them: CSV in any usual encoding and delimiter, or xlsx."""

import codecs
import csv
import io
import os
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from blackjack_course.errors import InputError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 2_000_000

_DELIMITERS = ",;\t|"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "save it as CSV or as an Excel workbook (.xlsx)"


def decode_text(data: bytes) -> str:
    """The text in a file's bytes, without its byte-order mark."""
    return data.decode(_encoding(data), errors="replace").lstrip("\ufeff")


def read_rows(path: str | os.PathLike[str]) -> list[list[str]]:
    """The cells of a CSV file, or of a workbook's first visible sheet with content, as stripped text.

    Empty rows are kept, so `rows[n]` is the spreadsheet's row n + 1. All rows have the same length.
    """
    return next((rows for rows in read_sheets(path) if rows), [])


def read_sheets(path: str | os.PathLike[str]) -> list[list[list[str]]]:
    """The rows of every visible sheet. A CSV file is one sheet."""
    path = Path(path)
    data = _read_bytes(path)
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path} is an old .xls workbook, or has a password: {_SAVE_AGAIN}.")
    sheets = _workbook(data, path) if data.startswith(b"PK\x03\x04") else [_delimited(data, path)]
    return [_rectangle(rows, path) for rows in sheets]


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
        raise _too_large(path, f"{MAX_BYTES // 1_000_000} MB")
    return data


def _too_large(path: Path, limit: str) -> InputError:
    return InputError(f"{path} is past the limit of {limit}: save only the table that is needed.")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero beside each ASCII character.
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > len(data[:2000]) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8" if data.startswith(codecs.BOM_UTF8) else _legacy_encoding(data)
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    # A few accents among ASCII letters are too little for a detector to go on, and Western Windows is
    # by far their likeliest source. Other scripts show as whole words of high bytes.
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", data[:200_000])]
    if sum(length for length in runs if length >= 3) > sum(runs) / 2:
        from charset_normalizer import from_bytes

        if guess := from_bytes(data[:200_000]).best():
            return guess.encoding
    # Mac Roman keeps its small accented letters where Windows has punctuation and gaps.
    mac = len(re.findall(rb"[A-Za-z][\x87-\x91\x93-\x95\x98-\x99\x9b\x9d\x9f]|[a-z]\x8e", data))
    windows = len(re.findall(rb"[\xdf-\xff]", data))
    return "mac-roman" if mac > windows else "cp1252"


def _delimited(data: bytes, path: Path) -> list[list[str]]:
    text = decode_text(data).rstrip("\x1a\x00")
    if "\x00" in text or text.startswith("%PDF"):
        raise InputError(f"{path} is not a table: {_SAVE_AGAIN}.")
    # Excel's own way to name the delimiter; it does not show this line as a row.
    if hint := re.match(r'"?sep=([,;:|\t])"?[,; \t]*(\r\n|\r|\n)', text, re.IGNORECASE):
        delimiter, text = hint[1], text[hint.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text[:50_000], candidate))
    rows, cells = [], 0
    # A quotation mark that is never closed takes in every later row, and so the empty ones added here.
    try:
        for row in _reader(text + "\n\n", delimiter):
            rows.append(row)
            cells += len(row)
            if len(rows) > MAX_ROWS + 2:
                raise _too_large(path, f"{MAX_ROWS:,} rows")
            if cells > MAX_CELLS:
                raise _too_large(path, f"{MAX_CELLS:,} cells")
    except csv.Error:
        rows.append(["unfinished"])
    if rows[-1]:
        raise InputError(f"{path}, row {len(rows)}, is not valid CSV: close or remove its quotation mark.")
    return rows


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _fit(text: str, delimiter: str) -> tuple[float, int]:
    """How well a delimiter explains the text: how many rows it cuts to one width, then that width.

    The standard library's sniffer is misled by title rows and by names such as "Last, First".
    """
    widths = Counter(len(row) for row in _reader(text, delimiter) if len(row) > 1)
    # A comma with a space after it is more often punctuation than a delimiter.
    weight = 0.5 if delimiter == "," and text.count(", ") > text.count(",") / 2 else 1
    return max(((weight * count, width) for width, count in widths.items()), default=(0, 0))


def _workbook(data: bytes, path: Path) -> list[list[list[str]]]:
    import openpyxl

    sheets: list[list[list[str]]] = []
    cells = 0
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large(path, f"{MAX_UNPACKED_BYTES // 1_000_000} MB unpacked")
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it skips; only the values matter here.
            warnings.simplefilter("ignore")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                # Some programs record a wrong size for the sheet.
                sheet.reset_dimensions()
                sheets.append([])
                for number, row in enumerate(sheet.iter_rows(), start=1):
                    cells += len(row)
                    if cells > MAX_CELLS:
                        raise _too_large(path, f"{MAX_CELLS:,} cells")
                    if number <= MAX_ROWS:
                        sheets[-1].append([_cell_text(cell) for cell in row])
                    elif any(cell.value is not None for cell in row):
                        raise _too_large(path, f"{MAX_ROWS:,} rows")
    except InputError:
        raise
    except Exception:  # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl itself.
        raise InputError(f"{path} is damaged, or is not an Excel workbook: {_SAVE_AGAIN}.") from None
    return sheets


def _cell_text(cell: object) -> str:
    value = getattr(cell, "value", None)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    number_format = getattr(cell, "number_format", None) or ""
    if type(value) is int and re.fullmatch("0+", number_format):
        # An id such as 00123 is often a number that its format pads.
        return str(value).zfill(len(number_format))
    return "" if value is None else str(value)


def _rectangle(rows: list[list[str]], path: Path) -> list[list[str]]:
    rows = [[cell.strip().strip("\u200b\ufeff").strip() for cell in row] for row in rows]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    if width > MAX_COLUMNS:
        raise _too_large(path, f"{MAX_COLUMNS:,} columns")
    if width * len(rows) > MAX_CELLS:
        raise _too_large(path, f"{MAX_CELLS:,} cells")
    return [row + [""] * (width - len(row)) for row in rows]
