"""Finds the students in a table, by its headings or else by what its columns hold."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from blackjack_course.errors import InputError
from blackjack_course.files.tables import Table
from blackjack_grader.lms.sheet import Row
from blackjack_grader.model.names import clean_name, words
from blackjack_grader.model.student import Student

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
    # Those who hand in one piece of work. A column called just "group" is more often a section.
    "group": "groupname teamname team",
}
_RANKS = {
    heading: (field, rank) for field, text in _HEADINGS.items() for rank, heading in enumerate(text.split())
}
_IDENTIFYING = ("number", "login", "canvas_id", "email", "name", "first_name", "last_name")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")
_STAFF = re.compile(r"teacher|instructor|professor|observer|designer|manager|grader|assistant|\bta\b", re.I)


@dataclass(frozen=True)
class StudentRows:
    """`top` is the row of headings, or -1. `columns` were `read` as details; `skipped` says which rows were not."""

    top: int
    rows: list[Row]
    columns: list[int]
    read: list[str]
    skipped: list[str]


def heading_keys(row: list[str]) -> list[str]:
    """Run together in small letters, without accents or a remark in brackets."""
    return ["".join(words(re.sub(r"\(\D*\)", "", cell[:200]).replace("#", " number"))) for cell in row]


def is_points_row(row: list[str]) -> bool:
    """Canvas's, under its headings."""
    return any(cell.casefold().split() == ["points", "possible"] for cell in row)


def read_people(table: Table, own_id: str = "") -> StudentRows:
    """`own_id` is the heading, as a key, under which the table has Canvas's user ids."""
    rows, path = table.rows, table.path
    headed = [_columns(row, own_id) for row in rows[:30]]
    top = max(range(len(headed)), key=lambda at: len(headed[at].keys() & _IDENTIFYING), default=-1)
    if headed and headed[top].keys() & _IDENTIFYING:
        columns, heading = headed[top], rows[top]
        read = [heading[at] for at in sorted(columns.values())]
    else:
        columns, heading, top = _columns_by_content(rows), [], -1
        read = [f"column {at + 1} as {field.replace('_', ' ')}" for field, at in columns.items()]

    found: list[Row] = []
    skipped: list[str] = []
    seen: dict[str, tuple[int, Student]] = {}
    for line, row in enumerate(rows[top + 1 :], start=top + 2):
        cells = {field: _plain(row[at]) for field, at in columns.items()}
        if (
            not any(words(cells.get(field, "")) for field in _IDENTIFYING)
            or row == heading
            or is_points_row(row)
        ):
            continue
        if reason := _not_a_student(cells, row):
            skipped.append(f"Row {line} ({clean_name(next(filter(None, row)))}) was left out: {reason}.")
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
            found.append(Row(line - 1, student, group=cells.get("group", "")))
        elif words(first.name) != words(student.name):
            raise InputError(
                f"{path}: rows {first_line} and {line} give the id {student.id} to {first.name} and "
                f"to {student.name}. Give each their own."
            )
    return StudentRows(top, found, sorted(columns.values()), read, skipped)


def _columns(row: list[str], own_id: str) -> dict[str, int]:
    keys = ["canvasid" if key and key == own_id else key for key in heading_keys(row)]
    columns: dict[str, int] = {}
    for (field, _), at in sorted((_RANKS[key], at) for at, key in enumerate(keys) if key in _RANKS):
        columns.setdefault(field, at)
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
    wrapped = re.fullmatch(r"""="(.*)"|'(\d+)|#(\S*)|(\d+)\.0""", cell)
    return clean_name("".join(wrapped.groups("")) if wrapped else cell)


def _not_a_student(cells: Mapping[str, str], row: list[str]) -> str:
    role = cells.get("role", "")
    if _STAFF.search(role) and "student" not in role.lower():
        return f"its role is {role}"
    if "canvas_id" in cells and _student(cells).name == "Test Student":
        return "it is Canvas's test student"
    if cells.get("login", "").endswith("_previewuser"):
        return "it is Blackboard's preview student"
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
