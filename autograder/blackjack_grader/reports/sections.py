"""An autograded notebook, cut into one section for each thing that carries points."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from blackjack_course.checks.notebook.saved_notebook import TEST_SUFFIX
from blackjack_grader.gradebook.marks import Mark, Marks
from blackjack_grader.grading import autograded
from blackjack_grader.grading.autograded import KEY
from blackjack_grader.model.lesson import WARM_UP_PREFIX, Lesson
from blackjack_grader.model.pictures import from_bundle
from blackjack_grader.model.results import ExerciseResult
from blackjack_grader.model.safe_html import safe_html
from blackjack_grader.model.work import SavedOutput

MOST_CELLS_SHOWN = 20


@dataclass(frozen=True)
class OwnCell:
    """A cell that the student wrote. `printed` is what it printed, and any error, when the grader ran it.

    `drawn` has the charts that it drew then.
    """

    is_code: bool
    text: str
    attachments: Mapping[str, str]
    printed: str
    drawn: tuple[str, ...]
    saved: SavedOutput
    added: bool

    @property
    def html(self) -> Markup:
        return safe_html(self.text, self.attachments)


@dataclass
class Section:
    """The student's cells since the last section, and what they earned. A written answer has no `result`.

    `figures` is the saved output of the given cells that lead up to a written answer, which it may quote.
    """

    name: str = ""
    mark: Mark | None = None
    result: ExerciseResult | None = None
    question: Markup | None = None
    cells: list[OwnCell] = field(default_factory=list)
    drawn: tuple[str, ...] = ()
    figures: list[SavedOutput] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def sections_of(lesson: Lesson, notebook: Mapping[str, Any], marks: Marks) -> list[Section]:
    """Cells below the last answer make a section without a name."""
    sections, figures = [Section()], list[SavedOutput]()
    for cell in notebook["cells"]:
        section, ours = sections[-1], cell["metadata"].get(KEY, {})
        name = cell["metadata"].get("nbgrader", {}).get("grade_id", "")
        if name.startswith(WARM_UP_PREFIX) and name not in marks.comments and name not in marks.cells:
            continue
        if not ours.get("own"):
            figures += filter(None, [autograded.shown(cell, "saved")])
        elif name or len(section.cells) < MOST_CELLS_SHOWN:
            section.cells.append(own_cell(cell))
        if name in marks.comments:
            section.comments.append(marks.comments[name])
        if name in marks.cells:
            section.name, section.mark = name.removesuffix(TEST_SUFFIX), marks.cells[name]
            if "result" in ours:
                section.result = ExerciseResult.from_dict(ours["result"])
                section.drawn = autograded.shown(cell, "drawn").pictures
            else:
                section.question = question_html(lesson, name)
                section.figures, figures = figures, []
            sections.append(Section())
    return [section for section in sections if section.name or section.cells or section.comments]


def own_cell(cell: Mapping[str, Any]) -> OwnCell:
    ours = cell["metadata"][KEY]
    printed = "".join("".join(output.get("text", "")) for output in cell.get("outputs", []))
    return OwnCell(
        is_code=cell["cell_type"] == "code",
        text=ours.get("text") or "".join(cell["source"]),
        attachments=ours.get("attachments", {}),
        printed=printed.strip("\n"),
        drawn=autograded.shown(cell, "drawn").pictures,
        saved=autograded.shown(cell, "saved"),
        added="nbgrader" not in cell["metadata"],
    )


def question_html(lesson: Lesson, name: str) -> Markup | None:
    """The question of the written answer with this grade id, as students got it."""
    slot = next((slot for slot in lesson.slots if slot.name == name and slot.role == "manual"), None)
    if not (cell := slot and lesson.question(slot)):
        return None
    pictures = {name: from_bundle(bundle) for name, bundle in cell.get("attachments", {}).items()}
    # What stands above the cell's last heading ends the part before.
    start = max((heading.start() for heading in re.finditer(r"^##+ ", cell.source, re.MULTILINE)), default=0)
    return safe_html(cell.source[start:], pictures)
