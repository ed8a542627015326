"""The grader's side of a worker that runs a whole notebook in IPython's shell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from blackjack_course.checks.running.calls import ENDED
from blackjack_grader.sandbox import wire
from blackjack_grader.sandbox.cells import Code
from blackjack_grader.sandbox.fork_server import ForkServer
from blackjack_grader.sandbox.session import ALL_CELLS_FACTOR, ESSENTIALS_AFTER, Session
from blackjack_grader.sandbox.timeouts import describe_stop

# What the warm parent imports. A library such as pandas may draw without the lesson naming Matplotlib.
MODULES = ("matplotlib.pyplot", "matplotlib_inline.backend_inline", "blackjack_grader.sandbox.shell")


@dataclass(frozen=True)
class Shown:
    """A cell's `Output`, as the grader may trust it."""

    printed: str = ""
    error: str = ""
    stderr: str = ""
    forbidden: str = ""
    value: float | bool | None = None
    pictures: Sequence[bytes] = ()


class ShellSession(Session):
    """`mode` is who runs the notebook, in nbgrader's words: "autograde", or "validate" to have checks run."""

    def __init__(
        self,
        fork_server: ForkServer,
        cells: Sequence[Code],
        files: Sequence[Path],
        ignored_stderr: str = "",
        mode: str = "autograde",
    ) -> None:
        super().__init__(fork_server, cells, files, seconds=max(cell.seconds for cell in cells))
        self._settings = {"ignored_stderr": ignored_stderr, "mode": mode}
        # Cells that a student adds do not add to the time.
        lessons_cells = [cell for cell in cells if cell.source and (cell.answers or not cell.own)]
        self._all_seconds = sum(cell.seconds for cell in lessons_cells) + ALL_CELLS_FACTOR * self._seconds
        self.shown = [Shown(error=f"The notebook {ENDED}, or ran out of time, again and again.")] * len(cells)

    def _run_cells(self) -> None:
        request = {
            "do": "run_notebook",
            "cells": [vars(cell) for cell in self._cells],
            "skip": list(self._skipped),
            "essentials_only": self._stops >= ESSENTIALS_AFTER,
        }
        reply = self._ask(request | self._settings, self._seconds)
        outputs = reply.get("outputs")
        if not isinstance(outputs, list) or len(outputs) != len(self._cells):
            raise wire.Garbled("the wrong number of cells")
        shown = [_read_output(wire.mapping(output)) for output in outputs]
        for place, why in self._skipped.items():
            index = int(place.partition(".")[0]) if place.partition(".")[0].isdecimal() else len(shown)
            if index < len(shown):
                shown[index] = replace(shown[index], error=describe_stop(why, self._cells[index].own))
        self.shown, self.helpers = shown, wire.lists(reply.get("helpers"))
        self.printed, self.errors = [each.printed for each in shown], [each.error for each in shown]


def _read_output(output: dict[str, Any]) -> Shown:
    if not isinstance(value := output.get("value"), float | bool | None):
        raise wire.Garbled("not a number")
    printed, error, stderr, forbidden = (
        wire.text(output.get(key)) for key in ("printed", "error", "stderr", "forbidden")
    )
    return Shown(printed, error, stderr, forbidden, value, wire.read_pictures(output, wire.ALL_PICTURES))
