"""No LMS: a student is known by the name of their file or folder, and grades go into a CSV file of our own."""

from collections.abc import Sequence

from blackjack_course.files.csv_writing import points
from blackjack_grader.grading.status import full_marks, statuses
from blackjack_grader.intake.delivery import Origin
from blackjack_grader.lms.systems.base import Export, System, Table
from blackjack_grader.model.names import tidy
from blackjack_grader.model.student import Student

HEADING = "student,name,roster_id,email,lesson,status,score,max_score,autograded,late,late_penalty,notes"


class Plain(System):
    def describe(self, origin: Origin, everybody: Sequence[Origin]) -> Student:
        return Student(tidy(origin.name), made_up=True, aliases=(f"file:{tidy(origin.name)}",))

    def table(self, export: Export) -> Table:
        grades = {lesson: statuses(export.roster, lesson) for lesson in export.lessons}
        rows = [HEADING.split(",")]
        for lesson, everybody in grades.items():
            for one in everybody:
                student, marks = one.student, one.marks
                who = [student.id, student.name, student.number, student.email]
                autograded = one.result.score if marks and one.result else None
                scores = map(points, (export.score(one), full_marks(lesson), autograded))
                penalty = points(marks.late_penalty if marks and marks.late_penalty else None)
                notes = " ".join((*one.notes, *one.cautions))
                rows.append([*who, lesson.name, one.status, *scores, one.late, penalty, notes])
        return grades, rows, []
