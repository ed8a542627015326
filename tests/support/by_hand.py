"""The steps of the manual that are no commands. Each runs in the course folder of "Your first term"."""

from pathlib import Path
from random import Random

import openpyxl

from blackjack_grader.exams.exam import open_exam
from blackjack_grader.exams.scans.simulating import scans_pdf
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model.course import Course
from support.grading import solved
from support.marking import session_at
from support.term import zipped


def _course():
    return Course.open(Path.cwd())


def mark_every_answer():
    session = session_at(_course())
    for _ in range(session.count("unmarked")):
        session.tick_all()
        session.confirm()


def take_marks_away():
    with open_gradebook(_course()) as book:
        for notebook in book.notebook_submissions("advisor", "01-advisor"):
            for grade in notebook.grades:
                if grade.manual_score is not None:
                    grade.manual_score, grade.needs_manual_grade = None, True
        book.db.commit()


def fill_in_the_workbook():
    book = openpyxl.load_workbook("sheets/A.xlsx")
    headings, *rows = book.worksheets[0].rows
    column = next(at for at, cell in enumerate(headings) if cell.value.startswith("Mark"))
    for row in rows:
        row[column].value = 7
    book.save("sheets/A.xlsx")


def receive_an_email():
    Path("sample-02.ipynb").write_bytes(solved())


def download_from_canvas():
    Path("gradebook.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Lesson 1 (5),Lesson 2 (6)\n"
        "Points Possible,,,,,10,10\n"
        "Sample A,4101,sample-01,,,,\n"
    )
    notebook = solved(_course().lesson("02"))
    Path("submissions.zip").write_bytes(zipped({"samplea_4101_90001_hands.ipynb": notebook}))


def scan_the_papers():
    """One student sits the exam, and marks two boxes for question 2."""
    exam = open_exam(_course(), "midterm")
    paper = exam.papers[0]
    answers = {paper.label: [paper.key[0], "AB", *paper.key[2:]]}
    Path("scans.pdf").write_bytes(scans_pdf(Path("papers/papers.pdf").read_bytes(), exam, answers, Random(0)))
