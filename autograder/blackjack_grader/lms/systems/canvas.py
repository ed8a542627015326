"""Canvas: its download of submissions, and its gradebook."""

import re
from collections.abc import Sequence

from blackjack_course.files.csv_writing import points
from blackjack_grader.grading.status import full_marks, statuses
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.lms.systems.base import Export, System, Table
from blackjack_grader.model.names import few, folder_name, tidy
from blackjack_grader.model.student import Student

_FILE = r"_(?:(?P<attachment>[1-9]\d{0,19})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+){_FILE}")
_NAMED = re.compile(rf"(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<user>[1-9]\d{{0,19}}){_FILE}")


class Canvas(System):
    name = "Canvas"
    ambiguous_names = True

    def read_name(self, name: str, is_file: bool) -> tuple[Origin, str] | None:
        if not is_file or not (found := _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)):
            return None
        attachment, late = int(found["attachment"] or 0), bool(found["late"])
        origin = Origin(self.name, found["name"], found["user"], attachment, late)
        return origin, found["file"] or found["entry"]

    def describe(self, origin: Origin, everybody: Sequence[Origin]) -> Student:
        canvas_id = origin.user if origin.user.isdigit() else ""
        return Student(origin.user, last_name=tidy(origin.name), canvas_id=canvas_id, made_up=True)

    def id_column(self, headings: Sequence[str]) -> int | None:
        usual = [heading for heading in headings if heading][:3] == ["student", "id", "section"]
        ours = usual or "sisloginid" in headings or "sisuserid" in headings
        return headings.index("id") if ours and "id" in headings else None

    def table(self, export: Export) -> Table:
        """Canvas finds a student by ID, then by the SIS columns, then by name."""
        lessons = [one for one in export.lessons if export.named or full_marks(one)] or export.lessons
        grades = {lesson: statuses(export.roster, lesson) for lesson in lessons}
        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *(lesson.name for lesson in grades)],
            ["Points Possible", "", "", "", "", *(points(full_marks(lesson)) for lesson in grades)],
        ]
        unknown = []
        for own in zip(*grades.values(), strict=True):
            student, scores = own[0].student, [points(export.score(one)) for one in own]
            # An id from a roster's other columns could be somebody else's Canvas ID, so it never goes there.
            login = student.login or ("" if student.canvas_id else student.email or student.id)
            name = student.sortable_name or student.id
            rows.append([name, student.canvas_id, student.number, login, student.section, *scores])
            if any(scores) and not student.canvas_id:
                unknown.append(student.label)
        warning = (
            f"No Canvas ID is known for {few(unknown)}. Canvas will try their other ids and their names, and "
            "then ask you. To avoid that, give Canvas's gradebook export to `roster`."
        )
        return grades, rows, [warning] if unknown else []

    def feedback_name(self, origin: Origin, page: str) -> str | None:
        # Canvas cuts the name at underscores and looks for numbers, so the student's name may hold neither.
        name = folder_name(origin.name).replace("_", "")
        prefix = "" if origin.user.startswith("anon_") else f"{name}{'x' * name.isdigit()}_"
        return f"{prefix}{origin.user}_{origin.attachment}_{page}" if origin.attachment else None
