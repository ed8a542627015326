"""The page that a student gets back: their own cells, their points and our messages. No test's text is on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from blackjack_course.checks.core.crashes import shorten
from blackjack_course.checks.core.judging import MARKS
from blackjack_grader.gradebook.marks import Mark, Marks
from blackjack_grader.grading.autograded import KEY
from blackjack_grader.model.lesson import TEST_SUFFIX, Lesson
from blackjack_grader.model.results import Result
from blackjack_grader.reports import pages

MOST_CELLS_SHOWN = 20


@dataclass
class Section:
    """An exercise: the student's cells since the last one, and what they earned."""

    name: str = ""
    mark: Mark | None = None
    result: Mapping[str, Any] = field(default_factory=dict)
    cells: list[dict[str, Any]] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def feedback_page(
    lesson: Lesson, result: Result, notebook: Mapping[str, Any] | None, marks: Marks | None
) -> str:
    """`notebook` is an autograded one. Without it and its marks, the page says why the work was not graded."""
    if notebook is None or marks is None:
        return pages.render("ungraded.html", title=lesson.title, result=result)
    sections = [Section()]
    for cell in notebook["cells"]:
        section, ours = sections[-1], cell["metadata"].get(KEY, {})
        label = cell["metadata"].get("nbgrader", {})
        name = label.get("grade_id", "")
        if ours.get("own") and (label or len(section.cells) < MOST_CELLS_SHOWN):
            section.cells.append(_shown(cell, ours, added=not label))
        if name in marks.comments:
            section.comments.append(marks.comments[name])
        if name in marks.cells:
            section.name, section.mark = name.removesuffix(TEST_SUFFIX), marks.cells[name]
            section.result = ours.get("result", {})
            sections.append(Section())
    about = notebook["metadata"].get(KEY, {})
    return pages.render(
        "feedback.html",
        title=about.get("title", "Feedback"),
        student=result.student,
        notes=about.get("notes", []),
        marks=marks,
        sections=[section for section in sections if section.name or section.cells],
        symbols=MARKS,
    )


def _shown(cell: Mapping[str, Any], ours: Mapping[str, Any], added: bool) -> dict[str, Any]:
    output = "".join("".join(output.get("text", "")) for output in cell.get("outputs", []))
    text = shorten(ours.get("text") or "".join(cell["source"]), pages.LONGEST_CODE)
    return {
        "is_code": cell["cell_type"] == "code",
        "text": text,
        "output": output.strip("\n"),
        "added": added,
    }
