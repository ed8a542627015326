"""The HTML pages of an exam: a student's feedback, what waits for a person, and the report."""

import base64
import io
from pathlib import Path

from PIL import Image

from blackjack_course.files.saving import save
from blackjack_course.files.templates import Templates
from blackjack_grader.exams import layout, summary
from blackjack_grader.exams.exam import LETTERS
from blackjack_grader.exams.scoring import Doubt, ExamResults
from blackjack_grader.exams.sheets import AnswerSheets
from blackjack_grader.grading.status import StudentStatus
from blackjack_grader.model.course import Course
from blackjack_grader.reports import pages

_TEMPLATES = Templates(
    *(Path(file).with_name("templates") for file in (__file__, pages.__file__)), filters=pages.FILTERS
)


def _render(template: str, standing: ExamResults, title: str, **values: object) -> str:
    exam = standing.pile.exam
    return _TEMPLATES.render(
        template, standing=standing, exam=exam, title=f"{exam.name}: {title}", letters=LETTERS, **values
    )


def feedback_page(standing: ExamResults, one: StudentStatus) -> str:
    return _render(
        "exam-feedback.html", standing, "feedback", one=one, marked=standing.marked_papers[one.student.id]
    )


def write_feedback(course: Course, standing: ExamResults) -> None:
    """A page that an earlier command wrote goes, if its score no longer stands."""
    name = standing.pile.exam.name
    for one in standing.statuses:
        path = course.root / course.directory.feedback_directory / one.student.id / name / f"{name}.html"
        if one.status == "graded":
            save(path, feedback_page(standing, one))
        else:
            path.unlink(missing_ok=True)


def write_doubts(course: Course, standing: ExamResults) -> Path:
    """With nothing to settle, there is no such page."""
    path = course.root / "reports" / f"{standing.pile.exam.name}-to-settle.html"
    if standing.doubts:
        shown = [
            (doubt, {id: _picture(standing.pile, id, doubt) for id in doubt.sheets})
            for doubt in standing.doubts
        ]
        save(path, _render("exam-doubts.html", standing, "to settle", doubts=shown))
    else:
        path.unlink(missing_ok=True)
    return path


def write_report(course: Course, standing: ExamResults) -> Path:
    page = _render(
        "exam-report.html",
        standing,
        "report",
        scores=sorted(one.score for one in standing.statuses if one.score is not None),
        questions=summary.questions(standing),
        untraced=summary.missed_own_code(course, standing),
    )
    return save(course.root / "reports" / f"{standing.pile.exam.name}.html", page)


def _picture(pile: AnswerSheets, id: str, doubt: Doubt) -> str:
    """In base64: the whole sheet, or for one question the block of rows that it is in, with their letters."""
    if not pile.picture(id).is_file():
        return ""
    data = pile.picture(id).read_bytes()
    if doubt.question:
        grid, sheet, file = layout.grid(pile.exam.count), Image.open(io.BytesIO(data)), io.BytesIO()
        x, y = grid.rows[(doubt.question - 1) // layout.BLOCK * layout.BLOCK]
        left, right = max(0, x - grid.across / 2 - 32), min(layout.WIDTH, x + 5 * grid.across)
        top, bottom = y - grid.down / 2 - 14, y + (layout.BLOCK - 0.4) * grid.down
        scale = sheet.width / layout.WIDTH
        sheet.crop((left * scale, top * scale, right * scale, bottom * scale)).save(file, "JPEG")
        data = file.getvalue()
    return base64.b64encode(data).decode()
