"""What a marker sees of a student's notebook: one answer, with the figures and charts that it may quote."""

import hashlib
from dataclasses import dataclass

from blackjack_course.errors import InputError
from blackjack_grader.grading import autograded
from blackjack_grader.grading.autograded import KEY
from blackjack_grader.intake.nearby import places_near
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.work import SavedOutput
from blackjack_grader.reports.sections import OwnCell, own_cell

ADDED_CODE = "[Code in an added cell:]"


@dataclass(frozen=True)
class WrittenAnswer:
    """`cells` are the answer's own, and then those added around it, up to the graded cells on either side.

    `figures` is the output saved in the other cells above, and `drawn` what the student's code drew for the grader.
    In both, the nearest comes first.
    """

    cells: tuple[OwnCell, ...] = ()
    figures: tuple[SavedOutput, ...] = ()
    drawn: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        """Changes if the student's words or own charts do."""
        shown = [(cell.text, sorted(cell.attachments.values()), cell.saved.pictures) for cell in self.cells]
        return hashlib.sha256(ascii(shown).encode()).hexdigest()

    @property
    def text(self) -> str:
        """Added code comes last. It may hold the answer, in a comment or a string."""
        cells = sorted(self.cells, key=lambda cell: cell.added and cell.is_code)
        return "\n\n".join(
            f"{ADDED_CODE}\n{cell.text.strip()}" if cell.added and cell.is_code else cell.text.strip()
            for cell in cells
        )


def read_written_answer(course: Course, lesson: Lesson, student: str, question: str) -> WrittenAnswer:
    notebook = autograded.read(course.autograded(lesson, student))
    cells = notebook["cells"] if notebook and KEY in notebook["metadata"] else []
    labels = [cell["metadata"].get("nbgrader", {}) for cell in cells]
    names = [label.get("grade_id") for label in labels]
    if question not in names:
        raise InputError(
            f"The graded copy of an answer is missing or damaged. Run: blackjack-teach grade {lesson.name}"
        )
    place = names.index(question)
    graded = [bool(label.get("grade") or label.get("task")) for label in labels]
    is_own = [cell["metadata"].get(KEY, {}).get("own") for cell in cells]
    near = [at for at in places_near(place, graded) if is_own[at] and (at == place or not labels[at])]
    near.sort(key=lambda at: at != place)
    above = [cells[at] for at in reversed(range(place)) if at not in near]
    return WrittenAnswer(
        tuple(own_cell(cells[at]) for at in near),
        tuple(filter(None, (autograded.shown(cell, "saved") for cell in above))),
        tuple(picture for cell in above for picture in autograded.shown(cell, "drawn").pictures),
    )
