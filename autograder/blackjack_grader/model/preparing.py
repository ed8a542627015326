"""The steps of nbgrader's that a course sets up: header and footer, AUTOTEST lines, and steps of its own."""

import hashlib
import json
import logging
import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from nbgrader.converters import GenerateAssignment
from traitlets import import_item
from traitlets.config import Config
from traitlets.config.loader import LazyConfigValue

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_course.files.text import read_text

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
# In the course folder, and not beside the lesson, whose files nbgrader hands out.
KEPT_TESTS = ".autotests"
# A failure becomes one line of ours.
_SILENT = logging.Logger(__name__, logging.CRITICAL)


def _course_root(config: Config) -> Path:
    return Path(config.CourseDirectory.get("root", ""))


class AddedSteps(NamedTuple):
    """By where they stand: before solutions are cleared, before hidden tests are, and after both."""

    first: list[type]
    middle: list[type]
    last: list[type]


def added_steps(config: Config) -> AddedSteps:
    """The course's own steps in GenerateAssignment.preprocessors. nbgrader's run whether they are listed or not."""
    added, stage = AddedSteps([], [], []), 0
    listed = config.GenerateAssignment.get("preprocessors", [])
    if isinstance(listed, LazyConfigValue):
        listed = listed.get_value(GenerateAssignment.preprocessors.default())
    for entry in listed:
        try:
            step = import_item(entry) if isinstance(entry, str) else entry
        except ImportError as error:
            raise InputError(f"GenerateAssignment.preprocessors names {entry}: {error}") from error
        if not step.__module__.startswith(("nbgrader.", "blackjack_grader.")):
            added[stage].append(step)
        stage = {"ClearSolutions": 1, "ClearHiddenTests": 2}.get(step.__name__, stage)
    return added


class IncludeHeaderFooter(preprocessors.IncludeHeaderFooter):
    """Finds the two notebooks from any working directory, and gives their cells ids that never change."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.cells = [*self._cells("header", nb), *nb.cells, *self._cells("footer", nb)]
        return nb, resources

    def _cells(self, part: str, lesson: NotebookNode) -> list[NotebookNode]:
        if not (name := getattr(self, part)):
            return []
        try:
            cells = nbformat.reads(read_text(_course_root(self.config) / name), 4).cells
        except (OSError, ValueError, AttributeError, nbformat.ValidationError):
            cells = None
        if cells is None:
            raise RuntimeError(f"IncludeHeaderFooter.{part} is {name}, which is not a readable notebook")
        for number, cell in enumerate(cells):
            cell.pop("id", None)
            if lesson.nbformat_minor >= 5:
                cell.id = f"course-{part}-{number}"
        return list(cells)


class InstantiateTests(preprocessors.InstantiateTests):
    """Runs the model answers in a kernel, and keeps the tests that come of it until the lesson changes.

    So grading uses the values that were released, and starts no kernel.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        directive = re.compile(rf"^\s*#.*{re.escape(self.autotest_delimiter)}", re.MULTILINE)
        cells = [cell for cell in nb.cells if cell.cell_type == "code" and directive.search(cell.source)]
        if not cells:
            return nb, resources
        if self.enforce_metadata and not all(map(utils.is_grade, cells)):
            raise RuntimeError(f"{self.autotest_delimiter} may only stand in a cell of Autograder tests")
        folder, root = Path(resources["metadata"]["path"]), _course_root(self.config)
        templates = [place / self.autotest_filename for place in (folder, root)]
        if not (template := next(filter(Path.is_file, templates), None)):
            raise RuntimeError(
                f"it has {self.autotest_delimiter} lines, and no {self.autotest_filename} "
                "is beside it or in the course folder"
            )
        kept = root / KEPT_TESTS / f"{self._digest(nb, folder, template)}.json"
        try:
            sources = json.loads(kept.read_bytes())
        except (OSError, ValueError):
            sources = None
        if sources is None:
            sources = self._instantiated(nb, folder, template)
            with suppress(OSError):  # an archived course cannot be written to
                save(kept, json.dumps(sources))
        for cell, source in zip(nb.cells, sources, strict=True):
            cell.source = source
        return nb, resources

    def _digest(self, nb: NotebookNode, folder: Path, template: Path) -> str:
        settings = (self.autotest_delimiter, self.hashed_delimiter, self.use_salt)
        total = hashlib.sha256(ascii((settings, [cell.source for cell in nb.cells])).encode())
        for path in (template, *sorted(folder.rglob("[!.]*"))):
            if path.is_file() and path.suffix not in (".ipynb", ".pyc"):
                total.update(path.read_bytes())
        return total.hexdigest()

    def _instantiated(self, nb: NotebookNode, folder: Path, template: Path) -> list[str]:
        """In a copy of the folder, since a file that a model answer writes there would be handed out."""
        self.autotest_filename, self.log = os.path.abspath(template), _SILENT
        notebook = nbformat.from_dict(nb | {"metadata": {"kernelspec": KERNEL}})
        # The worker has this seed, and the order of a set of texts depends on it.
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            utils.setenv(PYTHONHASHSEED="0"),
        ):
            copy = shutil.copytree(folder, os.path.join(scratch, "lesson"))
            try:
                notebook, _ = super().preprocess(notebook, {"metadata": {"path": copy}})
                return [cell.source for cell in notebook.cells]
            except CellExecutionError as error:
                cause = f"a cell stops with {error.ename}: {error.evalue}"
            except Exception as error:
                cause = f"{template.name} cannot be used: {type(error).__name__}: {error}"
            finally:
                if self.kc:
                    self.kc.shutdown()
        raise RuntimeError(
            f"its {self.autotest_delimiter} lines cannot be filled in, as {' '.join(cause.split())}"
        )
