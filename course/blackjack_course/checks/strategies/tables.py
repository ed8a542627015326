"""Judges lesson 06's table, and the table's file."""

import csv
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.checks.strategies import probes
from blackjack_course.checks.strategies.probes import COLUMNS, Rows

Table = list[dict[str, Any]]


def _wrong_length(table: Table, rows: Rows, names: list[str], decks: list[int]) -> Problem:
    text = f"has {len(table)} row(s), not {len(rows)}."
    found = [[row["strategy"], row["decks"]] for row in table]
    if same(found, [[name, decks[-1]] for name in names]) or same(
        found, [[names[-1], count] for count in decks]
    ):
        hint = (
            "only the last row of a loop is kept. "
            "Append each row in the inner loop, to one list that is made before both."
        )
        return Problem(text, hint, near=True)
    if found and same(found, [row[:2] for row in rows[: len(found)]]):
        return Problem(text, "it stops early. Return only when both loops have ended.", near=True)
    return Problem(
        text, "append one row in the inner loop, and return only when both loops have ended.", general=True
    )


def _no_row_for(which: str, table: Table, rows: Rows) -> Problem:
    text = f"has no row for {which}."
    if not all(isinstance(row["strategy"], str) for row in table):
        figures = [[own.get(column) for column in COLUMNS[1:]] for own in table]
        rest_is_right = all(any(same(own, row[1:]) for own in figures) for row in rows)
        hint = "the column `strategy` holds the name, which is the dictionary's key, and not the function."
        return Problem(text, hint, near=rest_is_right)
    if all(row == table[0] for row in table):
        return Problem(
            text, "every row is the same dictionary, changed again and again. Make a new one for each row."
        )
    return Problem(text, "each row holds its own strategy's name and its own deck count.", general=True)


def _wrong_figure(text: str, got: Any, right: Any) -> Problem:
    if isinstance(right, float) and any(
        same(got, form) for form in (100 * right, *(round(right, n) for n in range(2, 6)))
    ):
        return Problem(
            text, "keep the edge just as you get it: it stays a fraction, and is not rounded.", near=True
        )
    return Problem(
        text, "each column holds its own figure, from this row's simulation, unchanged.", general=True
    )


def tabulated(rows: Rows, columns: list[str] = COLUMNS) -> Case:
    """`columns` are those that this case looks at. Rows and columns may come in any order."""
    names, decks = (list(dict.fromkeys(row[column] for row in rows)) for column in (0, 1))

    def judge(got: dict[str, Any]) -> Problem | None:
        if "columns" not in got:
            return Problem(
                f"is a {got['kind']}.", "return a pd.DataFrame that is made from the rows.", general=True
            )
        problem = judge_contents(got)
        if "kind" in got and not problem:
            return Problem(
                f"is a {got['kind']}.", "turn the rows into a pd.DataFrame, and return that.", near=True
            )
        return problem

    def judge_contents(got: dict[str, Any]) -> Problem | None:
        tidied = [str(name).strip().lower().replace(" ", "_") for name in got["columns"]]
        if missing := [name for name in ["strategy", "decks", *columns] if name not in got["columns"]]:
            hint = "each key of a row becomes a column's name, so spell the keys just as the exercise does."
            near = tidied != got["columns"] and not judge_contents(got | {"columns": tidied})
            return Problem(f"has no column {show(missing[0])}.", hint, near=near, general=not near)
        table = [dict(zip(got["columns"], row, strict=True)) for row in got["rows"]]
        if len(table) != len(rows):
            return _wrong_length(table, rows, names, decks)
        if "rounds" in columns and got["calls"] != [rows[0][2]] * len(rows):
            hint = "call simulate once for each row, with `rounds`, so that a row's counts and edge belong together."
            return Problem(f"ran simulations of {show(got['calls'])} rounds.", hint)
        for row in rows:
            right, which = dict(zip(COLUMNS, row, strict=True)), f"{show(row[0])} with {row[1]} deck(s)"
            found = [own for own in table if same([own["strategy"], own["decks"]], row[:2])]
            if not found:
                return _no_row_for(which, table, rows)
            for column in columns:
                if not same(found[0][column], right[column]):
                    wrong = f"has {column} {show(found[0][column])} for {which}"
                    text = f"{wrong}; it should be {show(right[column])}."
                    return _wrong_figure(text, found[0][column], right[column])
        return None

    says = f"The table for the strategies {show(names)} and the deck counts {show(decks)}"
    return Case((rows,), judge, probe=probes.tabulated, says=says)


def saved(rows: Rows, times: int = 1, *, exactly: bool = True) -> Case:
    """Unless `exactly`, the file may have another name, and hold more columns than the table."""

    def judge(files: dict[str, str]) -> Problem | None:
        if not files:
            hint = "to_csv only writes a file if it is given its name: pass it the variable path."
            return Problem("wrote no file.", hint, general=True)
        if exactly and probes.CSV_NAME not in files:
            hint = "use the variable path as it is, with no quotes, and not a file name of your own."
            return Problem(f"wrote a file called {show(min(files))}, and none at `path`.", hint)
        text = files.get(probes.CSV_NAME, files[min(files)])
        header, *lines = [line for line in csv.reader(text.splitlines()) if line]
        if not set(COLUMNS) <= set(header) or (exactly and header != COLUMNS):
            numbered = header[1:] == COLUMNS
            hint = (
                "leave the row numbers out: give `index` the value False, without quotes."
                if numbered
                else "the first line is the column names, with commas."
            )
            return Problem(f"wrote the first line {show(text.splitlines()[0])}.", hint, general=not numbered)
        if len(lines) != len(rows):
            hint = "write every row, in place of whatever the file held before."
            return Problem(
                f"left {len(lines)} row(s) in the file, not {len(rows)}.",
                hint,
                general=len(lines) < len(rows),
            )
        for line, row in zip(lines, rows, strict=True):
            name, *numbers = (line[header.index(column)] for column in COLUMNS)
            if not same([name, *map(float, numbers)], row):
                return Problem(
                    f"wrote {show(row)} as {show(','.join(line))}.", "save the figures as they are."
                )
        return None

    says = f"For a table of {len(rows)} rows{', saved twice' * (times == 2)}, save_table"
    return Case((rows, times), judge, probe=probes.saved, says=says)
