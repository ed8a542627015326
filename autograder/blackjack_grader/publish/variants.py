"""The source of a lesson that differs by student, solved for one variant."""

import copy
import re

from nbformat import NotebookNode
from nbgrader import utils

from blackjack_course.editions.term import TERM_LINE
from blackjack_course.errors import InputError
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.variants import TERM, Variant

_WORD = re.compile(r"\w[\w .-]{0,39}")


def solved_source(lesson: Lesson, code: str, term: str | None = None) -> NotebookNode:
    """With the model answers for this code, if they depend on one. With a new `term`, it is the file to save."""
    if not (variants := lesson.variants):
        return lesson.source
    if term is not None and not _WORD.fullmatch(term):
        raise InputError(
            f"{term!r} cannot be the term's word. Use up to 40 letters, digits, spaces or hyphens."
        )
    if not variants.plain_code(code):
        raise InputError(f"The {variants.noun}'s code is empty. Give a student's id.")
    variant = Variant(code, term or lesson.term)
    answers = variants.model_answers(variant)
    notebook = copy.deepcopy(lesson.saved if term else lesson.source)
    for cell in notebook.cells:
        if utils.is_solution(cell):
            cell.source = answers.get(cell.metadata.nbgrader.grade_id, cell.source)
        elif cell.cell_type == "code":
            cell.source = TERM_LINE.sub(f'{TERM} = "{variant.term}"', cell.source)
    return notebook
