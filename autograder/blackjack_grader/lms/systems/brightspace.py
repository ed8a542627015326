"""D2L Brightspace: its download of an assignment's submissions, and its export of grades."""

import re
from collections.abc import Collection, Mapping, Sequence

from blackjack_course.files.csv_writing import points
from blackjack_course.files.tables import Table
from blackjack_grader.deadlines.times import local_time
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.lms.people import heading_keys, read_people
from blackjack_grader.lms.sheet import Column, Sheet, has_decimal_comma, read_number
from blackjack_grader.lms.systems.base import Claim, Grades, Item, System, username
from blackjack_grader.model.names import clean_name
from blackjack_grader.model.student import Student

# Sites write the date in their own ways. The colon of its time may be dropped or replaced.
_NAME = re.compile(
    r"(?P<label>(?P<user>\d{1,20})-\d{1,20} - (?P<who>.+?) ?- "
    r"(?P<day>(?:(?! - ).){0,30}?\b\d{4}\b(?:(?! - ).){0,20}?),?\s"
    r"(?P<hour>\d\d?)[:_.h]?(?P<minute>\d\d)(?:\s?(?P<half>[AaPp])\.?\s?[Mm]\.?)?)"
    r"(?: ?- (?P<file>.+))?"
)
_NUMBER = re.compile(r"[A-Za-z]{0,3}\d{4,}")
_COLUMN = re.compile(r"(?P<title>.+?) Points Grade\s*(?:<(?P<details>.*)>)?", re.IGNORECASE)
_END = "End-of-Line Indicator"
_NEW_COLUMNS = (
    "Brightspace fills the grade item of the same name, and scales nothing; for any other it offers a new item. "
    "To fill in an item of yours, give its export of grades with --worksheet."
)


class Brightspace(System):
    name = "Brightspace"
    sheet_name = "export of grades"
    sheet_advice = "In Grades, choose Export, with Points grade and the students' names."
    excuse_advice = "In the grade item's Enter Grades, select them and choose Exempt."

    def read_folder(self, items: Sequence[Item], known: Collection[Student]) -> dict[str, Claim]:
        claims = {item.name: self._claim(found) for item in items if (found := _NAME.fullmatch(item.name))}
        return claims | {"index.html": Claim(is_receipt=True)} if claims else {}

    def _claim(self, found: re.Match[str]) -> Claim:
        """Before the name may stand the institution's id, or a group's name: then the first number is the group's."""
        parts = [clean_name(part) for part in found["who"].split(" - ")]
        number = next(filter(_NUMBER.fullmatch, parts), "")
        *before, name = [part for part in parts if part != number] or [""]
        group, user = " - ".join(before), found["user"]
        origin = Origin(self.name, name, user, time=_time(found), group=group, label=found["label"])
        aliases = () if group else (f"brightspace:{user}",)
        student = Student(number or name, last_name=name, number=number, made_up=True, aliases=aliases)
        return Claim(origin, (student,), found["file"] or "")

    def read_sheet(self, table: Table) -> Sheet | None:
        if not any("endoflineindicator" in heading_keys(row) for row in table.rows[:30]):
            return None
        people = read_people(table)
        columns = [_column(at, heading) for at, heading in enumerate(table.rows[people.top])]
        return self.sheet_of(table, people, list(filter(None, columns)))

    def new_sheet(self, students: Sequence[Student], maxima: Mapping[str, float]) -> Sheet:
        headings, columns = ["OrgDefinedId", "Username"], []
        for at, (title, most) in enumerate(maxima.items(), start=len(headings)):
            own = _column(at, title)
            headings.append(title if own else f"{title} Points Grade <Numeric MaxPoints:{points(most)}>")
            columns.append(own or Column(at, title, most))
        body = {
            one: [*(id and f"#{id}" for id in (one.number, username(one))), *[""] * len(maxima), "#"]
            for one in students
            if one.number or username(one)
        }
        return self.sheet_from([[*headings, _END]], body, columns)

    def columns_to_keep(self, sheet: Sheet) -> list[int]:
        end = heading_keys(list(sheet.cells[sheet.kept[0]])).index("endoflineindicator")
        return [*super().columns_to_keep(sheet), end]

    def advice(self, grades: Grades, *, is_new: bool) -> list[str]:
        return [_NEW_COLUMNS] * is_new

    def feedback_name(self, origin: Origin, page: str) -> str:
        return f"{origin.label} - {page}"


def _time(found: re.Match[str]) -> str:
    """Empty if the month is not in English, or could be the day."""
    half = f" {found['half']}m" if found["half"] else ""
    return local_time(f"{found['day']} {found['hour']}:{found['minute']}{half}")


def _column(at: int, heading: str) -> Column | None:
    if not (found := _COLUMN.fullmatch(heading[:400])):
        return None
    details = found["details"] or "Numeric"
    stated = re.search(r"Max\s*Points:\s*([\d.,]+)", details, re.IGNORECASE)
    most = stated[1] if stated else ""
    problem = f"{found['title']} is not a numeric grade item. Choose one that is, with --column."
    numeric = details.casefold().startswith("numeric")
    return Column(at, found["title"], read_number(most), "" if numeric else problem, has_decimal_comma(most))
