"""nbgrader's settings for running a notebook, as the course's nbgrader_config.py has them."""

from dataclasses import dataclass

from nbformat import NotebookNode
from nbgrader import preprocessors
from traitlets import TraitError
from traitlets.config import Config

from blackjack_course.errors import InputError

# Stands for "no limit", so that an endless loop cannot hold a class up for ever.
LONGEST_CELL = 3600.0
SECTIONS = ("Execute", "ExecutePreprocessor", "NotebookClient", "IgnorePattern")


@dataclass(frozen=True)
class ExecutionSettings:
    """`seconds` is the limit of each of the lesson's cells, and `added_seconds` that of a cell that a student adds.

    The cells in `skipped` are tagged not to run. What matches `ignored_stderr` fails no test.
    """

    seconds: tuple[float, ...]
    added_seconds: float
    skipped: tuple[int, ...]
    ignored_stderr: str

    @classmethod
    def of(cls, notebook: NotebookNode, config: Config) -> "ExecutionSettings":
        try:
            execute, ignore = preprocessors.Execute(config=config), preprocessors.IgnorePattern(config=config)
        except TraitError as error:
            raise InputError(f"A setting in nbgrader_config.py cannot be used: {error}") from error
        limit = execute.timeout_func or (lambda cell: execute.timeout)
        tags = [cell.metadata.get("tags", ()) for cell in notebook.cells]
        return cls(
            tuple(_seconds(limit(cell)) for cell in notebook.cells),
            _seconds(execute.timeout),
            tuple(index for index, each in enumerate(tags) if execute.skip_cells_with_tag in each),
            ignore.pattern if ignore.enabled else "",
        )


def _seconds(timeout: float | None) -> float:
    return float(timeout) if timeout and timeout > 0 else LONGEST_CELL
