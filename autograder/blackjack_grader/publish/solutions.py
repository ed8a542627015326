"""A lesson with its model answers filled in, to give out after the deadline."""

import copy
import re
from pathlib import Path

from nbformat import NotebookNode
from nbgrader import utils

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.model.release_steps import ANSWER_MARK, SOLUTION_MARK, DropUnusedAttachments
from blackjack_grader.model.rubric import without_rubric

_HIDDEN = re.compile(r"^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*\n?", re.MULTILINE | re.DOTALL)


def model_answer(cell: NotebookNode) -> str:
    """A solution cell of source/, without its markers and its rubric."""
    text = SOLUTION_MARK.sub("", _HIDDEN.sub("", without_rubric(cell.source)))
    if cell.cell_type == "code":
        text = "\n".join(ANSWER_MARK.sub("", line).rstrip() for line in text.splitlines())
    return text.strip("\n")


def solved_notebook(lesson: Lesson, source: NotebookNode) -> NotebookNode:
    """The released notebook, of which only the answers come from `source`."""
    if lesson.rubric_fault:
        raise InputError(f"In {lesson.path}, {lesson.rubric_fault}")
    notebook = copy.deepcopy(lesson.release)
    for index, (cell, solved) in enumerate(zip(notebook.cells, source.cells, strict=True)):
        if utils.is_solution(cell):
            cell.source = model_answer(solved)
            cell.attachments = solved.get("attachments", {})
            DropUnusedAttachments().preprocess_cell(cell, {}, index)
    if any(SECRET_PACKAGE in cell.source for cell in notebook.cells):
        raise InputError(
            f"{lesson.path} uses {SECRET_PACKAGE} outside its hidden tests. Students do not have it."
        )
    return notebook


def write_solutions(course: Course, lesson: Lesson, source: NotebookNode, out: Path) -> None:
    if out.suffix != ".ipynb" or out.is_dir():
        raise InputError(f"Name a notebook for --out, such as {lesson.name}-solutions.ipynb.")
    for folder in (course.source, course.release, course.submissions):
        if out.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"Solutions must not be saved in {folder}. Name another place for --out.")
    save(out, as_bytes(solved_notebook(lesson, source)))
