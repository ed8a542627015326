"""Downloads and worksheets as Canvas and Moodle make them, and short ways to put them through a course."""

import csv
import io
import zipfile

from blackjack_grader.attempts.settling import settle
from blackjack_grader.attempts.store import files_in
from blackjack_grader.deadlines.due_dates import Deadlines
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.grading.batch import grade_class
from blackjack_grader.lms.class_list import read_sheet
from blackjack_grader.lms.exporting import export_grades
from blackjack_grader.lms.importing import take_download
from blackjack_grader.lms.systems.base import ExportRequest
from blackjack_grader.reports.feedback import feedback_page
from blackjack_grader.roster.roster import open_roster
from support.grading import ADVISOR

WRITTEN = next(slot for slot in ADVISOR.slots if slot.role == "manual")
ENGLISH = (
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar"
)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def download(folder, files, *, unpacked=False):
    path = folder / f"download-{len(list(folder.glob('download-*')))}"
    if not unpacked:
        path.with_suffix(".zip").write_bytes(zipped(files))
        return path.with_suffix(".zip")
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def take(course, files, lesson="01", **options):
    with open_roster(course) as roster:
        return take_download(roster, course.lesson(lesson), download(course.root.parent, files, **options))


def moodle(name, participant):
    return f"{name}_{participant}_assignsubmission_file/advisor.ipynb"


def worksheet(*people, heading=ENGLISH, word="Participant ", maximum="100.00", time="-", status="Submitted"):
    rows = [
        f'{word}{number},{name},{email},{status},,"{maximum}",Yes,"{time}",-,\n'
        for number, name, email in people
    ]
    return f"\ufeff{heading}\n{''.join(rows)}"


def saved(course, text, name="list.csv"):
    path = course.root.parent / name
    path.write_text(text, "utf-8")
    return path


def enrol(course, text):
    with open_roster(course) as roster:
        roster.enrol(read_sheet(saved(course, text)).students)
        roster.link()


def students(course):
    with open_roster(course) as roster:
        assert {one.id for one in roster.book.students} <= set(roster.students)
        return roster.students


def work(course, lesson="01"):
    """For each student, the text of the files that grading would see."""
    chosen = course.lesson(lesson)
    return {
        student: sorted(
            path.read_text()
            for path in course.submitted(chosen, student).rglob("*")
            if path.is_file() and path.name != "timestamp.txt"
        )
        for student in course.submitters(chosen)
    }


def kept(course, student, lesson="01"):
    """The text of the files of each of the student's attempts, oldest first."""
    with open_roster(course) as roster:
        attempts = settle(roster, course.lesson(lesson))[student].attempts
    return [[path.read_text() for path in files_in(one.folder).values()] for one in attempts]


def snapshot(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def grade(course):
    return {
        result.student: result
        for result in grade_class(course, course.lesson("01"), feedback_page, jobs=1).results
    }


def exported(course, form="csv", lessons=(), **options):
    """The table's rows, and the warnings as one text."""
    out = course.root.parent / "grades.csv"
    with open_roster(course) as roster:
        _, warnings = export_grades(ExportRequest(roster, out, lessons, **options), form, feedback_page)
    return rows_of(out), " ".join(warnings)


def table(course, **options):
    rows, warnings = exported(course, **options)
    return {row["student"]: row for row in rows}, warnings


def mark_by_hand(course, student, points, extra=0):
    with open_gradebook(course) as book:
        place = (WRITTEN.name, ADVISOR.notebook, ADVISOR.name, student)
        mark = book.find_grade(*place)
        mark.manual_score, mark.extra_credit, mark.needs_manual_grade = points, extra, False
        book.find_comment(*place).manual_comment = "Well argued."
        book.db.commit()


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def deadlines(roster, lesson):
    return Deadlines(roster.course, roster.book, lesson)
