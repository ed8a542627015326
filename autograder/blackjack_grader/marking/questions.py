"""The questions of a lesson that a person marks, and whose answers count."""

from collections import defaultdict
from dataclasses import dataclass

from markupsafe import Markup
from nbgrader import utils

from blackjack_course.errors import InputError
from blackjack_grader.grading.status import statuses
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.pictures import from_bundle
from blackjack_grader.model.rubric import Items, Rubric, scaled
from blackjack_grader.model.safe_html import safe_html
from blackjack_grader.model.student import Student
from blackjack_grader.publish.solutions import model_answer
from blackjack_grader.reports.sections import question_html
from blackjack_grader.roster.roster import Roster


@dataclass(frozen=True)
class Question:
    """`name` is the cell's grade id. `model` is the model answer in Markdown; a task has none."""

    name: str
    points: float
    rubric: Rubric
    asked: Markup
    model: str
    pictures: dict[str, str]

    @property
    def scaled_items(self) -> Items:
        return scaled(self.rubric.items, self.points) if self.points else ()

    @property
    def model_html(self) -> Markup:
        return safe_html(f"{self.model}\n\n{self.rubric.notes}", self.pictures)


@dataclass(frozen=True)
class Authors:
    """`members` has those whose work is marked, each with everybody it counts for. `ungraded` must wait."""

    members: dict[Student, list[Student]]
    ungraded: list[Student]

    def caution(self, lesson: Lesson) -> str:
        count = len(self.ungraded)
        return (
            f"Left out, since their latest work has not been graded: {count} student{'s' * (count != 1)}. "
            f"See blackjack-teach grade {lesson.name}."
            if count
            else ""
        )


def questions_of(lesson: Lesson) -> list[Question]:
    if lesson.rubric_fault:
        raise InputError(f"In {lesson.path}, {lesson.rubric_fault}")
    found = []
    for slot, cell in zip(lesson.slots, lesson.source.cells, strict=True):
        if slot.role == "manual":
            model = "" if utils.is_task(cell) else model_answer(cell)
            if model and slot.is_code:
                model = f"```\n{model}\n```"
            pictures = {name: from_bundle(bundle) for name, bundle in cell.get("attachments", {}).items()}
            asked = question_html(lesson, slot.name) or Markup()
            found.append(Question(slot.name, slot.points, lesson.rubrics[slot.name], asked, model, pictures))
    if not found:
        raise InputError(f"{lesson.name} has no written answer, so there is nothing to mark.")
    return found


def authors_of(roster: Roster, lesson: Lesson) -> Authors:
    """A group's work is marked once. Work that counts for nobody, as an excused student's, is not marked."""
    members, ungraded = defaultdict(list), []
    for one in statuses(roster, lesson):
        if one.marks:
            members[one.author].append(one.student)
        elif one.status in ("ungraded", "unsettled", "unreadable", "error"):
            ungraded.append(one.student)
    if not members:
        raise InputError(
            f"{lesson.name} has no graded work to mark. First run: blackjack-teach grade {lesson.name}"
        )
    return Authors(dict(members), ungraded)
