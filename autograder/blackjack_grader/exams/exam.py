"""An exam as it was printed. It is stored once and never changed, so nothing can move its key."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from blackjack_course.errors import InputError
from blackjack_course.files.csv_writing import as_csv
from blackjack_grader.exams.questions import Question
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course
from blackjack_grader.model.exams import EXAM_FILE, exam_called, exam_names, exams_folder

FORMAT = 1
LETTERS = "ABCDE"


@dataclass(frozen=True)
class Paper:
    """`label` is what key.csv calls it: the id that its student had then, or such as `spare-1`."""

    number: int
    label: str
    is_spare: bool
    questions: tuple[Question, ...]

    @property
    def key(self) -> list[str]:
        return [LETTERS[question.right] for question in self.questions]

    def letters(self, place: int) -> str:
        """Those that can be chosen in one question."""
        return LETTERS[: len(self.questions[place].choices)]


@dataclass(frozen=True)
class Exam:
    """`code` is on every answer sheet, and tells this exam's from any other's. Papers are numbered from 1."""

    folder: Path
    code: str
    lessons: tuple[str, ...]
    papers: tuple[Paper, ...]

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def count(self) -> int:
        return len(self.papers[0].questions)

    def paper(self, number: int) -> Paper:
        return self.papers[number - 1]


def find_exam(course: Course, name: str) -> Exam | None:
    found = exam_called(course, name)
    return load_exam(exams_folder(course) / found) if found else None


def open_exam(course: Course, name: str) -> Exam:
    if exam := find_exam(course, name):
        return exam
    known = ", ".join(exam_names(course))
    advice = f"Choose from: {known}." if known else "Make one with: blackjack-teach exam NAME LESSON..."
    raise InputError(f"There is no exam {name!r} in this course. {advice}")


def load_exam(folder: Path) -> Exam | None:
    def build(code: str, lessons: list[str], pictures: list[str], papers: list[Mapping[str, Any]]) -> Exam:
        def questions(paper: Mapping[str, Any]) -> tuple[Question, ...]:
            return tuple(
                Question.from_dict(one | {"picture": pictures[one["picture"]]}) for one in paper["questions"]
            )

        numbered = enumerate(papers, start=1)
        built = tuple(
            Paper(number, one["label"], one["is_spare"], questions(one)) for number, one in numbered
        )
        return Exam(folder, code, tuple(lessons), built)

    return stored.load(folder / EXAM_FILE, build, FORMAT)


def save_exam(exam: Exam) -> None:
    # Many papers show the same picture, so each is kept once.
    pictures: dict[str, int] = {}
    papers = [
        {
            "label": paper.label,
            "is_spare": paper.is_spare,
            "questions": [
                asdict(one) | {"picture": pictures.setdefault(one.picture, len(pictures))}
                for one in paper.questions
            ],
        }
        for paper in exam.papers
    ]
    data = {"code": exam.code, "lessons": exam.lessons, "papers": papers, "pictures": list(pictures)}
    stored.save(exam.folder / EXAM_FILE, data, FORMAT)


def key_csv(papers: Sequence[Paper]) -> bytes:
    rows = [
        (paper.label, str(number), letter)
        for paper in papers
        for number, letter in enumerate(paper.key, start=1)
    ]
    return as_csv([("student", "question", "answer"), *rows], for_excel=True)
