"""Reads the visible sheets of a workbook as text."""

import io
import re
import warnings
import zipfile
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.limits import (
    MAX_CELLS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    SAVE_AGAIN,
    too_large,
)


def read_xlsx(data: bytes, path: Path) -> list[list[list[str]]]:
    import openpyxl

    sheets: list[list[list[str]]] = []
    cells = 0
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise too_large(path, f"{MAX_UNPACKED_BYTES // 1_000_000} MB unpacked")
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
                        raise too_large(path, f"{MAX_CELLS:,} cells")
                    if number <= MAX_ROWS:
                        sheets[-1].append([_cell_text(cell) for cell in row])
                    elif any(cell.value is not None for cell in row):
                        raise too_large(path, f"{MAX_ROWS:,} rows")
    except InputError:
        raise
    except Exception:  # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl itself.
        raise InputError(f"{path} is damaged, or is not an Excel workbook: {SAVE_AGAIN}.") from None
    return sheets


def _cell_text(cell: object) -> str:
    value = getattr(cell, "value", None)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    number_format = getattr(cell, "number_format", None) or ""
    if isinstance(value, int | float) and re.fullmatch(r"0(\.0+)?%", number_format):
        # As a CSV file would have it. Typed as 70%, it must not pass for 0.7 points.
        return f"{100 * value:g}%"
    if type(value) is int and re.fullmatch("0+", number_format):
        # An id such as 00123 is often a number that its format pads.
        return str(value).zfill(len(number_format))
    return "" if value is None else str(value)
