"""A lesson as the grader sees it: its source, its template and its tests."""

import ast
import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import utils
from traitlets.config import Config

from blackjack_course.checks.notebook.saved_notebook import TEST_SUFFIX
from blackjack_course.editions.record import Edition
from blackjack_course.editions.term import TERM_LINE
from blackjack_course.errors import InputError
from blackjack_course.files.text import read_text
from blackjack_grader.model.execution import ExecutionSettings
from blackjack_grader.model.lesson_files import files_of, hidden_files
from blackjack_grader.model.preparing import added_steps
from blackjack_grader.model.release_steps import (
    TO_MASTER,
    TO_RELEASE,
    TO_SOURCE,
    WARM_UP_PREFIX,
    Role,
    role_of,
    rubric_of,
)
from blackjack_grader.model.rubric import Rubric
from blackjack_grader.model.variants import TERM, Variants, by_code_cell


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
        self.config = config or Config({"CourseDirectory": {"root": str(path.parent.parent.parent)}})

    @cached_property
    def saved(self) -> NotebookNode:
        """As the file has it."""
        try:
            return nbformat.reads(read_text(self.path), as_version=4)
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise InputError(f"{self.path} is not a readable notebook: {str(error)[:200]}") from error

    @cached_property
    def source(self) -> NotebookNode:
        """With the course's header and footer, and with tests in the place of AUTOTEST lines."""
        return self._processed(self.saved, (*TO_SOURCE, *added_steps(self.config).first))

    @cached_property
    def master(self) -> NotebookNode:
        """Without solutions, but with hidden tests."""
        return self._processed(self.source, (*TO_MASTER, *added_steps(self.config).middle))

    @cached_property
    def release(self) -> NotebookNode:
        return self._processed(
            self.master, (*TO_RELEASE[:2], *added_steps(self.config).last, *TO_RELEASE[2:])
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
            slots.append(Slot(role_of(cell), name, released.source, cell, checksum))
        return tuple(slots)

    @cached_property
    def edition(self) -> Edition:
        return Edition.of(self.release)

    @cached_property
    def execution(self) -> ExecutionSettings:
        return ExecutionSettings.of(self.master, self.config)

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
        return {slot.name: rubric_of(cell) for slot, cell in cells if slot.role == "manual"}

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
                notebook, resources = step(config=self.config)(notebook, resources)
        except (RuntimeError, nbformat.ValidationError) as error:
            cause = str(error.__context__ or error).partition("\n")[0]
            raise InputError(f"{self.path} cannot be released: {cause}") from error
        return notebook


def as_bytes(notebook: NotebookNode) -> bytes:
    return (str(nbformat.writes(notebook)) + "\n").encode()
