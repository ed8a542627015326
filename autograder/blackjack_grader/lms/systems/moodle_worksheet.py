"""Moodle's grading worksheet. Its headings are translated, so its columns are found by their order and content.

They run: identifier, name and other details (not under blind marking), status, some optional ones, grade,
maximum grade, whether the grade can be changed, and then two times.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.tables import read_sheets
from blackjack_grader.model.names import tidy
from blackjack_grader.model.student import Student

_PARTICIPANT = re.compile(r"(\D{2,40}?)\s*(\d{1,20})")
_NUMBER = re.compile(r"\d{1,6}([.,]\d{1,5})?")
_EMAIL = re.compile(r"\S+@\S+")
_TIME = re.compile(r"'?-|.*\d[:.h]\d\d.*")


@dataclass(frozen=True)
class Participant:
    """`handed_in` and `late` are known only from a worksheet in English."""

    number: str
    student: Student
    row: Sequence[str]
    handed_in: str
    late: bool


@dataclass(frozen=True)
class Worksheet:
    """`grade` is a column. There is none if the assignment is graded on a scale of words."""

    heading: Sequence[str]
    participants: list[Participant]
    grade: int | None
    maxima: Sequence[str]

    @property
    def maximum(self) -> str:
        """As it is written, with a decimal comma or point. Empty if the worksheet has no such column."""
        if self.maxima and not _is_one_number(self.maxima):
            raise InputError(
                "The worksheet's maximum grade is not one number in every row. Download it again."
            )
        return self.maxima[0] if self.maxima else ""


def read_worksheet(path: Path) -> Worksheet:
    for rows in read_sheets(path):
        if worksheet := as_worksheet(rows):
            return worksheet
    raise InputError(
        f"{path} is not a Moodle grading worksheet with grades in points. In the assignment's settings, tick "
        "Offline grading worksheet; then choose Download grading worksheet among the submissions' actions."
    )


def as_worksheet(rows: Sequence[Sequence[str]]) -> Worksheet | None:
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in rows if any(row)), default=0)
    rows = [row[margin:] for row in rows if any(row)]
    # Moodle goes by the headings, so an English worksheet's columns may have been moved about.
    lowered = ([cell.casefold() for cell in row] for row in rows[:30])
    first = next((row.index("identifier") for row in lowered if "identifier" in row), 0)
    # A title above the table or a note below it fills a cell or two.
    found = {
        at: parsed
        for at, row in enumerate(rows)
        if sum(map(bool, row)) > 2 and (parsed := _PARTICIPANT.fullmatch(row[first]))
    }
    word = next((word for word, _ in Counter(parsed[1] for parsed in found.values()).most_common(1)), "")
    found = {at: parsed for at, parsed in found.items() if parsed[1].casefold() == word.casefold()}
    if not found or min(found) == 0:
        return None
    heading = max(rows[: min(found)], key=lambda row: sum(cell[:1].isalpha() for cell in row))
    body = [rows[at] for at in found]
    titles = [" ".join(title.casefold().split()) for title in heading]
    columns = list(zip(*body, strict=True))
    if "identifier" in titles and "grade" in titles:
        grade = titles.index("grade") if "scale" not in titles else None
        top = titles.index("maximum grade") if "maximum grade" in titles else None
        named = titles.index("full name") if "full name" in titles else None
    else:
        top = max((at for at in range(3, len(columns) - 2) if _is_maximum(columns, at)), default=None)
        if top is None:
            return None
        grade = top - 1
        # Under blind marking the second column is the status, which many share.
        named = 1 if grade > 2 and (len(body) < 6 or len(set(columns[1])) > len(body) / 2) else None
    addresses = [sum(bool(_EMAIL.fullmatch(cell)) for cell in column) for column in columns]
    email = next((at for at, count in enumerate(addresses) if count > len(body) / 2), None)

    def participant(number: str, row: Sequence[str]) -> Participant:
        cells = dict(zip(titles, map(tidy, row), strict=True))
        name, address = ("" if at is None else tidy(row[at]) for at in (named, email))
        own, login = cells.get("id number", ""), cells.get("username", "")
        id = own or login or address
        student = Student(
            id or name or f"participant-{number}",
            last_name=name,
            email=address,
            number=own,
            login=login,
            listed=True,
            made_up=not id,
            aliases=(f"moodle:{number}",),
        )
        handed_in = cells.get("last modified (submission)", "").strip("'-")
        return Participant(
            number, student, row, handed_in, bool(re.search(r"\blate\b", cells.get("status", "")))
        )

    participants = [participant(parsed[2], rows[at]) for at, parsed in found.items()]
    return Worksheet(heading, participants, grade, () if top is None else columns[top])


def as_number(text: str) -> float:
    return float(text.replace(",", "."))


def _is_one_number(column: Sequence[str]) -> bool:
    return all(map(_NUMBER.fullmatch, column)) and len(set(map(as_number, column))) == 1


def _is_maximum(columns: Sequence[Sequence[str]], at: int) -> bool:
    return (
        _is_one_number(columns[at])
        and all(_NUMBER.fullmatch(cell) for cell in columns[at - 1] if cell)
        and not any(map(_NUMBER.fullmatch, columns[at + 1]))
        and any(all(map(_TIME.fullmatch, column)) for column in columns[at + 2 :])
    )
