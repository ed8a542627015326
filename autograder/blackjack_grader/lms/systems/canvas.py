"""Canvas: its download of submissions, and its gradebook."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import median

from blackjack_course.files.csv_writing import as_text, points
from blackjack_course.files.tables import Table
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.lms.people import heading_keys, is_points_row, read_people
from blackjack_grader.lms.sheet import Column, Sheet, has_decimal_comma, read_number
from blackjack_grader.lms.systems.base import Claim, Grades, Item, System
from blackjack_grader.model.names import clean_name, folder_name, short_list
from blackjack_grader.model.student import Student

ANONYMOUS = "anon_"
_FILE = r"_(?:(?P<attachment>[1-9]\d{0,19})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_USER = r"_(?P<late>LATE_|late_)?(?P<user>[1-9]\d{0,19})"
_ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_)?(?P<user>{ANONYMOUS}[A-Za-z0-9]+){_FILE}")
_NAMED = re.compile(rf"(?P<name>.*?){_USER}{_FILE}")
# Canvas takes the underscores from round a number inside a name, but a group's name may end in one: team_1.
_NUMBERED = re.compile(rf"(?P<name>.*?_\d+){_USER}{_FILE}")
_TITLE = re.compile(r"(.*?)\s*\(\d+\)", re.DOTALL)
_TWO_READINGS = Claim(
    doubt="either of two numbers may be its Canvas ID: give Canvas's gradebook to `roster` first"
)
_NO_ID = (
    "No Canvas ID is known for {}. Canvas will try their other ids and their names, and then ask you. "
    "To avoid that, give Canvas's gradebook export to `roster`."
)
_STILL_ANONYMOUS = (
    "{} was graded anonymously, so it has no grades in this file: Canvas imports none until you post the "
    "assignment's grades, which shows the names. Either do that, download the submissions again and run `grade` "
    "(your marks move to the names), or type the scores of `export --format csv` into SpeedGrader."
)
_NEW_COLUMNS = (
    "Canvas makes a new assignment of each column whose title it does not have, and scales nothing for one that it "
    "has. To fill in an assignment of yours, give Canvas's gradebook export with --worksheet."
)


class Canvas(System):
    name = "Canvas"
    sheet_name, sheet_advice = "gradebook", "In Grades, choose Export."
    groups_by_name = True
    excused = "EX"

    def read_folder(self, items: Sequence[Item], known: Collection[Student]) -> dict[str, Claim]:
        readings = {item.name: found for item in items if item.is_file and (found := _readings(item.name))}
        if not readings:
            return {}
        ids = {student.canvas_id for student in known}
        sure = [int(found[0]["attachment"] or 0) for found in readings.values() if len(found) == 1]
        usual_file = median(filter(None, sure)) if any(sure) else 0
        stems = Counter(name for name, _ in {found[0].group("name", "user") for found in readings.values()})
        chosen = {name: _choose(found, ids, usual_file, stems) for name, found in readings.items()}
        by_user = defaultdict(list)
        for one in filter(None, chosen.values()):
            by_user[one["user"]].append(one)
        ours = {user for user, files in by_user.items() if _is_a_user(files, ids, len(by_user) == 1)}
        return {
            name: self._claim(one) if one else _TWO_READINGS
            for name, one in chosen.items()
            if not one or one["user"] in ours
        }

    def _claim(self, found: re.Match[str]) -> Claim:
        user = found["user"]
        origin = Origin(self.name, found["name"], user, int(found["attachment"] or 0), bool(found["late"]))
        student = Student(
            user, last_name=clean_name(origin.name), canvas_id=user * user.isdigit(), made_up=True
        )
        return Claim(origin, (student,), found["file"] or found["entry"])

    def read_sheet(self, table: Table) -> Sheet | None:
        if not any(_is_heading(heading_keys(row)) for row in table.rows[:30]):
            return None
        people = read_people(table, own_id="id")
        headings = table.rows[people.top]
        possible = next(filter(is_points_row, table.rows), [""] * len(headings))
        columns = []
        for at, (heading, most) in enumerate(zip(headings, possible, strict=True)):
            titled, maximum = _TITLE.fullmatch(heading), read_number(most)
            if maximum is not None or (titled and "read only" not in most):
                title = titled[1] if titled else heading
                columns.append(Column(at, title, maximum, decimal_comma=has_decimal_comma(most)))
        return self.sheet_of(table, people, columns)

    def new_sheet(self, students: Sequence[Student], maxima: Mapping[str, float]) -> Sheet:
        """Canvas finds a student by ID, then by the SIS columns, then by name."""
        top = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *maxima],
            ["Points Possible", "", "", "", "", *map(points, maxima.values())],
        ]
        body = {}
        for student in (one for one in students if not one.id.startswith(ANONYMOUS)):
            # An id from a roster's other columns could be somebody else's Canvas ID, so it never goes there.
            login = student.login or ("" if student.canvas_id else student.email or student.id)
            who = [
                student.sortable_name or student.id,
                student.canvas_id,
                student.number,
                login,
                student.section,
            ]
            body[student] = [*map(as_text, who), *[""] * len(maxima)]
        columns = [Column(at, title, most) for at, (title, most) in enumerate(maxima.items(), start=5)]
        return self.sheet_from(top, body, columns)

    def advice(self, grades: Grades, *, is_new: bool) -> list[str]:
        lines, unknown = [], dict[str, str]()
        for lesson, everybody in grades.items():
            graded = [one.student for one in everybody if one.marks]
            named = [student for student in graded if not student.id.startswith(ANONYMOUS)]
            if named != graded:
                lines.append(_STILL_ANONYMOUS.format(lesson.name))
            unknown |= {student.id: student.label for student in named if not student.canvas_id}
        if is_new and unknown:
            lines.append(_NO_ID.format(short_list(list(unknown.values()))))
        return lines + [_NEW_COLUMNS] * is_new

    def feedback_name(self, origin: Origin, page: str) -> str | None:
        # Canvas cuts the name at underscores and looks for numbers, so the student's name may hold neither.
        name = folder_name(origin.name).replace("_", "")
        prefix = "" if origin.user.startswith(ANONYMOUS) else f"{name}{'x' * name.isdigit()}_"
        return f"{prefix}{origin.user}_{origin.attachment}_{page}" if origin.attachment else None


def _readings(name: str) -> list[re.Match[str]]:
    """Two, where three numbers stand in a row: the group's name may end in one, or the file's start with one."""
    if not (first := _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)):
        return []
    second = _NUMBERED.fullmatch(name)
    if not second or second["name"] != f"{first['name']}_{first['user']}":
        return [first]
    return [second] if second["entry"] else [first, second]


def _choose(
    readings: list[re.Match[str]], ids: set[str], usual_file: float, stems: Counter[str]
) -> re.Match[str] | None:
    """By the roster; then by the other files' ids, which lie close together; then by the numbers' lengths."""
    if len(readings) == 1:
        return readings[0]
    for fitting in (
        [one for one in readings if one["user"] in ids],
        [one for one in readings if usual_file / 2 < int(one["attachment"]) < usual_file * 2],
    ):
        if len(fitting) == 1:
            return fitting[0]
    person, group = readings
    if len(group["attachment"]) < 3:
        return person
    if len(person["user"]) < 3:
        return group
    # team_101 and team_102 are groups, but two students may also share a name.
    return person if stems[person["name"]] == 1 else None


def _is_a_user(files: list[re.Match[str]], ids: set[str], is_alone: bool) -> bool:
    """False for names that people or other systems wrote, such as ann_2027_10_work or hw_1_20270001_work."""
    if len({one["name"] for one in files}) > 1:
        return False
    if files[0]["user"] in ids:
        return True
    # Canvas writes names in small letters, and numbers a user's files of one name.
    notebooks = [one["file"] for one in files if ".ipynb" in (one["file"] or "")]
    is_a_class = is_alone and (len(notebooks) > 2 or len(set(notebooks)) < len(notebooks))
    return files[0]["name"] == files[0]["name"].lower() and not is_a_class


def _is_heading(keys: list[str]) -> bool:
    start = " ".join(filter(None, keys))
    usual = start.startswith(("student id section", "lastname firstname id section"))
    return "id" in keys and (usual or "sisloginid" in keys or "sisuserid" in keys)
