"""The grader's side of a worker that runs a whole notebook in IPython's shell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from blackjack_course.checks.diagnosis.answers import BACKSTOP_SECONDS
from blackjack_course.checks.diagnosis.inspection import Inspection
from blackjack_course.checks.diagnosis.search import ProgramResult, SearchStopped
from blackjack_course.checks.running.calls import ENDED
from blackjack_grader.sandbox import diagnoses, wire
from blackjack_grader.sandbox.cells import Code
from blackjack_grader.sandbox.fork_server import ForkServer
from blackjack_grader.sandbox.session import ALL_CELLS_FACTOR, ESSENTIALS_AFTER, Session
from blackjack_grader.sandbox.symptoms import Symptom
from blackjack_grader.sandbox.timeouts import STOPPED, describe_stop

# What the warm parent imports. A library such as pandas may draw without the lesson naming Matplotlib.
MODULES = ("matplotlib.pyplot", "matplotlib_inline.backend_inline", "blackjack_grader.sandbox.replay")


@dataclass(frozen=True)
class CellOutput:
    """A cell's `Output`, as the grader may trust it."""

    printed: str = ""
    error: str = ""
    stderr: str = ""
    forbidden: str = ""
    value: float | bool | None = None
    pictures: Sequence[bytes] = ()


@dataclass(frozen=True)
class FailureFindings:
    """What a failing test shows of the cell at `answer`, unless it `waits_for` an earlier answer that fails.

    Its checks are `failing` or `passing`, and the first that fails stands in these `lines` of the test.
    """

    waits_for: str = ""
    answer: int = 0
    inspection: Inspection = Inspection()
    symptom: Symptom = Symptom()
    lines: Sequence[int] = ()
    failing: Sequence[int] = ()
    passing: Sequence[int] = ()
    strength: int = 0


class ShellSession(Session):
    """`mode` is who runs the notebook, in nbgrader's words: "autograde", or "validate" to have checks run."""

    def __init__(
        self,
        fork_server: ForkServer,
        cells: Sequence[Code],
        files: Sequence[Path],
        ignored_stderr: str = "",
        mode: str = "autograde",
        replays: bool = False,
        hidden: Sequence[str] = (),
    ) -> None:
        super().__init__(
            fork_server, cells, files, seconds=max(cell.seconds for cell in cells), hidden=hidden
        )
        self._settings: dict[str, Any] = {"ignored_stderr": ignored_stderr, "mode": mode, "replays": replays}
        # Cells that a student adds do not add to the time.
        lessons_cells = [cell for cell in cells if cell.source and (cell.answers or not cell.own)]
        self._all_seconds = sum(cell.seconds for cell in lessons_cells) + ALL_CELLS_FACTOR * self._seconds
        self.shown = [CellOutput(error=f"The notebook {ENDED}, or ran out of time, again and again.")] * len(
            cells
        )

    def for_replays(self) -> "ShellSession":
        """A second worker, in which tests can be run again. It does not wait twice for what had to be stopped."""
        cells = [
            replace(cell, seconds=min(cell.seconds, 1)) if shown.error.startswith(STOPPED) else cell
            for cell, shown in zip(self._cells, self.shown, strict=True)
        ]
        session = ShellSession(
            self.fork_server,
            cells,
            self._files,
            self._settings["ignored_stderr"],
            replays=True,
            hidden=self._hidden,
        )
        session._skipped, session._stops = dict(self._skipped), self._stops
        session.start()
        return session

    def examine(self, test: int, points: dict[int, float], failed: Sequence[int]) -> FailureFindings | None:
        """`points` has those of every test, by its place among the cells, and `failed` the places of some."""
        request = {"do": "examine_test", "test": test, "points": list(points.items()), "failed": failed}
        return self._try(request, BACKSTOP_SECONDS, self._read_examined) if self._process else None

    def try_again(
        self, test: int, texts: Sequence[str], checks: Sequence[int], limit: int
    ) -> list[ProgramResult]:
        """Runs the checks of a test that has been examined, with each of these texts in its answer's place."""
        request = {"do": "try_test_again", "test": test, "texts": texts, "checks": checks, "limit": limit}
        tried = self._process and self._try(
            request, BACKSTOP_SECONDS, lambda reply: _read_tried(reply, len(texts))
        )
        if not tried:
            raise SearchStopped
        return tried

    def _read_examined(self, reply: dict[str, Any]) -> FailureFindings | None:
        if not reply:
            return None
        if "waits_for" in reply:
            return FailureFindings(wire.text(reply["waits_for"], 60))
        answer, strength = _counts([reply.get("answer"), reply.get("strength")])
        lines, failing, passing = (_counts(reply.get(key)) for key in ("lines", "failing", "passing"))
        if answer >= len(self._cells) or not (lines and failing):
            raise wire.MalformedMessage("not a failing answer")
        inspection = diagnoses.read_inspection(wire.mapping(reply.get("inspection")))
        seen = wire.mapping(reply.get("symptom"))
        hint, mistake = wire.text(seen.get("hint")), wire.text(seen.get("mistake"))
        symptom = Symptom(hint, bool(seen.get("general")), diagnoses.count(seen.get("line")), mistake)
        return FailureFindings("", answer, inspection, symptom, lines, failing, passing, strength)

    def _run_cells(self) -> None:
        request = {
            "do": "run_notebook",
            "hidden": self._hidden,
            "cells": [vars(cell) for cell in self._cells],
            "skip": list(self._skipped),
            "essentials_only": self._stops >= ESSENTIALS_AFTER,
        }
        reply = self._ask(request | self._settings, self._seconds)
        outputs = reply.get("outputs")
        if not isinstance(outputs, list) or len(outputs) != len(self._cells):
            raise wire.MalformedMessage("the wrong number of cells")
        shown = [_read_output(wire.mapping(output)) for output in outputs]
        for place, why in self._skipped.items():
            index = int(place.partition(".")[0]) if place.partition(".")[0].isdecimal() else len(shown)
            if index < len(shown):
                shown[index] = replace(shown[index], error=describe_stop(why, self._cells[index].own))
        self.shown, self.helpers = shown, wire.lists(reply.get("helpers"))
        self.printed, self.errors = [each.printed for each in shown], [each.error for each in shown]


def _counts(value: Any) -> list[int]:
    return list(map(diagnoses.count, diagnoses.items(value)))


def _read_tried(reply: dict[str, Any], texts: int) -> list[ProgramResult]:
    each = (
        diagnoses.items(tried, len(ProgramResult._fields))
        for tried in diagnoses.items(reply.get("tried"), texts)
    )
    return [
        ProgramResult(
            _counts(passed), _counts(failed), diagnoses.count(steps), wire.text(error), _counts(lines)
        )
        for passed, failed, steps, error, lines in each
    ]


def _read_output(output: dict[str, Any]) -> CellOutput:
    if not isinstance(value := output.get("value"), float | bool | None):
        raise wire.MalformedMessage("not a number")
    printed, error, stderr, forbidden = (
        wire.text(output.get(key)) for key in ("printed", "error", "stderr", "forbidden")
    )
    return CellOutput(printed, error, stderr, forbidden, value, wire.read_pictures(output, wire.ALL_PICTURES))
