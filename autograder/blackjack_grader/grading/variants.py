"""Finds the variant that a student's work names, in a lesson that differs by student."""

from blackjack_course.checks.diagnosis.judging import Plan, Undefined
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.cases import Case, Exercise, itself
from blackjack_course.editions.term import TERM_LINE
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import printable
from blackjack_grader.model.variants import Variant, Variants
from blackjack_grader.model.work import Work
from blackjack_grader.sandbox.session import Session


def variant_of(work: Work, lesson: Lesson, variants: Variants, session: Session) -> Variant:
    """The code is the value that the student's first check saw. The word is the one in their own notebook."""
    name = variants.code_cell
    try:
        calls = Plan([Case((), "", probe=itself)]).calls
        batch = session.run(lesson.tests[0].name, name, calls, Exercise(name))
        value = plain.decode(batch.outcomes[0].value) if batch.outcomes else ""
    except (Undefined, plain.NotPlain):
        value = ""
    code = printable(variants.plain_code(value))
    if not code and any(cell.own and cell.slot and cell.slot.name != name for cell in work.cells):
        raise Unreadable(
            f"The notebook names no {variants.noun}, so it cannot be graded. "
            f'Its first answer must be {name} = "ID", with the id that the answers were written for.'
        )
    own = next(filter(None, map(TERM_LINE.search, work.code_handed_in)), None)
    return Variant(code, printable(own[2]) if own else lesson.term)
