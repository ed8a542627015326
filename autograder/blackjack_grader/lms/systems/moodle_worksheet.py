"""Moodle's grading worksheet. Its headings are translated, so its columns are found by their order and content.

They run: identifier, name and other details (not under blind marking), status, the group if there are groups,
some optional ones, grade,
maximum grade, whether the grade can be changed, and then two times.
"""

import re
from collections import Counter
from collections.abc import Sequence

from blackjack_course.files.tables import Table
from blackjack_grader.deadlines.times import local_time
from blackjack_grader.lms.sheet import Column, Row, Sheet
from blackjack_grader.model.names import clean_name
from blackjack_grader.model.student import Student

_PARTICIPANT = re.compile(r"(\D{2,40}?)\s*(\d{1,20})")
_NUMBER = re.compile(r"\d{1,6}([.,]\d{1,5})?")
_EMAIL = re.compile(r"\S+@\S+")
_TIME = re.compile(r"'?-|.*\d[:.h]\d\d.*")
_EXTENSION = re.compile(r"Extension granted until:?\s*(.*?)\s*(?: - |-?$)", re.IGNORECASE)
# The heading of the groups' column, in some of Moodle's languages.
_GROUP = "group groupe gruppe grupo gruppo groep grupa grupp ryhmä skupina группа グループ 小组"
_NO_GROUP = re.compile(r".*\b(not a member|member of more than one|multiple groups)\b.*|'?-", re.I)


def as_worksheet(table: Table) -> Sheet | None:
    # An answer or a comment may be very long, and says nothing of the columns.
    rows = [[cell[:400] for cell in row] for row in table.rows]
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
    if not found or not any(map(any, rows[: min(found)])):
        return None
    heading = max(
        range(min(found)), key=lambda at: (sum(cell[:1].isalpha() for cell in rows[at]), any(rows[at]))
    )
    body = [rows[at] for at in found]
    titles = [" ".join(title.casefold().split()) for title in rows[heading]]
    columns = list(zip(*body, strict=True))
    if "identifier" in titles and "grade" in titles:
        grade = titles.index("grade")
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

    group = next((at for at, title in enumerate(titles) if title in _GROUP.split()), None)

    def participant(at: int, number: str) -> Row:
        cells = dict(zip(titles, rows[at], strict=True))
        name, address, team = (
            "" if place is None else clean_name(rows[at][place]) for place in (named, email, group)
        )
        own, login = clean_name(cells.get("id number", "")), clean_name(cells.get("username", ""))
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
        status = " ".join(cells.get("status", "").replace("\n", " - ").split())
        time = _time(cells.get("last modified (submission)", ""))
        extended = _EXTENSION.search(status)
        # The column is there only if somebody has an override, and then has each participant's own date.
        deadlines = [*([extended[1]] if extended else []), cells.get("due date", "")]
        ends = [_time(text) for text in deadlines if text.strip("'- ")]
        return Row(
            at,
            student,
            group="" if _NO_GROUP.fullmatch(team) else team,
            participant=number,
            # Without its extension, the time would cost points that it should not.
            time=time if all(ends) else "",
            extension=max(ends, default=""),
            late=bool(re.search(r"\blate\b", status)),
            draft="draft" in status.casefold(),
        )

    participants = [participant(at, parsed[2]) for at, parsed in found.items()]
    column = _grade_column(
        grade, rows[heading][grade], () if top is None else columns[top], "scale" in titles
    )
    read = ["a Moodle grading worksheet"]
    return Sheet("Moodle", table.verbatim, [heading, *found], participants, [column], read)


def columns_without_comments(sheet: Sheet) -> list[int]:
    """Comments follow the time at which the grade was last changed, which is the second time after the grade."""
    titles = [" ".join(title.casefold().split()) for title in sheet.cells[sheet.kept[0]]]
    if "identifier" in titles:
        return [at for at, title in enumerate(titles) if title != "feedback comments"]
    after = range(sheet.columns[0].at + 1, len(titles))
    times = [at for at in after if all(_TIME.fullmatch(sheet.cells[row.at][at][:400]) for row in sheet.rows)]
    return list(range(times[:2][-1] + 1 if times else len(titles)))


def _grade_column(at: int, title: str, maxima: Sequence[str], on_a_scale: bool) -> Column:
    if on_a_scale:
        return Column(
            at, title, None, "This Moodle assignment is graded on a scale. Set its grade type to Point."
        )
    if not maxima:
        return Column(at, title, None)
    if not _is_one_number(maxima):
        problem = "The worksheet's maximum grade is not one number in every row. Download it again."
        return Column(at, title, None, problem)
    return Column(at, title, _number(maxima[0]), decimal_comma="," in maxima[0])


def _time(text: str) -> str:
    return local_time(text.strip("'-"))


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _is_one_number(column: Sequence[str]) -> bool:
    return all(map(_NUMBER.fullmatch, column)) and len(set(map(_number, column))) == 1


def _is_maximum(columns: Sequence[Sequence[str]], at: int) -> bool:
    return (
        _is_one_number(columns[at])
        and all(_NUMBER.fullmatch(cell) for cell in columns[at - 1] if cell)
        and not any(map(_NUMBER.fullmatch, columns[at + 1]))
        and any(all(map(_TIME.fullmatch, column)) for column in columns[at + 2 :])
    )
