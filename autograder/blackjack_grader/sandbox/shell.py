"""Inside the worker: runs a whole notebook, cell by cell, in IPython's own shell, as Jupyter's kernel does.

Two things differ on purpose. A warning costs nothing, and an error in a student's cell leaves out one statement.
"""

import _thread
import ast
import asyncio
import errno
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Coroutine
from typing import Any, NoReturn

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.profiledir import ProfileDir
from traitlets.config import Config

from blackjack_course.checks.running.crashes import describe_crash
from blackjack_grader.sandbox import outputs, statements, wire
from blackjack_grader.sandbox.cells import Code, filename, helpers
from blackjack_grader.sandbox.outputs import Output
from blackjack_grader.sandbox.timeouts import Timeout, describe_stop

INLINE_BACKEND = "module://matplotlib_inline.backend_inline"
NO_PROCESSES = "During grading, code may not start a process"


class _Compiler(CachingCompiler):
    """Names a cell's code after its place. Code that a magic runs keeps IPython's own kind of name."""

    next_name = ""

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        name, self.next_name = self.next_name, ""
        return name or super().get_code_name(raw_code, transformed_code, number)


class Shell(InteractiveShell):
    """IPython's shell, with what a front end has to add. What the running cell shows goes to `output`."""

    output = Output()
    source, file = "", ""
    # In a student's cell: says whether to run the statement at a position. An error there spares the others.
    may_run: Callable[[int, ast.stmt], bool] | None = None

    def init_profile_dir(self, profile_dir: Any) -> None:
        self.profile_dir = ProfileDir()

    def init_virtualenv(self) -> None:
        pass

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def transform_cell(self, raw_cell: str) -> str:
        """Keeps the blank lines at the top, so that a line's number is the one that the student sees."""
        blank_lines = raw_cell[: len(raw_cell) - len(raw_cell.lstrip())].count("\n")
        return "\n" * blank_lines + str(super().transform_cell(raw_cell))

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        *args: Any,
        **options: Any,
    ) -> Any:
        if not (may_run := self.may_run):
            return await super().run_ast_nodes(nodelist, cell_name, interactivity, *args, **options)
        has_raised = False
        for position, node in enumerate(nodelist):
            shown = interactivity if node is nodelist[-1] or interactivity == "all" else "none"
            if cell_name != self.file or may_run(position, node):
                has_raised |= await super().run_ast_nodes([node], cell_name, shown, *args, **options)
        return has_raised

    def forget_last_input(self) -> None:
        """Or a student who prints `In` or `globals()` would find the hidden tests in their feedback."""
        history: Any = self.history_manager
        history.input_hist_parsed[-1] = history.input_hist_raw[-1] = history._i00 = ""
        self.user_ns[f"_i{self.execution_count - 1}"] = ""

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **options: Any) -> None:
        self.note(exc_tuple[1] if exc_tuple else sys.exc_info()[1])

    def showsyntaxerror(self, *args: Any, **options: Any) -> None:
        self.showtraceback()

    def _format_exception_for_storage(self, *args: Any, **options: Any) -> dict[str, Any]:
        """Nobody reads this traceback, and colouring it takes longer than most notebooks do."""
        return {}

    def note(self, error: BaseException | None) -> None:
        if error is None:
            return
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
        self.output.error = self.output.error or describe_crash(error)
        if _is_refusal(error):
            self._note_forbidden(traceback.walk_tb(error.__traceback__))

    def system(self, cmd: str) -> None:
        """In Jupyter, a `!command` that fails raises nothing."""
        self.user_ns["_exit_code"] = 1
        print(NO_PROCESSES)
        self._note_forbidden(traceback.walk_stack(sys._getframe()))

    def getoutput(self, *args: Any, **options: Any) -> NoReturn:
        raise PermissionError(errno.EACCES, NO_PROCESSES)

    def _note_forbidden(self, frames: Any) -> None:
        number = next((line for frame, line in frames if frame.f_code.co_filename == self.file), 1)
        line = "".join(self.source.split("\n")[number - 1 : number]).strip()
        self.output.forbidden = self.output.forbidden or line or self.source.strip()


def _is_refusal(error: BaseException) -> bool:
    """A library may have wrapped it. One that a lesson raises as an example has no error number."""
    causes = [error]
    while (cause := causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    return any(isinstance(each, OSError) and each.errno in (errno.EPERM, errno.EACCES) for each in causes)


def _new_shell() -> Shell:
    # Some libraries know Jupyter by the second of these, and then show a widget in the place of text on stderr.
    config = Config({"HistoryManager": {"enabled": False, "hist_file": ":memory:"}, "IPKernelApp": {}})
    shell: Shell = Shell.instance(
        config=config,
        ipython_dir=os.getcwd(),
        user_module=sys.modules["__main__"],
        compiler_class=_Compiler,
        displayhook_class=outputs.LastValue,
        display_pub_class=outputs.Publisher,
        display_page=True,
    )
    shell.db = {}
    # As in Jupyter, the notebook's folder comes after Python's own library and before the installed ones.
    installed = [at for at, path in enumerate(sys.path) if path.endswith("-packages")]
    sys.path.insert(min(installed, default=0), "")
    os.environ["MPLBACKEND"] = INLINE_BACKEND
    if "matplotlib" in sys.modules:
        shell.enable_matplotlib("inline")
    return shell


class Notebook:
    """`about_to_run` is told the place of each step, so that one which ends the worker can be in `skip` next time.

    A step is a statement of the student's, or a whole cell of the lesson's. One that runs out of time is
    interrupted, by way of `timeout`, which another thread must tick.
    """

    def __init__(self, cells: list[Code], ignored_stderr: str, about_to_run: Callable[[str], None]) -> None:
        self.cells, self._about_to_run = cells, about_to_run
        self.timeout, self._overdue = Timeout([], self._interrupt), ""
        self.loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self.loop)
        time.sleep = self.timeout.sleep  # type: ignore[assignment]
        self.flush = outputs.take_streams(lambda: self.shell.output, ignored_stderr)
        self.shell = _new_shell()
        self._is_own = False
        signal.signal(signal.SIGINT, self._on_interrupt)

    def run(self, skip: list[str], essentials_only: bool, before_cell: Callable[[int], None]) -> list[Output]:
        """With `essentials_only`, a cell that the student added only defines and imports."""
        shown = []
        for index, cell in enumerate(self.cells):
            before_cell(index)
            shown.append(self._run_cell(index, skip, essentials_only and not cell.answers))
        return shown

    @property
    def flags(self) -> int:
        """With which a cell is compiled."""
        return int(self.shell.compile.flags) | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def report(self, shown: list[Output]) -> dict[str, Any]:
        """If there are too many charts, those of the student's own cells come first. A test's stay hidden."""
        room = wire.ALL_PICTURES
        for cell, output in sorted(zip(self.cells, shown, strict=True), key=lambda pair: not pair[0].own):
            if cell.test or (size := sum(map(len, output.pictures))) > room:
                output.pictures = []
            else:
                room -= size
        parsed = [
            statements.split(cell.source, filename(index), 0) if cell.own and not output.error else ()
            for index, (cell, output) in enumerate(zip(self.cells, shown, strict=True))
        ]
        return {
            "outputs": [vars(output) | {"printed": output.printed.text} for output in shown],
            "helpers": helpers(self.cells, parsed),
        }

    def _run_cell(self, index: int, skip: list[str], definitions_only: bool) -> Output:
        cell, shell = self.cells[index], self.shell
        output = shell.output = Output()
        if not cell.source.strip() or str(index) in skip:
            return output

        def may_run(position: int, node: ast.stmt) -> bool:
            place = f"{index}.{position}"
            if place in skip or (definitions_only and not isinstance(node, statements.DEFINITIONS)):
                return False
            self._about_to_run(place)
            self._allow(cell.seconds)
            return True

        self._about_to_run(str(index))
        shell.source, shell.file, self._is_own = cell.source, filename(index), cell.own
        shell.may_run = may_run if cell.own else None
        self.complete(self._execute(cell.source, cell.own), cell.seconds)
        if cell.test:
            shell.forget_last_input()
        return output

    async def _execute(self, source: str, is_own: bool) -> None:
        """The steps of ipykernel's `do_execute`."""
        shell = self.shell
        if is_own:
            source, errors = statements.without_syntax_errors(source, self.parse)
            shell.note(next(iter(errors.values()), (None,))[0])
        try:
            transformed, fault = shell.transform_cell(source), None
        except Exception:
            transformed, fault = source, sys.exc_info()
        shell.compile.next_name = shell.file
        result = await shell.run_cell_async(
            source, store_history=True, transformed_cell=transformed, preprocessing_exc_tuple=fault
        )
        shell.note(result.error_before_exec or result.error_in_exec)
        shell.events.trigger("post_execute")
        shell.events.trigger("post_run_cell", result)

    def parse(self, source: str) -> ast.Module:
        return ast.parse(self.shell.transform_cell(source))

    def complete(self, work: Coroutine[Any, Any, None], seconds: float) -> None:
        """In the event loop, which is always running in Jupyter."""

        async def timed() -> None:
            try:
                self._allow(seconds)
                await work
            finally:
                self._allow(float("inf"))

        task = self.loop.create_task(timed())
        while not task.done():
            try:
                self.loop.run_until_complete(task)
            except (Exception, KeyboardInterrupt, SystemExit, asyncio.CancelledError) as error:
                self.shell.note(error)
                task.cancel()
        self.flush()

    def _allow(self, seconds: float) -> None:
        self.timeout.allow(seconds)
        self._overdue = ""

    def _interrupt(self, reason: str, suspect: str) -> None:
        self.timeout.allow(float("inf"))
        self._overdue = reason
        _thread.interrupt_main()

    def _on_interrupt(self, *details: Any) -> None:
        if reason := self._overdue:
            self._overdue, output = "", self.shell.output
            output.error = output.error or describe_stop(reason, self._is_own)
            raise KeyboardInterrupt
