"""Moodle: its download of submissions, and its grading worksheet."""

import re
from collections.abc import Collection, Sequence

from blackjack_course.files.tables import Table
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.lms.sheet import Row, Sheet, key
from blackjack_grader.lms.systems.base import Claim, Grades, Item, System
from blackjack_grader.lms.systems.moodle_worksheet import as_worksheet, columns_without_comments
from blackjack_grader.model.names import clean_name, folder_name, words
from blackjack_grader.model.student import Student

# All who are in no group share one submission, whose name has no number.
_NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<user>\d{1,20}))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)
_ORDER = (
    "Upload the worksheet first, and the feedback zip after it. Moodle skips each student whose grade or feedback "
    "has changed since the worksheet was downloaded, so download it afresh before each export."
)


class Moodle(System):
    name = "Moodle"
    sheet_name = "grading worksheet"
    sheet_advice = (
        "In the assignment's settings, tick Offline grading worksheet; then choose Download grading worksheet "
        "among the submissions' actions."
    )
    has_participants = True
    refuses_extra_credit = True
    excuse_advice = "In the gradebook's single view, tick Exclude for them."

    def read_folder(self, items: Sequence[Item], known: Collection[Student]) -> dict[str, Claim]:
        found = {item.name: parsed for item in items if (parsed := _NAME.fullmatch(item.name))}
        names = {parsed["user"]: parsed["name"] for parsed in found.values() if parsed["user"]}
        # Under blind marking Moodle calls everybody Participant, in the course's language.
        blind = "Participant" in names.values() or (len(set(names.values())) == 1 and len(names) > 3)
        claims = {}
        for item, parsed in found.items():
            user, name = parsed["user"], "" if blind else clean_name(parsed["name"])
            if not user:
                group = Origin(self.name, parsed["name"], group=clean_name(parsed["name"]))
                claims[item] = Claim(group, (Student(group.group, made_up=True),), parsed["file"] or "")
                continue
            student = Student(
                name or f"participant-{user}", "", name, made_up=True, aliases=(f"moodle:{user}",)
            )
            claims[item] = Claim(Origin(self.name, parsed["name"], user), (student,), parsed["file"] or "")
        return claims

    def read_sheet(self, table: Table) -> Sheet | None:
        return as_worksheet(table)

    def rows_of(self, sheet: Sheet, origin: Origin) -> list[Row]:
        """The number after a group's name is the group's, and may also be that of some participant."""
        row = sheet.participants.get(origin.user)
        if members := super().rows_of(sheet, origin):
            return members
        return [row] if row and not origin.group and _is_named(origin.name, row, sheet) else []

    def columns_to_keep(self, sheet: Sheet) -> list[int]:
        """All but the comments, which Moodle would save over newer ones. It reads no other text."""
        return columns_without_comments(sheet)

    def write_grade(self, grade: float) -> str:
        return f"{grade:.2f}"

    def advice(self, grades: Grades, *, is_new: bool) -> list[str]:
        return [_ORDER]

    def feedback_name(self, origin: Origin, page: str) -> str | None:
        if not origin.user:
            return None
        # Moodle cuts the name at underscores and looks for its number, so the student's name may hold none.
        return f"{folder_name(origin.name).replace('_', ' ')}_{origin.user}_assignsubmission_file_{page}"


def _is_named(name: str, row: Row, sheet: Sheet) -> bool:
    """Could the download have called this participant so? A name may have been corrected in between."""
    blind = {"participant", *(key(cell).removesuffix(row.participant) for cell in sheet.cells[row.at][:1])}
    own = row.student.name
    shared = {word for word in words(name) if len(word) > 1} & set(words(own))
    return key(name) in blind or bool(shared) or bool(key(own) and key(own) in key(name))
