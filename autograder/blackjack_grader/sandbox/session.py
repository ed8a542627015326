"""One submission's worker, replaced whenever the student's code ends it or has to be stopped."""

import shutil
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from blackjack_course.checks.diagnosis.answers import BACKSTOP_SECONDS
from blackjack_course.checks.diagnosis.inspection import Inspection
from blackjack_course.checks.diagnosis.judging import Undefined
from blackjack_course.checks.diagnosis.programs import Run
from blackjack_course.checks.running.calls import ENDED, Batch, Call
from blackjack_course.checks.running.cases import Exercise
from blackjack_course.checks.running.forbidden_calls import ForbiddenCalls
from blackjack_course.checks.running.watchdog import ticking
from blackjack_grader.sandbox import diagnoses, wire
from blackjack_grader.sandbox.cells import Code
from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault, WorkerProcess
from blackjack_grader.sandbox.meter import POLL, Meter
from blackjack_grader.sandbox.scratch import remove_tree
from blackjack_grader.sandbox.timeouts import describe_stop

Reply = TypeVar("Reply")
STATEMENT_SECONDS = 3.0
# A notebook that keeps having to be stopped is given less time, and in the end only what its answers need is run.
HURRY_AFTER, HURRIED_SHARE, ESSENTIALS_AFTER, MOST_STOPS = 3, 1 / 6, 12, 40
# All the cells together may take as long as this many statements.
ALL_CELLS_FACTOR = 10
DRAWING_SECONDS = 10.0


class _Stopped(Exception):
    """The worker is gone. The text completes a sentence about the student's code."""


@dataclass
class _PendingRequest:
    """A request that waits for its reply. `step` meters the statement `at`, and `whole` all the cells."""

    seconds: float
    in_cells: bool
    at: str = ""
    step: Meter | None = None
    whole: Meter | None = None
    stopped: str = ""


class Session:
    """The functions in `forbidden` refuse the student's cells too, and not only the calls of an answer."""

    def __init__(
        self,
        fork_server: ForkServer,
        cells: Sequence[Code],
        files: Sequence[Path] = (),
        *,
        forbidden: ForbiddenCalls | None = None,
        seconds: float = STATEMENT_SECONDS,
        hidden: Sequence[str] = (),
    ) -> None:
        self.fork_server, self._cells, self._forbidden, self._seconds = fork_server, cells, forbidden, seconds
        self._all_seconds = ALL_CELLS_FACTOR * seconds
        self._files, self._hidden = files, hidden
        self._scratch: Path | None = None
        self._process: WorkerProcess | None = None
        self._watching, self._looking = ExitStack(), threading.Lock()
        self._asked: _PendingRequest | None = None
        self._at, self._has_seen_edits = "", False
        self._skipped: dict[str, str] = {}
        self._stops = 0
        # A long experiment in a cell must not shorten the time that the same function gets in its test.
        self._cell_suspects: list[str] = []
        self._test_suspects: list[str] = []
        self.printed, self.errors = [""] * len(cells), [""] * len(cells)
        # The package's functions that the cells called, and those that they were refused.
        self.allowed: list[str] = []
        self.refused: list[str] = []
        # The names that each answer depends on, and the student's helpers among them.
        self.reaches: dict[str, list[str]] = {}
        self.helpers: dict[str, list[str]] = {}
        self.has_drawn = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._hang_up()

    def run(self, test: str, name: str, calls: Sequence[Call], exercise: Exercise) -> Batch:
        """Call the student's `name` as it is at `test`. Raises Undefined if there is no such name."""
        self.has_drawn = False
        self._forget_edits()
        if not self.start():
            return Batch(stopped="could not be tried: the notebook's cells ended Python again and again")
        request = {
            "do": "run_calls",
            "test": test,
            "name": name,
            "calls": calls,
            "forbidden": ForbiddenCalls.of(exercise),
        }
        try:
            reply = self._ask(request | {"suspects": self._test_suspects}, exercise.seconds)
            if "undefined" in reply:
                raise Undefined(wire.text(reply["undefined"]))
            batch = wire.read_batch(reply, len(calls))
            if batch.stopped or "suspect" in reply:
                self._test_suspects.append(wire.text(reply.get("suspect", "")))
                self._hang_up()
            else:
                self.has_drawn = bool(reply.get("drew"))
            return batch
        except (_Stopped, wire.MalformedMessage) as error:
            self._hang_up()
            return Batch(stopped=str(error) if isinstance(error, _Stopped) else ENDED)

    def inspect(
        self, test: str, name: str, call: Call | None, exercise: Exercise, ignore: Sequence[str]
    ) -> Inspection:
        request = {"do": "inspect", "test": test, "name": name, "call": call, "ignore": ignore}
        request["siblings"] = list(exercise.siblings)
        self._forget_edits()
        return self._try(request, exercise.seconds, diagnoses.read_inspection) or Inspection()

    def try_programs(
        self,
        test: str,
        name: str,
        texts: Sequence[str],
        calls: Sequence[Call],
        limit: int,
        exercise: Exercise,
        *,
        afresh: bool = False,
    ) -> list[Run] | None:
        """Told `afresh`, it uses a worker that has seen no other program."""
        if afresh:
            self._forget_edits()
        self._has_seen_edits = True
        request = {"do": "try_programs", "test": test, "name": name, "texts": texts, "calls": calls}
        limits = {"limit": limit, "forbidden": ForbiddenCalls.of(exercise)}
        return self._try(
            request | limits, BACKSTOP_SECONDS, lambda reply: diagnoses.read_runs(reply, len(texts))
        )

    def _forget_edits(self) -> None:
        """An edited answer may hold a piece of a model answer, or do harm. So no result may come after one."""
        if self._has_seen_edits:
            self._hang_up()
        self._has_seen_edits = False

    def pictures(self) -> list[bytes]:
        """What the last calls drew."""
        return self._try({"do": "draw"}, DRAWING_SECONDS, wire.read_pictures) or []

    def _try(
        self, request: dict[str, Any], seconds: float, read: Callable[[dict[str, Any]], Reply]
    ) -> Reply | None:
        """For a request whose failure costs the student no point that their code has earned."""
        if not self.start():
            return None
        try:
            return read(self._ask(request | {"suspects": self._test_suspects}, seconds))
        except (_Stopped, wire.MalformedMessage):
            self._hang_up()
            return None

    def start(self) -> bool:
        """Have a worker that has run the cells, less the statements that ended an earlier one."""
        while not self._process and self._stops < MOST_STOPS:
            self._process, self._at = self.fork_server.spawn(self._new_scratch()), ""
            self._watching.enter_context(ticking(self._look, POLL))
            try:
                self._run_cells()
            except (_Stopped, wire.MalformedMessage) as error:
                self._hang_up()
                if not self._at:
                    raise GraderFault("A worker stopped before it ran any of the student's code.") from error
                self._stops += 1
                self._skipped[self._at] = str(error) if isinstance(error, _Stopped) else ENDED
        return self._process is not None

    def _new_scratch(self) -> Path:
        """A new worker runs the cells again, and must not find the files that they wrote the first time."""
        self._scratch = scratch = Path(tempfile.mkdtemp(dir=self.fork_server.folder))
        for path in self._files:
            (shutil.copytree if path.is_dir() else shutil.copyfile)(path, scratch / path.name)
        return scratch

    def _run_cells(self) -> None:
        seconds = self._seconds * (1 if self._stops < HURRY_AFTER else HURRIED_SHARE)
        request = {
            "do": "run_cells",
            "hidden": self._hidden,
            "cells": [vars(cell) for cell in self._cells],
            "forbidden": self._forbidden,
            "skip": list(self._skipped),
            "suspects": self._cell_suspects,
            "essentials_only": self._stops >= ESSENTIALS_AFTER,
        }
        reply = self._ask(request, seconds)
        if "stopped" in reply:
            self._cell_suspects.append(wire.text(reply.get("suspect")))
            raise _Stopped(wire.text(reply["stopped"]))
        printed, errors = (wire.texts(reply.get(key), len(self._cells)) for key in ("printed", "errors"))
        if not len(printed) == len(errors) == len(self._cells):
            raise wire.MalformedMessage("the wrong number of cells")
        self.allowed, self.refused = wire.texts(reply.get("allowed")), wire.texts(reply.get("refused"))
        self.reaches, self.helpers = wire.lists(reply.get("reaches")), wire.lists(reply.get("helpers"))
        stopped = {at.split(".")[0]: describe_stop(why) for at, why in self._skipped.items()}
        self.printed, self.errors = (
            printed,
            [stopped.get(str(index), error) for index, error in enumerate(errors)],
        )

    def _ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        """Send a request and wait for its reply. `_look` ends the wait if the worker passes a limit."""
        process, in_cells = self._process, "cells" in request
        assert process
        self._asked = asked = _PendingRequest(seconds, in_cells)
        message, failure = {}, ""
        try:
            wire.send(process.requests, request | {"seconds": seconds})
            while "at" in (message := wire.receive(process.replies)) and in_cells:
                self._at = wire.text(message["at"])
        except wire.TooLarge:
            failure = "gave results that are far too large to check"
        except (EOFError, OSError, ValueError, wire.MalformedMessage):
            failure = ENDED
        finally:
            with self._looking:
                self._asked = None
        if failure == ENDED and not asked.stopped:
            self.fork_server.check_open()
        if reason := asked.stopped or failure:
            raise _Stopped(reason)
        return message

    def _look(self) -> None:
        """In another thread: ends a worker that has passed a limit. Each statement starts a new clock."""
        with self._looking:
            asked, process = self._asked, self._process
            if not (asked and process) or asked.stopped:
                return
            if not asked.step or asked.at != self._at:
                asked.step, asked.at = Meter(process.process, asked.seconds), self._at
            asked.whole = asked.whole or Meter(process.process, self._all_seconds)
            asked.stopped = asked.step.exceeded()
            if not asked.stopped and asked.in_cells and (reason := asked.whole.exceeded()):
                self._stops = ESSENTIALS_AFTER if self._stops < ESSENTIALS_AFTER else MOST_STOPS
                asked.stopped = reason
            if asked.stopped:
                process.kill()

    def _hang_up(self) -> None:
        self._watching.close()
        if self._process:
            self._process.close()
        if self._scratch:
            remove_tree(self._scratch)
        self._process = self._scratch = None
