"""The page that a student gets back: their own cells, their points and our messages. No test's text is on it."""

from collections.abc import Mapping
from typing import Any

from blackjack_course.checks.diagnosis.verdict import MARKS
from blackjack_grader.gradebook.marks import Marks
from blackjack_grader.grading.autograded import KEY
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result
from blackjack_grader.reports import pages
from blackjack_grader.reports.sections import sections_of


def feedback_page(
    lesson: Lesson, result: Result, notebook: Mapping[str, Any] | None, marks: Marks | None
) -> str:
    """`notebook` is an autograded one. Without it and its marks, the page says why the work was not graded."""
    if notebook is None or marks is None:
        return pages.render("ungraded.html", title=lesson.title, result=result)
    about = notebook["metadata"].get(KEY, {})
    return pages.render(
        "feedback.html",
        title=about.get("title", "Feedback"),
        student=result.student,
        notes=list(dict.fromkeys((*result.notes, *about.get("notes", [])))),
        marks=marks,
        sections=sections_of(lesson, notebook, marks),
        symbols=MARKS,
    )
