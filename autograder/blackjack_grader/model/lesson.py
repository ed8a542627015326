"""A lesson as the grader sees it: its source, its template and its tests."""

import ast
import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from traitlets.config import Config

from blackjack_course.errors import InputError

TEST_SUFFIX = "_test"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
Role = Literal["given", "answer", "test", "manual"]


class Normalise(preprocessors.NbGraderPreprocessor):
    """Drops what an editor leaves in a notebook, so that a release depends on the lesson's content alone."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.metadata = nbformat.from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}})
        for cell in nb.cells:
            kept = {key: cell.metadata[key] for key in ("nbgrader", "tags") if cell.metadata.get(key)}
            cell.metadata = nbformat.from_dict(kept)
        return nb, resources


# nbgrader's own steps, in its own order. The gradebook is told about the cells between the two halves.
TO_MASTER = (
    Normalise,
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.CheckCellMetadata,
    preprocessors.ComputeChecksums,
)
TO_RELEASE = (preprocessors.ClearHiddenTests, preprocessors.ClearMarkScheme, preprocessors.ComputeChecksums)


@dataclass(frozen=True)
class Slot:
    """A cell of the template. `released` is its text as students get it; `cell` still has any hidden test."""

    role: Role
    name: str
    released: str
    cell: NotebookNode

    @property
    def points(self) -> float:
        return float(self.cell.metadata.nbgrader.get("points", 0)) if self.role in ("test", "manual") else 0.0

    @property
    def exercise(self) -> str:
        return self.name.removesuffix(TEST_SUFFIX) if self.role == "test" else self.name

    @cached_property
    def is_code(self) -> bool:
        return bool(self.cell.cell_type == "code")


class Lesson:
    def __init__(self, path: Path, config: Config | None = None) -> None:
        self.path, self.name, self.notebook = path, path.parent.name, path.stem
        # What the lesson's modules of checks, hidden cases and samples are called.
        self.module = path.stem.replace("-", "_")
        self._config = config or Config()

    @cached_property
    def source(self) -> NotebookNode:
        try:
            return nbformat.reads(self.path.read_text("utf-8-sig"), as_version=4)
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise InputError(f"{self.path} is not a readable notebook: {str(error)[:200]}") from error

    @cached_property
    def master(self) -> NotebookNode:
        """Without solutions, but with hidden tests."""
        return self._processed(self.source, TO_MASTER)

    @cached_property
    def release(self) -> NotebookNode:
        return self._processed(self.master, TO_RELEASE)

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(
            Slot(_role(cell), cell.metadata.get("nbgrader", {}).get("grade_id", ""), released.source, cell)
            for cell, released in zip(self.master.cells, self.release.cells, strict=True)
        )

    @property
    def tests(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.role == "test"]

    @property
    def max_score(self) -> float:
        """Autograded points only."""
        return sum(slot.points for slot in self.tests)

    @property
    def title(self) -> str:
        first = self.source.cells[0].source.partition("\n")[0] if self.source.cells else ""
        return first.lstrip("# ") if first.startswith("# ") else self.name

    @cached_property
    def files(self) -> list[Path]:
        """Whatever goes out with the notebook."""
        beside = sorted(self.path.parent.iterdir())
        return [path for path in beside if path.suffix != ".ipynb" and not path.name.startswith((".", "__"))]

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
        notebook, resources = copy.deepcopy(notebook), dict[str, Any]()
        try:
            for step in steps:
                notebook, resources = step(config=self._config).preprocess(notebook, resources)
        except (RuntimeError, nbformat.ValidationError) as error:
            cause = str(error.__context__ or error).partition("\n")[0]
            raise InputError(f"{self.path} cannot be released: {cause}") from error
        return notebook


def _role(cell: NotebookNode) -> Role:
    if utils.is_task(cell) or (utils.is_grade(cell) and utils.is_solution(cell)):
        return "manual"
    return "test" if utils.is_grade(cell) else "answer" if utils.is_solution(cell) else "given"
