"""A lesson as the grader sees it: its source, its template and its tests."""

import ast
import copy
import math
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from traitlets.config import Config

from blackjack_course.checks.notebook.saved_notebook import TEST_SUFFIX
from blackjack_course.editions import record
from blackjack_course.editions.record import Edition
from blackjack_course.editions.term import TERM_LINE
from blackjack_course.errors import InputError
from blackjack_grader.model import execution
from blackjack_grader.model.execution import Execution
from blackjack_grader.model.lesson_files import files_of, hidden_files
from blackjack_grader.model.preparing import KERNEL, IncludeHeaderFooter, InstantiateTests, added_steps
from blackjack_grader.model.rubric import Rubric, read_rubric, without_rubric
from blackjack_grader.model.stated_points import StatePoints
from blackjack_grader.model.variants import TERM, Variants, by_code_cell

WARM_UP_PREFIX = "warm_up_"
ANSWER_MARK = re.compile(r"# *ANSWER *$", re.MULTILINE)
ANSWER_LINE = re.compile(r"^( *\w+) *=(?!=).*# *ANSWER *$", re.MULTILINE)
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
            cell.source, blanks = ANSWER_LINE.subn(r"\1 = ...", cell.source)
            if ANSWER_MARK.search(cell.source):
                raise RuntimeError(f"in {name}, write each answer on one line, as name = value  # ANSWER")
            if blanks and self.begin_solution_delimeter not in cell.source:
                return cell, resources
        elif cell.cell_type == "code" and ANSWER_LINE.search(cell.source) and not utils.is_solution(cell):
            raise RuntimeError(f"# ANSWER needs a solution cell whose id starts with {WARM_UP_PREFIX}")
        return super().preprocess_cell(cell, resources, index)


class ClearRubrics(preprocessors.NbGraderPreprocessor):
    """Comes first, so that nothing that is graded or released depends on a rubric.

    A task's mark scheme in free text is left to nbgrader, which shows it in Formgrader.
    """

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[NotebookNode, Any]:
        if _role(cell) == "manual" and (utils.is_solution(cell) or _rubric(cell).items):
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


@dataclass(frozen=True)
class Slot:
    """A cell of the template. `released` is its text as students get it; `cell` still has any hidden test.

    `checksum` is nbgrader's, of the released cell. A cell without a grade id has none.
    """

    role: Role
    name: str
    released: str
    cell: NotebookNode
    checksum: str = ""

    @property
    def points(self) -> float:
        return float(self.cell.metadata.nbgrader.get("points", 0)) if self.role in ("test", "manual") else 0.0

    @property
    def exercise(self) -> str:
        return self.name.removesuffix(TEST_SUFFIX) if self.role == "test" else self.name

    @property
    def is_warm_up(self) -> bool:
        """An answer for practice: it has a visible check, but no test and no points."""
        return self.role == "answer" and self.name.startswith(WARM_UP_PREFIX)

    @property
    def defines(self) -> str:
        """The name that an answer's code defines, and that its check looks for."""
        return self.name.removeprefix(WARM_UP_PREFIX) if self.is_warm_up else self.name

    @cached_property
    def is_code(self) -> bool:
        return bool(self.cell.cell_type == "code")


class Lesson:
    def __init__(self, path: Path, config: Config | None = None) -> None:
        self.path, self.name, self.notebook = path, path.parent.name, path.stem
        # What the lesson's modules of checks, hidden cases and samples are called.
        self.module = path.stem.replace("-", "_")
        self._config = config or Config({"CourseDirectory": {"root": str(path.parent.parent.parent)}})

    @cached_property
    def saved(self) -> NotebookNode:
        """As the file has it."""
        try:
            return nbformat.reads(self.path.read_text("utf-8-sig"), as_version=4)
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise InputError(f"{self.path} is not a readable notebook: {str(error)[:200]}") from error

    @cached_property
    def source(self) -> NotebookNode:
        """With the course's header and footer, and with tests in the place of AUTOTEST lines."""
        return self._processed(self.saved, (*TO_SOURCE, *added_steps(self._config).first))

    @cached_property
    def master(self) -> NotebookNode:
        """Without solutions, but with hidden tests."""
        return self._processed(self.source, (*TO_MASTER, *added_steps(self._config).middle))

    @cached_property
    def release(self) -> NotebookNode:
        return self._processed(
            self.master, (*TO_RELEASE[:2], *added_steps(self._config).last, *TO_RELEASE[2:])
        )

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        if not len(self.source.cells) == len(self.master.cells) == len(self.release.cells):
            raise InputError(
                f"{self.path} cannot be released: a step of yours adds or removes cells. "
                "In GenerateAssignment.preprocessors, put it before ClearSolutions."
            )
        slots = []
        for cell, released in zip(self.master.cells, self.release.cells, strict=True):
            label = released.metadata.get("nbgrader", {})
            name, checksum = label.get("grade_id", ""), label.get("checksum", "")
            slots.append(Slot(_role(cell), name, released.source, cell, checksum))
        return tuple(slots)

    @cached_property
    def edition(self) -> Edition:
        return Edition.of(self.release)

    @cached_property
    def execution(self) -> Execution:
        return Execution.of(self.master, self._config)

    @property
    def portable_config(self) -> dict[str, Any]:
        """The settings that it takes to grade `source` on another machine, as plain data."""
        names = (*(step.__name__ for step in (*TO_MASTER, *TO_RELEASE)), *execution.SECTIONS)
        settings = {name: dict(self._config[name]) for name in names if self._config.get(name)}
        # A function cannot travel, so every cell gets the longest time that it gives.
        if sum(bool(section.pop("timeout_func", None)) for section in settings.values()):
            settings.setdefault("Execute", {})["timeout"] = math.ceil(max(self.execution.seconds))
        return settings

    @property
    def tests(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.role == "test"]

    @property
    def max_score(self) -> float:
        """Autograded points only."""
        return sum(slot.points for slot in self.tests)

    @cached_property
    def variants(self) -> Variants | None:
        """None if every student has the same lesson."""
        declared = by_code_cell()
        return next((declared[slot.name] for slot in self.slots if slot.name in declared), None)

    @cached_property
    def term(self) -> str:
        """The term's word, in a lesson that has variants."""
        for slot in self.slots:
            if slot.role == "given" and slot.is_code and (found := TERM_LINE.search(slot.released)):
                return found[2]
        raise InputError(
            f'{self.path} has lost its line {TERM} = "...". Put it back, in the first code cell.'
        )

    def question(self, slot: Slot) -> NotebookNode | None:
        """The released cell that asks for a written answer: the text above it, or a task's own."""
        index = [each.name for each in self.slots].index(slot.name)
        if utils.is_task(slot.cell):
            return self.release.cells[index]
        above = self.slots[index - 1]
        return (
            self.release.cells[index - 1] if index and above.role == "given" and not above.is_code else None
        )

    @cached_property
    def rubrics(self) -> dict[str, Rubric]:
        """By grade id, for each answer that a person marks. One without items is marked with a number."""
        cells = zip(self.slots, self.source.cells, strict=True)
        return {slot.name: _rubric(cell) for slot, cell in cells if slot.role == "manual"}

    @property
    def rubric_fault(self) -> str:
        """Why a rubric cannot be used, or ""."""
        faults = (f"the rubric of {name} {one.fault}." for name, one in self.rubrics.items() if one.fault)
        return next(faults, "")

    @property
    def title(self) -> str:
        first = self.saved.cells[0].source.partition("\n")[0] if self.saved.cells else ""
        return first.lstrip("# ") if first.startswith("# ") else self.name

    @cached_property
    def files(self) -> list[Path]:
        """Whatever goes out with the notebook."""
        return files_of(self.path)

    @cached_property
    def hidden_files(self) -> list[str]:
        """Those of them that only hidden tests use."""
        cells = zip(self.slots, self.source.cells, self.release.cells, strict=True)
        seen = [released if slot.role == "test" else cell for slot, cell, released in cells]
        return hidden_files(self.path, self.source.cells, seen)

    @property
    def other_notebooks(self) -> list[Path]:
        """Notebooks in the lesson's folder that are neither released nor graded."""
        return [path for path in sorted(self.path.parent.glob("[!.]*.ipynb")) if path != self.path]

    @cached_property
    def imports(self) -> list[str]:
        """The modules that the released cells import at their top level."""
        modules = []
        for slot in self.slots:
            try:
                body = ast.parse(slot.released).body if slot.is_code else []
            except SyntaxError:
                continue
            for node in body:
                if isinstance(node, ast.Import):
                    modules += [alias.name for alias in node.names]
                elif isinstance(node, ast.ImportFrom) and node.module:
                    modules.append(node.module)
        return list(dict.fromkeys(modules))

    def _processed(self, notebook: NotebookNode, steps: tuple[type, ...]) -> NotebookNode:
        notebook, resources = copy.deepcopy(notebook), {"metadata": {"path": str(self.path.parent)}}
        try:
            for step in steps:
                notebook, resources = step(config=self._config)(notebook, resources)
        except (RuntimeError, nbformat.ValidationError) as error:
            cause = str(error.__context__ or error).partition("\n")[0]
            raise InputError(f"{self.path} cannot be released: {cause}") from error
        return notebook


def as_bytes(notebook: NotebookNode) -> bytes:
    return (str(nbformat.writes(notebook)) + "\n").encode()


def _role(cell: NotebookNode) -> Role:
    if utils.is_task(cell) or (utils.is_grade(cell) and utils.is_solution(cell)):
        return "manual"
    return "test" if utils.is_grade(cell) else "answer" if utils.is_solution(cell) else "given"


def _rubric(cell: NotebookNode) -> Rubric:
    points = float(cell.metadata.nbgrader.get("points", 0))
    return read_rubric(cell.source, points, is_code=cell.cell_type == "code")
