"""Reads a class list: a system's own gradebook or worksheet, or a sheet that the instructor made."""

from dataclasses import replace
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.tables import Table, read_tables
from blackjack_grader.lms.sheet import Sheet
from blackjack_grader.lms.systems import SYSTEMS

MOST_STUDENTS = 20_000


def read_sheet(path: Path) -> Sheet:
    """The first sheet of the file that lists students, read as the system that wrote it means it."""
    for table in map(_without_margin, read_tables(path)):
        sheet = next(filter(None, (system.read_sheet(table) for system in SYSTEMS.values())), None)
        if sheet and len(sheet.rows) > MOST_STUDENTS:
            raise InputError(
                f"{path} is past the limit of {MOST_STUDENTS:,} students: give this class alone."
            )
        if sheet and sheet.rows:
            return sheet
    raise InputError(
        f"{path} lists no students. It needs a row of headings with one or more of id, name, "
        "first name, last name, username and email, and then a row for each student."
    )


def _without_margin(table: Table) -> Table:
    """Without the empty columns to its left."""
    margin = next((at for at, column in enumerate(zip(*table.rows, strict=True)) if any(column)), 0)
    return replace(
        table, rows=[row[margin:] for row in table.rows], verbatim=[row[margin:] for row in table.verbatim]
    )
