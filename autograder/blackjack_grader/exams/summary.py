"""What the report says of an exam: how each question did, and whom to talk to."""

import statistics
from dataclasses import dataclass

from blackjack_grader.exams.questions import Question
from blackjack_grader.exams.scoring import ExamResults, MarkedPaper
from blackjack_grader.exams.sheets import paper_key
from blackjack_grader.model import results
from blackjack_grader.model.course import Course
from blackjack_grader.model.student import Student

# In a smaller class, a correlation says next to nothing.
FEWEST_TO_CORRELATE = 10


@dataclass(frozen=True)
class QuestionSummary:
    """`correlation` is between a right answer here and the score on the other questions."""

    number: int
    example: Question
    right: int
    blank: int
    on_own_code: int
    correlation: float | None


@dataclass(frozen=True)
class MissedOwnCode:
    """Of `asked` questions on their own code that earned full marks, the student missed these, by number."""

    student: Student
    asked: int
    missed: dict[int, Question]


def questions(standing: ExamResults) -> list[QuestionSummary]:
    marked_papers, exam = list(standing.marked_papers.values()), standing.pile.exam
    counted = [place for place in range(exam.count) if place + 1 not in standing.pile.voided]
    totals = [sum(map(marked.is_right, counted)) for marked in marked_papers]
    found = []
    # The last paper is a spare if there is one, and so shows no student's code.
    for place, example in enumerate(exam.papers[-1].questions):
        right = [marked.is_right(place) for marked in marked_papers]
        rest = [total - (one and place in counted) for total, one in zip(totals, right, strict=True)]
        varies = len(marked_papers) >= FEWEST_TO_CORRELATE and len(set(right)) > 1 and len(set(rest)) > 1
        blank = sum(not marked.answers[place] for marked in marked_papers)
        own = sum(marked.paper.questions[place].is_own for marked in marked_papers)
        correlation = statistics.correlation(right, rest) if varies else None
        found.append(QuestionSummary(place + 1, example, sum(right), blank, own, correlation))
    return found


def missed_own_code(course: Course, standing: ExamResults) -> list[MissedOwnCode]:
    """Those who missed at least half of such questions. Anybody can slip on one in five."""
    found = []
    for one in standing.statuses:
        if marked := standing.marked_papers.get(one.student.id):
            asked = _on_full_marks(course, standing, one.student, marked)
            missed = {number: asked[number] for number in asked if not marked.is_right(number - 1)}
            if missed and 2 * len(missed) >= len(asked):
                found.append(MissedOwnCode(one.student, len(asked), missed))
    return sorted(found, key=lambda one: (-len(one.missed) / one.asked, -one.asked))


def _on_full_marks(
    course: Course, standing: ExamResults, student: Student, marked: MarkedPaper
) -> dict[int, Question]:
    if standing.pile.owners.get(paper_key(marked.paper.number)) != student.id:
        # They sat a paper that was printed for somebody else, so the code on it is not theirs.
        return {}
    lessons = [one for one in course.lessons if one.name in standing.pile.exam.lessons]
    graded = {one.name: results.load(course.records(one), student.id) for one in lessons}

    def earned_full_marks(question: Question) -> bool:
        result = graded.get(question.lesson)
        part = result.exercises.get(question.exercise) if result else None
        return bool(part and part.score >= part.max_score > 0)

    return {
        number: question
        for number, question in enumerate(marked.paper.questions, start=1)
        if question.is_own and number not in standing.pile.voided and earned_full_marks(question)
    }
