"""Writes a CSV file in which no cell can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Also after a semicolon or a tab, where a spreadsheet that is set to those would start a new cell.
# A dash alone is Moodle's word for "never", and no formula.
_FORMULA = re.compile(r"^(?!-\Z)(?=\s*[=+@＝＋＠－-]|[\t\r])|(?<=[;\t])(?=[\s\"]*[=+@-])")


def as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)


def points(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def as_csv(rows: Iterable[Sequence[str]], *, for_excel: bool = False) -> bytes:
    """Excel reads accents wrongly without a byte-order mark, which other readers are better off without."""
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) for cell in row] for row in rows)
    marked = for_excel and not text.getvalue().isascii()
    return text.getvalue().encode("utf-8-sig" if marked else "utf-8", errors="replace")
