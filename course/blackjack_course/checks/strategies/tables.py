"""Judges lesson 06's table, and the table's file."""

import csv
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.checks.strategies import probes
from blackjack_course.checks.strategies.probes import COLUMNS, Rows

_ROWS = (
    "append a new row in the inner loop, and return a pd.DataFrame of the rows when both loops have ended."
)


def _wrong_contents(got: dict[str, Any], rows: Rows, columns: list[str]) -> Problem | str | None:
    if missing := [name for name in ["strategy", "decks", *columns] if name not in got["columns"]]:
        hint = "each key of a row becomes a column's name, so spell the keys just as the exercise does."
        tidied = [str(name).strip().lower().replace(" ", "_") for name in got["columns"]]
        near = tidied != got["columns"] and not _wrong_contents(got | {"columns": tidied}, rows, columns)
        return Problem(f"has no column {show(missing[0])}.", hint, near=near, general=not near)
    table = [dict(zip(got["columns"], row, strict=True)) for row in got["rows"]]
    pairs = [[own["strategy"], own["decks"]] for own in table]
    if len(table) != len(rows) or not all(row[:2] in pairs for row in rows):
        return Problem(f"has rows for {show(pairs)}; it needs one for each pair.", _ROWS, general=True)
    if "rounds" in columns and got["calls"] != [rows[0][2]] * len(rows):
        hint = (
            "call simulate once for each row, with `rounds`, so that a row's counts and edge belong together."
        )
        return Problem(f"ran simulations of {show(got['calls'])} rounds.", hint)
    for row in rows:
        own, right = table[pairs.index(row[:2])], dict(zip(COLUMNS, row, strict=True))
        for column in columns:
            if not same(own[column], right[column]):
                return f"has {column} {show(own[column])} for {show(row[:2])}; it should be {show(right[column])}."
    return None


def tabulated(rows: Rows, columns: list[str] = COLUMNS) -> Case:
    """`columns` are those that this case looks at. Rows and columns may come in any order."""
    names, decks = (list(dict.fromkeys(row[column] for row in rows)) for column in (0, 1))

    def judge(got: dict[str, Any]) -> Problem | str | None:
        if "columns" not in got:
            return Problem(f"is a {got['kind']}.", _ROWS, general=True)
        if (problem := _wrong_contents(got, rows, columns)) or "kind" not in got:
            return problem
        return Problem("is a list.", "turn the rows into a pd.DataFrame, and return that.", near=True)

    says = f"The table for the strategies {show(names)} and the deck counts {show(decks)}"
    return Case((rows,), judge, probe=probes.tabulated, says=says)


def saved(rows: Rows, times: int = 1, *, exactly: bool = True) -> Case:
    """Unless `exactly`, the file may have another name, and hold more columns than the table."""

    def judge(files: dict[str, str]) -> Problem | str | None:
        if not files:
            return "wrote no file."
        if exactly and probes.CSV_NAME not in files:
            hint = "use the variable path as it is, with no quotes, and not a file name of your own."
            return Problem(f"wrote a file called {show(min(files))}, and none at `path`.", hint)
        text = files.get(probes.CSV_NAME, files[min(files)])
        header, *lines = [line for line in csv.reader(text.splitlines()) if line]
        if not set(COLUMNS) <= set(header) or (exactly and header != COLUMNS):
            return f"wrote the first line {show(text.splitlines()[0])}."
        if len(lines) != len(rows):
            return f"left {len(lines)} row(s) in the file, not {len(rows)}."
        for line, row in zip(lines, rows, strict=True):
            name, *numbers = (line[header.index(column)] for column in COLUMNS)
            if not same([name, *map(float, numbers)], row):
                return f"wrote {show(row)} as {show(','.join(line))}."
        return None

    says = f"For a table of {len(rows)} rows{', saved twice' * (times == 2)}, save_table"
    return Case((rows, times), judge, probe=probes.saved, says=says)
