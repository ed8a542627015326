"""An exam in the shape that `export` takes."""

from functools import partial

from blackjack_grader.exams.exam import find_exam, open_exam
from blackjack_grader.exams.pages import feedback_page
from blackjack_grader.exams.scoring import standing
from blackjack_grader.exams.sheets import AnswerSheets
from blackjack_grader.lms.assignments import Assignment, MarkedExam
from blackjack_grader.model.exams import exam_names
from blackjack_grader.model.names import short_list
from blackjack_grader.roster.roster import Roster


def assignment(roster: Roster, name: str) -> Assignment:
    exam = find_exam(roster.course, name)
    return _marked(roster, AnswerSheets.load(exam)) if exam else roster.course.lesson(name)


def marked_exams(roster: Roster) -> list[MarkedExam]:
    """Those of which any sheet has been read."""
    piles = [AnswerSheets.load(open_exam(roster.course, name)) for name in exam_names(roster.course)]
    return [_marked(roster, pile) for pile in piles if pile.sheets]


def _marked(roster: Roster, pile: AnswerSheets) -> MarkedExam:
    now, name = standing(roster, pile), pile.exam.name
    loose = list(dict.fromkeys(doubt.sheets[0] for doubt in now.doubts if not pile.owner(doubt.sheets[0])))
    warning = (
        f"{name}: it is not known whose these sheets are, so somebody who is listed as missing may have sat the "
        f"exam: {short_list(loose)}. See: blackjack-teach settle {name}"
    )
    return MarkedExam(
        name, pile.exam.count, now.statuses, partial(feedback_page, now), [warning] * bool(loose)
    )
