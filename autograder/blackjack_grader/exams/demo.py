"""The demo's exam: made, sat by the generated class, and marked."""

from collections.abc import Sequence
from random import Random

from blackjack_course.files.csv_writing import as_csv
from blackjack_course.files.saving import save
from blackjack_grader.exams.exam import Paper, key_csv
from blackjack_grader.exams.extra import has_extra
from blackjack_grader.exams.making import make_exam, with_students
from blackjack_grader.exams.pages import write_doubts, write_feedback, write_report
from blackjack_grader.exams.reading import take_in
from blackjack_grader.exams.scoring import ExamResults, standing
from blackjack_grader.exams.sheets import AnswerSheets
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.roster.roster import Roster

NAME, QUESTIONS, FOLDER = "midterm", 10, "papers"


def generated_answers(paper: Paper, skill: float, random: Random) -> list[str]:
    """`skill` is the chance of knowing an answer. The rest are guessed."""
    return [
        right if random.random() < skill else random.choice(paper.letters(place))
        for place, right in enumerate(paper.key)
    ]


def sit_exam(roster: Roster, lessons: Sequence[Lesson]) -> ExamResults:
    """From scans if the extra is installed, and else from a typed sheet. One row has two marks."""
    course, random = roster.course, Random(0)
    exam, out = make_exam(roster, NAME, lessons, QUESTIONS, 1, "demo"), course.root / FOLDER
    named = [paper for paper in exam.papers if not paper.is_spare]
    answers = {one.label: generated_answers(one, 1 - at / len(named), random) for at, one in enumerate(named)}
    answers[named[len(named) // 2].label][1] = "AC"
    save(out / "key.csv", key_csv(exam.papers))
    if has_extra():
        from blackjack_grader.exams.printing.papers import Style, papers_pdf
        from blackjack_grader.exams.scans.simulating import scans_pdf

        papers = save(out / "papers.pdf", papers_pdf(exam, with_students(roster, exam), Style())).read_bytes()
        handed_in = save(out / "scans.pdf", scans_pdf(papers, exam, answers, random))
    else:
        rows = [
            ["student", *map(str, range(1, exam.count + 1))],
            *([who, *row] for who, row in answers.items()),
        ]
        handed_in = save(out / "answers.csv", as_csv(rows))
    pile = AnswerSheets.load(exam)
    take_in(roster, pile, handed_in)
    now = standing(roster, pile)
    for write in (write_feedback, write_doubts, write_report):
        write(course, now)
    return now
