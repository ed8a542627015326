"""Reads a class list: an instructor's own sheet, Canvas's gradebook, or Moodle's participants or worksheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.tables import read_sheets
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.lms.systems.moodle_worksheet import as_worksheet
from blackjack_grader.model.names import tidy, words
from blackjack_grader.model.student import Student

MOST_STUDENTS = 20_000
# Headings, run together in small letters without accents. Of two that a sheet has, the earlier one here counts.
_HEADINGS = {
    "number": "sisuserid studentid studentnumber studentno studentidnumber idnumber id sisid sid userid uid "
    "universityid orgdefinedid matriculationnumber registrationnumber rollnumber rollno matrikelnummer matrikelnr "
    "idnummer numerodidentification numeroetudiant numerodeid matricula matricola studentnummer identifier",
    "login": "sisloginid username login loginid netid account anmeldename benutzername nomdutilisateur "
    "nombredeusuario usuario",
    "email": "email emailaddress mail studentemail emailadresse emailadres courriel adressedecourriel correo "
    "correoelectronico direcciondecorreo enderecodeemail indirizzoemail",
    "first_name": "firstname firstnames givenname givennames first forename forenames studentfirstname vorname "
    "prenom nombre nome voornaam",
    "last_name": "lastname surname familyname last studentlastname nachname familienname nomdefamille apellidos "
    "apellido sobrenome cognome achternaam",
    "name": "fullname studentname name student students sortablename displayname vollstandigername nomcomplet nom "
    "nombrecompleto nomecompleto naam",
    "section": "section sections group groups",
    "role": "role roles",
    "canvas_id": "canvasid canvasuserid lmsuserid",
}
_RANKS = {
    heading: (field, rank) for field, text in _HEADINGS.items() for rank, heading in enumerate(text.split())
}
_IDENTIFYING = ("number", "login", "canvas_id", "email", "name", "first_name", "last_name")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")
_STAFF = re.compile(r"teacher|instructor|professor|observer|designer|manager|grader|assistant|\bta\b", re.I)


@dataclass(frozen=True)
class ClassList:
    """`columns` says which headings were read, and `skipped` which rows were not."""

    students: list[Student]
    columns: list[str]
    skipped: list[str]


def read_class_list(path: Path) -> ClassList:
    for rows in read_sheets(path):
        roster = _from_rows(rows, path)
        if roster and len(roster.students) > MOST_STUDENTS:
            raise InputError(
                f"{path} is past the limit of {MOST_STUDENTS:,} students: give this class alone."
            )
        if roster and roster.students:
            return roster
    raise InputError(
        f"{path} lists no students. It needs a row of headings with one or more of id, name, "
        "first name, last name, username and email, and then a row for each student."
    )


def _from_rows(rows: list[list[str]], path: Path) -> ClassList | None:
    if worksheet := as_worksheet(rows):
        return ClassList([one.student for one in worksheet.participants], ["a Moodle grading worksheet"], [])
    headed = [_columns(row) for row in rows[:30]]
    top = max(range(len(headed)), key=lambda at: len(headed[at].keys() & _IDENTIFYING), default=None)
    if top is None:
        return None
    if headed[top].keys() & _IDENTIFYING:
        columns, heading = headed[top], rows[top]
        read = [heading[at] for at in sorted(columns.values())]
    else:
        columns, heading, top = _columns_by_content(rows), [], -1
        read = [f"column {at + 1} as {field.replace('_', ' ')}" for field, at in columns.items()]

    students: list[Student] = []
    skipped: list[str] = []
    seen: dict[str, tuple[int, Student]] = {}
    for line, row in enumerate(rows[top + 1 :], start=top + 2):
        cells = {field: _plain(row[at]) for field, at in columns.items()}
        if (
            not any(words(cells.get(field, "")) for field in _IDENTIFYING)
            or row == heading
            or cells.get("name") == "Points Possible"
        ):
            continue
        if reason := _not_a_student(cells, row):
            skipped.append(f"Row {line} ({tidy(next(filter(None, row)))}) was left out: {reason}.")
            continue
        student = _student(cells)
        for id in (student.number, student.canvas_id):
            if re.fullmatch(r"\d([.,]\d+)?E\+\d+", id, re.IGNORECASE):
                raise InputError(
                    f"{path}, row {line}: a spreadsheet has rounded the id to {id}. "
                    "Format that column as text, and fill it in again."
                )
        first_line, first = seen.setdefault(student.id, (line, student))
        if first_line == line or student.made_up:
            students.append(student)
        elif words(first.name) != words(student.name):
            raise InputError(
                f"{path}: rows {first_line} and {line} give the id {student.id} to {first.name} and "
                f"to {student.name}. Give each their own."
            )
    return ClassList(students, read, skipped)


def _columns(row: list[str]) -> dict[str, int]:
    keys = ["".join(words(re.sub(r"\(.*\)", "", cell).replace("#", " number"))) for cell in row]
    columns: dict[str, int] = {}
    for (field, _), at in sorted((_RANKS[key], at) for at, key in enumerate(keys) if key in _RANKS):
        columns.setdefault(field, at)
    for system in SYSTEMS.values():
        if (own := system.id_column(keys)) is not None:
            columns = {field: at for field, at in columns.items() if at != own} | {"canvas_id": own}
    # Beside one half of a name, Name or Nom is the other half.
    halves = {"first_name", "last_name"} - columns.keys()
    if "name" in columns and len(halves) == 1 and keys[columns["name"]] in ("name", "nom", "naam"):
        columns[halves.pop()] = columns.pop("name")
    return columns


def _columns_by_content(rows: list[list[str]]) -> dict[str, int]:
    """For a list without headings, which shows by an address or a number in its very first row."""
    columns: dict[str, int] = {}
    names = []
    for at, cells in enumerate(zip(*filter(any, rows), strict=True)):
        if all(map(_EMAIL.fullmatch, cells)):
            columns.setdefault("email", at)
        elif all(re.fullmatch(r"[\w-]*\d[\w-]*", cell) for cell in cells) and len(set(cells)) == len(cells):
            columns.setdefault("number", at)
        elif any(cells):
            names.append(at)
    if not columns or len(names) > 2:
        return {}
    return columns | dict(
        zip(("name",) if len(names) == 1 else ("first_name", "last_name"), names, strict=False)
    )


def _plain(cell: str) -> str:
    """Without the wrappings that keep a spreadsheet from dropping an id's zeros, or the .0 that one adds."""
    wrapped = re.fullmatch(r"""="(.*)"|['#](\d+)|(\d+)\.0""", cell)
    return tidy("".join(wrapped.groups("")) if wrapped else cell)


def _not_a_student(cells: Mapping[str, str], row: list[str]) -> str:
    role = cells.get("role", "")
    if _STAFF.search(role) and "student" not in role.lower():
        return f"its role is {role}"
    if "canvas_id" in cells and _student(cells).name == "Test Student":
        return "it is Canvas's test student"
    filled = [cell for cell in row if cell]
    if re.fullmatch(r"(grand )?(totals?|sum|count|average|mean)(:.*| \d+.*)?", filled[0], re.IGNORECASE):
        return "it is a total"
    own = [cells[field] for field in ("canvas_id", "number", "login", "email") if field in cells]
    if own and len(filled) == 1 and len(row) > 1 and (" " in filled[0] or not any(own)):
        return "it has no id"
    return ""


def _student(cells: Mapping[str, str]) -> Student:
    first, last, whole = (cells.get(field, "") for field in ("first_name", "last_name", "name"))
    if whole and not (first and last):
        last, _, first = (part.strip() for part in whole.partition(","))
    email, number, login, canvas_id, section = (
        cells.get(field, "") for field in ("email", "number", "login", "canvas_id", "section")
    )
    email = email if "@" in email else ""
    id = canvas_id or number or login or email
    name = f"{first} {last}".strip()
    return Student(
        id or name, first, last, email, number, login, canvas_id, section, listed=True, made_up=not id
    )
