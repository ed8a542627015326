"""The worker: runs one student's cells, then calls their answers on request. It never sees an expected value."""

import base64
import builtins
import io
import os
import sys
import threading
import time
import types
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, NoReturn

from blackjack_course import mode
from blackjack_course.checks.diagnosis import programs
from blackjack_course.checks.diagnosis.answers import inspect_call
from blackjack_course.checks.diagnosis.inspection import Inspection
from blackjack_course.checks.diagnosis.programs import try_programs, unreadable_program
from blackjack_course.checks.running import figures, plain
from blackjack_course.checks.running.calls import Batch, Call, refuse_input, run_into
from blackjack_course.checks.running.crashes import describe_crash
from blackjack_course.checks.running.forbidden_calls import CallWatcher, ForbiddenCalls, forbidding
from blackjack_course.checks.running.watchdog import ticking
from blackjack_grader.sandbox import module_snapshot, seeding, statements, wire
from blackjack_grader.sandbox.cells import Cells, Code, MissingName, filename
from blackjack_grader.sandbox.hidden_files import HiddenFiles
from blackjack_grader.sandbox.timeouts import Timeout

Message = dict[str, Any]
PICTURE_DPI, PICTURE_MARGIN = 72, 0.1
_REHEARSAL = "def mean(items):\n    return {0: sum(items) / len(items)}\n"
# The warm parent starts this, so that each worker need not.
cell_watch = CallWatcher(everything=True)


def _forbidden_calls(fields: list[Any]) -> ForbiddenCalls:
    name, forbid, allow = fields
    return ForbiddenCalls(name, tuple(forbid), tuple(allow))


def _hidden_files(request: Message) -> HiddenFiles:
    own = {filename(index) for index, cell in enumerate(request["cells"]) if cell["own"]}
    return HiddenFiles(request["hidden"], own | {programs.FILE})


def as_png(figure: Any) -> bytes:
    """To find a "tight" box Matplotlib draws the figure twice, which only a layout engine needs."""
    figure.set_dpi(PICTURE_DPI)
    box = "tight" if figure.get_layout_engine() else figure.get_tightbbox().padded(PICTURE_MARGIN)
    figure.savefig(file := io.BytesIO(), format="png", dpi=PICTURE_DPI, bbox_inches=box)
    return file.getvalue()


class Worker:
    """Each request names one of the public methods in its `do`."""

    def __init__(self, replies: IO[bytes]) -> None:
        self._replies, self._sending = replies, threading.RLock()
        self._names = vars(sys.modules["__main__"])
        self._names_at_test: dict[str, dict[str, Any]] = {}
        self._final_names: dict[str, Any] = {}
        self._timeout: Timeout | None = None

    def send(self, message: Message) -> None:
        with self._sending:
            wire.send(self._replies, message)

    def run_cells(self, request: Message) -> Message:
        # Modules that come with the lesson lie in the scratch folder. They must not hide a library.
        sys.path.append(os.getcwd())
        vars(builtins).update(display=lambda *things, **options: None, get_ipython=statements.Shell)
        time.sleep = lambda seconds: None
        warnings.simplefilter("ignore")
        hidden = _hidden_files(request)
        cell_watch.forbidden = _forbidden_calls(request["forbidden"]) if request["forbidden"] else None
        seeding.reset()
        with self._timed(request, lambda reason: {"stopped": reason}) as timeout:

            def about_to_run(place: str) -> None:
                self.send({"at": place})
                timeout.allow(request["seconds"])

            cells = Cells([Code(**cell) for cell in request["cells"]], request["skip"], about_to_run)
            cells.run(request["essentials_only"])
        self._names_at_test, self._final_names = cells.names_at_test, dict(self._names)
        hidden.is_testing = True
        if cells.may_have_changed_modules:
            module_snapshot.restore()
        cell_watch.stop()
        return cells.report() | {"allowed": sorted(cell_watch.allowed), "refused": sorted(cell_watch.refused)}

    def run_notebook(self, request: Message) -> Message:
        """Unlike `run_cells`, runs all of every cell, ordinary nbgrader tests included, in IPython's shell."""
        from blackjack_grader.sandbox.replay import Replays
        from blackjack_grader.sandbox.shell import Notebook

        cell_watch.stop()
        os.environ[mode.VARIABLE] = request["mode"]
        cells = [Code(**cell) for cell in request["cells"]]
        notebook = Notebook(cells, request["ignored_stderr"], lambda place: self.send({"at": place}))
        seeding.reset()
        self._replays = Replays(notebook)
        hidden = _hidden_files(request)

        def before_cell(index: int) -> None:
            hidden.is_testing = bool(cells[index].test)
            if request["replays"]:
                self._replays.remember(index)

        with ticking(notebook.timeout.tick):
            shown = notebook.run(request["skip"], request["essentials_only"], before_cell)
            hidden.is_testing = True
            return notebook.report(shown)

    def examine_test(self, request: Message) -> Message:
        with self._timed(request, lambda reason: {"stopped": reason}):
            return self._replays.examine(request["test"], dict(request["points"]), request["failed"])

    def try_test_again(self, request: Message) -> Message:
        with self._timed(request, lambda reason: {"stopped": reason}):
            return {
                "tried": self._replays.try_programs(
                    *(request[key] for key in ("test", "texts", "checks", "limit"))
                )
            }

    def run_calls(self, request: Message) -> Message:
        answer = self._answer(request)
        if isinstance(answer, MissingName):
            return {"undefined": describe_crash(answer.error) if answer.error.args else ""}
        batch = Batch()

        def reply(stopped: str) -> Message:
            return {
                "outcomes": list(batch.outcomes),
                "stopped": stopped,
                "refused": sorted(watch.refused),
                "drew": bool(figures.kept),
            }

        figures.kept.clear()
        with forbidding(_forbidden_calls(request["forbidden"])) as watch, self._timed(request, reply):
            run_into(batch, answer, [Call(*call) for call in request["calls"]], watch)
        return reply(batch.stopped)

    def inspect(self, request: Message) -> Message:
        answer, call = self._answer(request), request["call"] and Call(*request["call"])
        with self._timed(request, lambda reason: {"stopped": reason}):
            if isinstance(answer, MissingName):
                program = unreadable_program(request["name"], answer.error, self._names, request["siblings"])
                return Inspection(program=program)._asdict()
            lent, siblings = request["ignore"], request["siblings"]
            return inspect_call(answer, request["name"], self._names, call, lent, siblings)._asdict()

    def try_programs(self, request: Message) -> Message:
        self._answer(request)
        calls = [Call(*call) for call in request["calls"]]
        with (
            forbidding(_forbidden_calls(request["forbidden"])),
            self._timed(request, lambda reason: {"stopped": reason}),
        ):
            return {
                "runs": try_programs(request["name"], self._names, request["texts"], calls, request["limit"])
            }

    def draw(self, request: Message) -> Message:
        """The figures of the last batch of calls, as PNG files."""
        pictures = []
        with self._timed(request, lambda reason: {"stopped": reason}):
            for figure in figures.kept[: wire.MOST_PICTURES]:
                with suppress(Exception):
                    pictures.append(base64.b64encode(as_png(figure)).decode())
        return {"pictures": pictures}

    def _answer(self, request: Message) -> Any:
        # Names mean what they meant where the test stands, as in the student's own kernel.
        at_test = self._names_at_test.get(request["test"], {})
        self._names.update(self._final_names)
        self._names.update({name: value for name, value in at_test.items() if type(value) is not MissingName})
        seeding.reset()
        return self._names.get(request["name"], MissingName(NameError()))

    @contextmanager
    def _timed(self, request: Message, last_words: Callable[[str], Message]) -> Iterator[Timeout]:
        def give_up(reason: str, suspect: str) -> None:
            self.send(last_words(reason) | {"suspect": suspect})
            os._exit(0)

        timeout = Timeout(request["suspects"], give_up)
        timeout.allow(request["seconds"])
        self._timeout = timeout
        try:
            yield timeout
        finally:
            with self._sending:
                self._timeout = None

    def tick(self) -> None:
        """In another thread. The lock keeps it from giving up on a request that has just been answered."""
        with self._sending:
            if self._timeout:
                self._timeout.tick()


def rehearse() -> None:
    """Python loads, caches and specialises much on first use. A worker inherits all that from the warm parent."""
    names: dict[str, Any] = {"__name__": "__main__"}
    statements.remember(_REHEARSAL, programs.FILE)
    exec(compile(_REHEARSAL, programs.FILE, "exec"), names)
    calls = [Call("", plain.encode((items,))) for items in ([1, 2], [])]
    for _ in range(3):
        try_programs("mean", names, [_REHEARSAL] * 3, calls, 100)
        for call in (None, *calls):
            inspect_call(names["mean"], "mean", names, call, (), ())


def serve(requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    """Answer requests until the grader hangs up."""
    sys.modules["__main__"] = types.ModuleType("__main__")
    builtins.input = refuse_input
    worker = Worker(replies)
    with suppress(BaseException), ticking(worker.tick):
        worker.send({"ready": True})
        while True:
            request = wire.receive(requests)
            worker.send(getattr(worker, request["do"])(request))
    os._exit(0)
