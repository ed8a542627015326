"""Writes a CSV file in which no cell can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Final

# Also after a semicolon or a tab, where a spreadsheet that is set to those would start a new cell.
# A dash alone is Moodle's word for "never", and no formula.
_FORMULA = re.compile(r"^(?!-\Z)(?=\s*[=+@＝＋＠－-]|[\t\r])|(?<=[;\t])(?=[\s\"]*[=+@-])")


def as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)


def points(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def as_csv(rows: Iterable[Sequence[str]], *, for_excel: bool = False) -> bytes:
    """Excel reads accents wrongly without a byte-order mark, which other readers are better off without."""
    text = verbatim_csv([as_text(cell) for cell in row] for row in rows)
    return text.encode("utf-8-sig" if for_excel and not text.isascii() else "utf-8", errors="replace")


def verbatim_csv(rows: Iterable[Sequence[str]], *, delimiter: str = ",", quote_all: bool = False) -> str:
    """With no guard against formulas: for cells that go back to the program that wrote them."""
    text = io.StringIO()
    quoting: Final = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    return text.getvalue()
