"""`nbgrader export`, whose own table shows work that could not be graded as 0.0."""

from pathlib import Path

from nbgrader import api
from nbgrader.plugins import ExportPlugin

from blackjack_course.files.csv_writing import as_csv
from blackjack_course.files.saving import save
from blackjack_grader.grading.status import full_marks, lost_lessons, statuses
from blackjack_grader.model.course import Course
from blackjack_grader.roster.roster import open_roster

WHEN = ["assignment", "duedate", "timestamp"]
WHO = ["student_id", "last_name", "first_name", "email"]
SCORES = ["raw_score", "late_submission_penalty", "score", "max_score", "status"]


class StatusExport(ExportPlugin):
    """nbgrader's columns, and then a status. Where there is no score, the cell is empty."""

    def export(self, gradebook: api.Gradebook) -> None:
        course, rows = Course(self.config), [WHEN + WHO + SCORES]
        lessons, students = set(map(str, self.assignment)), set(map(str, self.student))
        with open_roster(course, only_reading=True) as roster:
            for warning in lost_lessons(roster):
                self.log.warning(warning)
            for lesson in (lesson for lesson in course.lessons if not lessons or lesson.name in lessons):
                everybody = statuses(roster, lesson)
                assignment = roster.book.find_assignment(lesson.name)
                times = {one.student_id: one.timestamp for one in assignment.submissions}
                for one in (one for one in everybody if not students or one.student.id in students):
                    student, marks = one.student, one.marks if one.status == "graded" else None
                    scores = (marks.earned, marks.late_penalty, marks.total) if marks else (None,) * 3
                    when = (lesson.name, assignment.duedate, times.get(one.author.id))
                    who = (student.id, student.last_name, student.first_name, student.email)
                    row = (*when, *who, *scores, full_marks(lesson), one.status)
                    rows.append(["" if cell is None else str(cell) for cell in row])
        self.log.info("Exporting grades to %s", path := Path(self.to or "grades.csv"))
        save(path, as_csv(rows))
