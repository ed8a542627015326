"""Downloads and gradebooks as Blackboard, Brightspace, Gradescope and Canvas make them, and a quick grading."""

import csv
import io
import json

from blackjack_grader.lms.importing import take_in
from blackjack_grader.roster.roster import open_roster
from support.term import download, saved

GROUP_HEADING = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)


def blackboard(user, time, notebook, *, name="", title="HW_1", file="advisor.ipynb", grade="Needs Grading"):
    """One attempt. It has a receipt if it has a `name`."""
    stem = f"{title}_{user}_attempt_{time}"
    receipt = f"Name: {name} ({user})\nAssignment: {title}\nCurrent Grade: {grade}\n"
    return {f"{stem}_{file}": notebook} | ({f"{stem}.txt": receipt} if name else {})


def brightspace(user, name, time, notebook, *, between=" - ", file="advisor.ipynb"):
    return {f"{user}-5501 - {name} - {time}{between}{file}": notebook, "index.html": "<table></table>"}


def gradescope(*submissions, time="2027-02-28 21:59:01.123456000 Z"):
    """Each is a notebook and then its submitters, as (name, id, email)."""
    files, lines = {}, ["---"]
    for number, (notebook, *people) in enumerate(submissions, start=700):
        files[f"assignment_9_export/submission_{number}/advisor.ipynb"] = notebook
        lines += [f"submission_{number}:", "  :submitters:"]
        for name, id, email in people:
            lines += [f"  - :name: {json.dumps(name)}", f"    :sid: {id}", f"    :email: {email}"]
        lines += [f"  :created_at: {time}", "  :history: []"]
    return files | {"assignment_9_export/submission_metadata.yml": "\n".join(lines)}


def group_worksheet(*people, heading=GROUP_HEADING, time="-"):
    """Moodle's. Each is a participant's number, name and group."""
    rows = [
        f'Participant {number},{name},p{number}@example.org,Submitted,{group},,100.00,Yes,"{time}",-,\n'
        for number, name, group in people
    ]
    return f"{heading}\n{''.join(rows)}"


def taken_in(course, files=None, sheet=None):
    """As `grade` does it. Returns all that it says."""
    path = download(course.root.parent, files) if files else None
    with open_roster(course) as roster:
        done, to_read = take_in(
            roster, course.lesson("01"), path, sheet and saved(course, sheet, "sheet.csv")
        )
        roster.book.db.commit()
    return " ".join((*done, *to_read))


def cells_of(text, delimiter=","):
    csv.field_size_limit(10**8)
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), delimiter=delimiter))


def written(course):
    """The cells of what `exported` wrote last."""
    return cells_of((course.root.parent / "grades.csv").read_bytes().decode())
