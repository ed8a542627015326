"""No LMS: a sheet that the instructor made, or a table of our own with a row for each student and lesson."""

from collections.abc import Sequence

from blackjack_course.files.csv_writing import as_csv, points
from blackjack_course.files.tables import Table
from blackjack_grader.lms.assignments import full_marks
from blackjack_grader.lms.people import read_people
from blackjack_grader.lms.sheet import Column, Sheet
from blackjack_grader.lms.systems.base import ExportRequest, Grades, System

HEADING = "student,name,roster_id,email,lesson,status,score,max_score,autograded,late,late_penalty,notes"


class Plain(System):
    sheet_name = "sheet"
    excused = "excused"

    def read_sheet(self, table: Table) -> Sheet:
        people = read_people(table)
        headings = table.rows[people.top] if people.top >= 0 else []
        columns = [
            Column(at, title, None) for at, title in enumerate(headings) if title and at not in people.columns
        ]
        return self.sheet_of(table, people, columns)

    def encode(self, rows: Sequence[Sequence[str]], ending: str) -> bytes:
        return as_csv(rows, for_excel=True)


def long_table(grades: Grades, export: ExportRequest) -> list[list[str]]:
    rows = [[export.column or title if title == "score" else title for title in HEADING.split(",")]]
    for lesson, everybody in grades.items():
        most = full_marks(lesson)
        scale = export.out_of / most if export.out_of and most else 1
        for one in everybody:
            student, marks = one.student, one.marks
            autograded = one.result.score if marks and one.result else None
            penalty = marks.late_penalty if marks and marks.late_penalty else None
            *scores, lost = (
                points(None if value is None else value * scale)
                for value in (export.score(one), most, autograded, penalty)
            )
            who = [student.id, student.name, student.number, student.email]
            notes = " ".join((*one.notes, *one.cautions))
            rows.append([*who, lesson.name, one.status, *scores, one.late, lost, notes])
    return rows
