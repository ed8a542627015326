"""The steps that turn a lesson's source into the notebook that students get."""

import re
from typing import Any, Literal
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors, utils

from blackjack_course.editions import record
from blackjack_course.editions.record import Edition
from blackjack_grader.model.preparing import KERNEL, IncludeHeaderFooter, InstantiateTests
from blackjack_grader.model.rubric import Rubric, read_rubric, without_rubric
from blackjack_grader.model.stated_points import StatePoints
from blackjack_grader.model.variants import by_code_cell

WARM_UP_PREFIX = "warm_up_"
ANSWER_MARK = re.compile(r"# *ANSWER *$", re.MULTILINE)
_ANSWER_LINE = re.compile(r"^( *\w+) *=(?!=).*# *ANSWER *$", re.MULTILINE)
SOLUTION_MARK = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
Role = Literal["given", "answer", "test", "manual"]


class Normalise(preprocessors.NbGraderPreprocessor):
    """Drops what an editor leaves in a notebook, so that a release depends on the lesson's content alone."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.metadata = nbformat.from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}})
        for cell in nb.cells:
            kept = {key: cell.metadata[key] for key in ("nbgrader", "tags") if cell.metadata.get(key)}
            cell.metadata = nbformat.from_dict(kept)
        return nb, resources


class ClearSolutions(preprocessors.ClearSolutions):
    """In a warm-up, `name = value  # ANSWER` becomes `name = ...`, and the rest of the cell stays."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[NotebookNode, Any]:
        name = cell.metadata.get("nbgrader", {}).get("grade_id", "")
        if name in by_code_cell():
            cell.source = f'{name} = ""  # Type your student id between the quotes.'
            return cell, resources
        if name.startswith(WARM_UP_PREFIX) and utils.is_solution(cell):
            cell.source, blanks = _ANSWER_LINE.subn(r"\1 = ...", cell.source)
            if ANSWER_MARK.search(cell.source):
                raise RuntimeError(f"in {name}, write each answer on one line, as name = value  # ANSWER")
            if blanks and self.begin_solution_delimeter not in cell.source:
                return cell, resources
        elif cell.cell_type == "code" and _ANSWER_LINE.search(cell.source) and not utils.is_solution(cell):
            raise RuntimeError(f"# ANSWER needs a solution cell whose id starts with {WARM_UP_PREFIX}")
        return super().preprocess_cell(cell, resources, index)


class ClearRubrics(preprocessors.NbGraderPreprocessor):
    """Comes first, so that nothing that is graded or released depends on a rubric.

    A task's mark scheme in free text is left to nbgrader, which shows it in Formgrader.
    """

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[NotebookNode, Any]:
        if role_of(cell) == "manual" and (utils.is_solution(cell) or rubric_of(cell).items):
            cell.source = without_rubric(cell.source)
        return cell, resources


class DropUnusedAttachments(preprocessors.NbGraderPreprocessor):
    """nbgrader clears a model answer's text, but leaves the pictures that were pasted into it."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[NotebookNode, Any]:
        text = f"{cell.source} {unquote(cell.source)} "
        pictures = cell.pop("attachments", {})
        used = [name for name in pictures if re.search(rf"""attachment:{re.escape(name)}[\s)>"']""", text)]
        if used:
            cell.attachments = {name: pictures[name] for name in used}
        return cell, resources


class RecordEdition(preprocessors.NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.metadata[record.KEY] = Edition.of(nb).stored()
        return nb, resources


# nbgrader's own steps, in its own order.
TO_SOURCE = (IncludeHeaderFooter, InstantiateTests)
TO_MASTER = (
    Normalise,
    ClearRubrics,
    StatePoints,
    preprocessors.LockCells,
    ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.CheckCellMetadata,
    preprocessors.ComputeChecksums,
)
TO_RELEASE = (
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    DropUnusedAttachments,
    preprocessors.ComputeChecksums,
    RecordEdition,
)


def role_of(cell: NotebookNode) -> Role:
    if utils.is_task(cell) or (utils.is_grade(cell) and utils.is_solution(cell)):
        return "manual"
    return "test" if utils.is_grade(cell) else "answer" if utils.is_solution(cell) else "given"


def rubric_of(cell: NotebookNode) -> Rubric:
    points = float(cell.metadata.nbgrader.get("points", 0))
    return read_rubric(cell.source, points, is_code=cell.cell_type == "code")
