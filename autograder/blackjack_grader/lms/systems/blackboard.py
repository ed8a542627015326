"""Blackboard Learn: its Assignment File Download, and the Grade Center's file for working offline."""

import os
import re
from collections.abc import Collection, Mapping, Sequence

from blackjack_course.files.csv_writing import as_text, points, verbatim_csv
from blackjack_course.files.tables import Table
from blackjack_course.files.text import decode_text
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.lms.people import heading_keys, read_people
from blackjack_grader.lms.sheet import Column, Sheet, has_decimal_comma, read_number
from blackjack_grader.lms.systems.base import Claim, Grades, Item, System, username
from blackjack_grader.model.names import clean_name
from blackjack_grader.model.student import Student

# The stem is the assignment's title and the username. Either may hold underscores.
_NAME = re.compile(
    r"(?P<stem>.+?_.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT = re.compile(r"[^:\n]*:\s*(?P<name>.*?)\s*\((?P<user>[^()]+)\)\s*")
_COLUMN = re.compile(
    r"(?P<title>.*?)\s*(?:\[[^\[\]:]*:\s*(?P<calculated>[^\d\]]*)(?P<most>\d[\d.,]*)\s*(?P<shown>[^\]]*)\])?"
    r"\s*\|\s*\d+"
)
_TOTALS = ("total", "weighted total", "overall grade")
_NEW_COLUMNS = (
    "Blackboard adds a column that it has no id for as text, worth 0 points. To fill in a column of yours, give "
    "the Grade Center's file with --worksheet."
)


class Blackboard(System):
    name = "Blackboard"
    sheet_name, sheet_advice = "gradebook", "In the Grade Center, choose Work Offline and then Download."
    excuse_advice = "In the Grade Center, choose Exempt Grade in their cells."
    endings = (*System.endings, ".xls")

    def read_folder(self, items: Sequence[Item], known: Collection[Student]) -> dict[str, Claim]:
        found = {item: parsed for item in items if item.is_file and (parsed := _NAME.fullmatch(item.name))}
        if not found:
            return {}
        receipts = {
            parsed["stem"]: receipt
            for item, parsed in found.items()
            if not parsed["file"] and (receipt := _receipt(item, parsed["stem"]))
        }
        stems = {parsed["stem"] for parsed in found.values()}
        title = _title(stems, receipts, known)
        if not title or not all(stem.startswith(title) for stem in stems):
            doubt = "the download holds more than one Blackboard assignment: download them one at a time"
            return {item.name: Claim(doubt=doubt) for item in found}
        claims = {}
        for item, parsed in found.items():
            user = clean_name(parsed["stem"].removeprefix(title))
            name = clean_name(receipts[parsed["stem"]]["name"]) if parsed["stem"] in receipts else ""
            time = f"{parsed['day']}T{parsed['clock'].replace('-', ':')}"
            # A group's name stands where a username would.
            origin = Origin(self.name, name or user, user, time=time, group=user if " " in user else "")
            student = Student(user, last_name=name, login="" if origin.group else user, made_up=True)
            claims[item.name] = Claim(origin, (student,), parsed["file"] or "", is_receipt=not parsed["file"])
        return claims

    def read_sheet(self, table: Table) -> Sheet | None:
        if not any(map(_is_heading, table.rows[:30])):
            return None
        people = read_people(table)
        columns = [_column(at, heading) for at, heading in enumerate(table.rows[people.top])]
        return self.sheet_of(table, people, list(filter(None, columns)))

    def new_sheet(self, students: Sequence[Student], maxima: Mapping[str, float]) -> Sheet:
        """A title that is a whole heading, with Blackboard's id of the column, stays as it is."""
        headings, columns = ["Last Name", "First Name", "Username", "Student ID"], []
        for at, (title, most) in enumerate(maxima.items(), start=len(headings)):
            own = _column(at, title)
            headings.append(title if own else f"{title} [Total Pts: {points(most)} Score]")
            columns.append(own or Column(at, title, most))
        body = {
            one: [
                *map(as_text, (one.last_name, one.first_name, username(one), one.number)),
                *[""] * len(maxima),
            ]
            for one in students
            if username(one)
        }
        return self.sheet_from([headings], body, columns)

    def encode(self, rows: Sequence[Sequence[str]], ending: str) -> bytes:
        """What Blackboard calls .xls is text with tabs."""
        if ending == ".xls":
            return verbatim_csv(rows, delimiter="\t", quote_all=True).encode("utf-16", errors="replace")
        return verbatim_csv(rows, quote_all=True).encode(errors="replace")

    def advice(self, grades: Grades, *, is_new: bool) -> list[str]:
        return [_NEW_COLUMNS] * is_new


def _receipt(item: Item, stem: str) -> re.Match[str] | None:
    """Its first line is such as `Name: Sample One (s01)`."""
    if not item.content:
        return None
    with item.content.open("rb") as file:
        found = _RECEIPT.fullmatch(decode_text(file.read(1200)).partition("\n")[0][:300])
    return found if found and stem.endswith(f"_{found['user']}") else None


def _title(stems: set[str], receipts: Mapping[str, re.Match[str]], known: Collection[Student]) -> str:
    """With the underscore after it. By a receipt, by the roster, or else as far as all the names agree."""
    for stem, receipt in receipts.items():
        return stem.removesuffix(receipt["user"])
    shared = os.path.commonprefix(list(stems))
    titles = [shared[: at + 1] for at, char in enumerate(shared) if char == "_"]
    ids = {id.casefold() for one in known for id in (one.id, one.login, one.number)}

    def fit(title: str) -> tuple[int, int]:
        return sum(stem.removeprefix(title).casefold() in ids for stem in stems), len(title)

    return max(titles, key=fit, default="")


def _is_heading(row: list[str]) -> bool:
    keys = heading_keys(row)
    has_columns = any("|" in cell and _COLUMN.fullmatch(cell[:400]) for cell in row)
    return "username" in keys and (has_columns or {"lastaccess", "availability"} <= set(keys))


def _column(at: int, heading: str) -> Column | None:
    found = _COLUMN.fullmatch(heading[:400])
    if not found or found["calculated"] or found["title"].casefold() in _TOTALS:
        return None
    most, problem = found["most"] or "", ""
    if (found["shown"] or "").strip().casefold() not in ("", "score", "points"):
        problem = (
            f"Blackboard shows {found['title']} as {found['shown']}, and would read points as that. "
            "Set the column's Primary Display to Score, and download the file again."
        )
    return Column(at, found["title"], read_number(most), problem, has_decimal_comma(most))
