"""A lesson in which each student has a casino of their own, named by a code and the word for the term.

The grader knows only those two texts. What they mean is the business of the lesson's reference.
"""

import copy
import importlib
import re
from dataclasses import dataclass
from types import ModuleType

from nbformat import NotebookNode
from nbgrader import utils

from blackjack_course.checks.diagnosis.judging import Plan, Undefined
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.cases import Case, Exercise, itself
from blackjack_course.editions.term import TERM_LINE
from blackjack_course.errors import InputError
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model.lesson import CODE_CELL as CODE
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import printable
from blackjack_grader.model.work import Work
from blackjack_grader.sandbox.confinement import SECRET_PACKAGE
from blackjack_grader.sandbox.session import Session

TERM = "TERM"
# The word that the course comes with, so the answers for it are the same everywhere.
FIRST_TERM = "example"
_WORD = re.compile(r"\w[\w .-]{0,39}")


@dataclass(frozen=True)
class Named:
    """`code` is empty in a notebook that nobody has written in."""

    code: str
    term: str


def is_personal(lesson: Lesson) -> bool:
    return any(slot.name == CODE for slot in lesson.slots)


def plain_code(lesson: Lesson, code: object) -> str:
    """The one spelling of all those that name the same casino."""
    return str(_reference(lesson).plain_code(code))


def term_of(lesson: Lesson) -> str:
    for slot in lesson.slots:
        if slot.role == "given" and slot.is_code and (found := TERM_LINE.search(slot.released)):
            return found[2]
    raise InputError(f'{lesson.path} has lost its line {TERM} = "...". Put it back, in the first code cell.')


def named_by(work: Work, lesson: Lesson, session: Session) -> Named:
    """The code is the value that the student's first check saw. The word is the one in their own notebook."""
    try:
        batch = session.run(
            lesson.tests[0].name, CODE, Plan([Case((), "", probe=itself)]).calls, Exercise(CODE)
        )
        value = plain.decode(batch.outcomes[0].value) if batch.outcomes else ""
    except (Undefined, plain.NotPlain):
        value = ""
    code = printable(plain_code(lesson, value))
    if not code and any(cell.own and cell.slot and cell.slot.name != CODE for cell in work.cells):
        raise Unreadable(
            f'The notebook names no casino, so it cannot be graded. Its first answer must be {CODE} = "ID", '
            "with the id that the answers were written for."
        )
    own = next(filter(None, map(TERM_LINE.search, work.code_handed_in)), None)
    return Named(code, printable(own[2]) if own else term_of(lesson))


def model_answers(lesson: Lesson, named: Named) -> dict[str, str]:
    """The text of each answer cell, by its grade id."""
    return dict(_reference(lesson).model_answers(named.code, named.term))


def solved_source(lesson: Lesson, code: str, term: str | None = None) -> NotebookNode:
    """The lesson's source, with this casino's model answers. With a new `term`, it is the file to save."""
    if term is not None and not _WORD.fullmatch(term):
        raise InputError(
            f"{term!r} cannot be the term's word. Use up to 40 letters, digits, spaces or hyphens."
        )
    if not plain_code(lesson, code):
        raise InputError("The casino's code is empty. Give a student's id.")
    named = Named(code, term or term_of(lesson))
    notebook, answers = copy.deepcopy(lesson.saved if term else lesson.source), model_answers(lesson, named)
    for cell in notebook.cells:
        if utils.is_solution(cell):
            cell.source = answers.get(cell.metadata.nbgrader.grade_id, cell.source)
        elif cell.cell_type == "code":
            cell.source = TERM_LINE.sub(f'{TERM} = "{named.term}"', cell.source)
    return notebook


def _reference(lesson: Lesson) -> ModuleType:
    return importlib.import_module(f"{SECRET_PACKAGE}.{lesson.module}")
