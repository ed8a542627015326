"""The worker: runs one student's cells, then calls their answers on request. It never sees an expected value."""

import builtins
import os
import sys
import threading
import time
import types
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stderr, redirect_stdout, suppress
from typing import IO, Any, NoReturn

from blackjack_course.checks.core.course_calls import CallTracer
from blackjack_course.checks.core.crashes import describe_crash
from blackjack_course.checks.core.running import Batch, Call, Printed, nobody_types, run_into
from blackjack_course.checks.core.watchdog import ticking
from blackjack_grader.sandbox import module_snapshot, seeding, statements, wire
from blackjack_grader.sandbox.statements import Statement
from blackjack_grader.sandbox.timeouts import Timeout


def filename(index: int) -> str:
    return f"<cell {index}>"


def _needed(
    cells: list[dict[str, Any]], parsed: list[tuple[Statement, ...]], essentials_only: bool
) -> set[int]:
    """The ids of the statements to run."""
    given: list[Statement] = []
    own: list[Statement] = []
    for cell, body in zip(cells, parsed, strict=True):
        (given if cell["given"] else own).extend(body)
    if essentials_only:
        definitions = [statement for statement in own if statement.is_definition]
        return statements.needed(given + own, definitions, [cell["answers"] for cell in cells])
    return statements.needed(given, own) | set(map(id, own))


class Worker:
    def __init__(self, replies: IO[bytes]) -> None:
        self._replies, self._sending = replies, threading.RLock()
        self._names = vars(sys.modules["__main__"])
        self._names_at_test: dict[str, dict[str, Any]] = {}
        self._final_names: dict[str, Any] = {}
        self._calls_behind: dict[str, set[str]] = {}
        self._timeout = Timeout([], lambda reason, suspect: None)

    def send(self, message: dict[str, Any]) -> None:
        with self._sending:
            wire.send(self._replies, message)

    def run_cells(self, request: dict[str, Any]) -> dict[str, Any]:
        cells = request["cells"]
        printed = [Printed(wire.LONGEST_TEXT) for _ in cells]
        parsed, errors = self._parse(cells, request["skip"])
        needed = _needed(cells, parsed, request["essentials_only"])

        def run(index: int, position: int, statement: Statement) -> BaseException | None:
            self.send({"at": f"{index}.{position}"})
            self._timeout.allow(request["seconds"])
            with redirect_stdout(printed[index]), redirect_stderr(Printed(0)):
                return self._execute(statement)

        seeding.reset()
        too_early = []
        with self._timed(request["suspects"], lambda reason: {"stopped": reason}):
            for index, cell in enumerate(cells):
                for position, statement in enumerate(parsed[index]):
                    if f"{index}.{position}" in request["skip"] or id(statement) not in needed:
                        continue
                    failure = run(index, position, statement)
                    if isinstance(failure, NameError):
                        too_early.append((index, position, statement))
                    elif failure:
                        errors[index] = errors[index] or describe_crash(failure)
                    del failure
                if cell["test"]:
                    self._names_at_test[cell["test"]] = dict(self._names)
            # Students run cells in any order, so what needed a name from further down gets a second go.
            for index, position, statement in too_early:
                if failure := run(index, position, statement):
                    errors[index] = errors[index] or describe_crash(failure)
        self._final_names = dict(self._names)
        module_snapshot.restore()
        return {"printed": [text.text for text in printed], "errors": errors}

    def _parse(
        self, cells: list[dict[str, Any]], skip: list[str]
    ) -> tuple[list[tuple[Statement, ...]], list[str]]:
        """Each cell's statements, and why it has none if it is not Python."""
        parsed: list[tuple[Statement, ...]] = [()] * len(cells)
        errors, flags = [""] * len(cells), 0
        for index, cell in enumerate(cells):
            flags |= statements.future_flags(cell["source"])
            statements.remember(cell["source"], filename(index))
            if f"{index}" in skip:
                continue
            if not cell["given"]:
                self.send({"at": f"{index}"})
            try:
                parsed[index] = statements.split(cell["source"], filename(index), flags)
            except Exception as error:
                errors[index] = describe_crash(error)
        return parsed, errors

    def _execute(self, statement: Statement) -> BaseException | None:
        tracer = CallTracer()
        try:
            with tracer.watching():
                exec(statement.code, self._names)
        except BaseException as error:
            return error
        if not statement.is_definition:
            called = self._course_calls(tracer)
            self._calls_behind.update(dict.fromkeys(statement.binds, called))
            for name in statement.changes:
                if not isinstance(self._names.get(name), types.ModuleType):
                    self._calls_behind[name] = called | self._calls_behind.get(name, set())
        return None

    def _course_calls(self, tracer: CallTracer) -> set[str]:
        """What the code called in the course package, itself or through a table filled in beforehand."""
        if not any(self._calls_behind.values()):
            return tracer.called
        return tracer.called.union(*(self._calls_behind.get(name, ()) for name in tracer.globals_read()))

    def run_calls(self, request: dict[str, Any]) -> dict[str, Any]:
        # Names mean what they meant where the test stands, as in the student's own kernel.
        self._names.update(self._final_names | self._names_at_test.get(request["test"], {}))
        if request["name"] not in self._names:
            return {"undefined": True}
        batch, tracer = Batch(), CallTracer()

        def reply(stopped: str) -> dict[str, Any]:
            return {
                "outcomes": list(batch.outcomes),
                "stopped": stopped,
                "called": sorted(self._course_calls(tracer)),
            }

        seeding.reset()
        with self._timed(request["suspects"], reply):
            self._timeout.allow(request["seconds"])
            run_into(batch, self._names[request["name"]], [Call(*call) for call in request["calls"]], tracer)
        return reply(batch.stopped)

    def _timed(
        self, suspects: list[str], last_words: Callable[[str], dict[str, Any]]
    ) -> AbstractContextManager[None]:
        def give_up(reason: str, suspect: str) -> None:
            with self._sending:
                self.send(last_words(reason) | {"suspect": suspect})
                os._exit(0)

        self._timeout = Timeout(suspects, give_up)
        return ticking(self._timeout.tick)


def serve(requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    """Answer requests until the grader hangs up."""
    sys.modules["__main__"] = types.ModuleType("__main__")
    vars(builtins).update(
        input=nobody_types, display=lambda *things, **options: None, get_ipython=statements.Shell
    )
    time.sleep = lambda seconds: None
    warnings.simplefilter("ignore")
    worker = Worker(replies)
    with suppress(BaseException):
        worker.send({"ready": True})
        while True:
            request = wire.receive(requests)
            worker.send(worker.run_cells(request) if "cells" in request else worker.run_calls(request))
    os._exit(0)
