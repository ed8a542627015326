"""Draws a new exam for the class, stores it, and says whom each paper is for."""

import hashlib
from collections.abc import Mapping, Sequence

from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import as_text
from blackjack_grader.exams.exam import Exam, Paper, save_exam
from blackjack_grader.exams.layout import MOST_PAPERS, MOST_QUESTIONS
from blackjack_grader.exams.questions import draw_papers
from blackjack_grader.exams.sheets import SHEETS_FILE, paper_key
from blackjack_grader.model.course import Course
from blackjack_grader.model.exams import EXAM_FILE, exams_folder, load_owners, save_owners
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import folder_name
from blackjack_grader.model.student import Student
from blackjack_grader.roster.roster import Roster


def check_name(course: Course, name: str) -> None:
    """Commands take an exam wherever they take a lesson, and files are named after it."""
    if folder_name(name) != name:
        raise InputError(f"An exam cannot be called {name!r}. Use a plain name, such as midterm.")
    taken = {part.casefold() for one in course.lessons for part in (one.name, *one.name.split("-", 1))}
    if name.casefold().zfill(2) in taken:
        raise InputError(
            f"{name} is a lesson. Give the exam's own name first: blackjack-teach exam midterm 01 02 03"
        )


def make_exam(
    roster: Roster, name: str, lessons: Sequence[Lesson], count: int, spares: int, seed: str
) -> Exam:
    course = roster.course
    students = sorted(roster.students.values(), key=lambda one: one.sort_key)
    ids = {roster.folder(one): one.id for one in students}
    if count > MOST_QUESTIONS:
        raise InputError(f"An answer sheet has room for {MOST_QUESTIONS} questions, not {count}.")
    if not students:
        raise InputError("This course has no students yet. First: blackjack-teach roster FILE")
    if len(students) + spares > MOST_PAPERS:
        raise InputError(f"An exam can have {MOST_PAPERS:,} papers, not {len(students) + spares:,}.")
    folder = exams_folder(course) / name
    if any((folder / file).exists() for file in (EXAM_FILE, SHEETS_FILE)):
        raise InputError(f"{folder} holds an earlier exam, or its answers. Choose another name.")
    drawn = draw_papers(course, lessons, count, list(ids), spares, seed)
    labels = [*ids, *(label for label in drawn if label not in ids)]
    papers = tuple(
        Paper(number, ids.get(label, label), label not in ids, tuple(drawn[label]))
        for number, label in enumerate(labels, start=1)
    )
    content = hashlib.sha256(name.encode())
    for paper in papers:
        content.update(ascii(paper).encode())
    code = content.hexdigest()[:8].upper()
    exam = Exam(folder, code, tuple(one.name for one in lessons), papers)
    # The exam is saved last, since it is what makes the folder count.
    save_owners(exam.folder, {paper_key(one.number): one.label for one in papers if not one.is_spare})
    save_exam(exam)
    return exam


def with_students(roster: Roster, exam: Exam) -> list[tuple[Paper, Student | None]]:
    """Each paper, with whom it is for. A spare is for nobody."""
    owners = load_owners(exam.folder)
    ids = [owners.get(paper_key(paper.number)) for paper in exam.papers]
    return [
        (paper, roster.students.get(id, Student(id)) if id else None)
        for paper, id in zip(exam.papers, ids, strict=True)
    ]


def find_paper(roster: Roster, exam: Exam, owners: Mapping[str, str], text: str) -> Paper:
    """By what key.csv calls it, or else by whom it was printed for."""
    if not text:
        raise InputError("No student is named.")
    papers = exam.papers
    labelled = [one for one in papers if text in (one.label, as_text(one.label))]
    # A spreadsheet drops the zeros in front of a number.
    labelled = labelled or [one for one in papers if one.label.lstrip("0").casefold() == text.casefold()]
    if len(labelled) == 1:
        return labelled[0]
    student = roster.find(text)
    own = [one for one in papers if owners.get(paper_key(one.number)) == student.id]
    if len(own) != 1:
        raise InputError(
            f"{student.label} has {len(own) or 'no'} papers of their own. "
            "Give the label at the foot of the sheet, such as spare-1."
        )
    return own[0]
