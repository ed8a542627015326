"""Makes the stop button raise KeyboardInterrupt in the running cell."""

import builtins
import signal
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from types import CodeType, FrameType
from typing import Any, NoReturn

import pyodide_js
from IPython.core.interactiveshell import InteractiveShell
from pyodide.code import run_js

LONGEST_NAP = 0.2  # seconds
_TOOL = 4  # one of the numbers that sys.monitoring leaves free
_monitoring: Any = vars(sys)["monitoring"]  # Pyodide's Python has it; the oldest that we support does not.


def install() -> None:
    shell: Any = InteractiveShell.instance()
    button = StopButton(shell)
    shell.events.register("pre_run_cell", button.before_cell)
    shell.events.register("post_run_cell", button.after_cell)
    shell.showtraceback = partial(_show_traceback, shell)
    signal.signal(signal.SIGINT, lambda _, frame: button.interrupt(frame))
    pyodide_js.setInterruptBuffer(button.flag)
    time.sleep = button.in_naps(time.sleep)
    _monitoring.use_tool_id(_TOOL, "stop button")
    _monitoring.register_callback(_TOOL, _monitoring.events.LINE, _interrupt_line)


class StopButton:
    def __init__(self, shell: Any) -> None:
        self.flag = run_js((files(__package__) / "stop_flag.js").read_text("utf-8"))
        self._shell = shell
        self._interrupted = False
        self._stubborn: list[CodeType] = []

    def before_cell(self, _: object) -> None:
        self.after_cell(None)  # A cell that uses `await` ends without that event.
        self.flag.watch(self._shell.kernel.get_parent()["header"]["session"])
        ask = builtins.input  # The kernel sets it anew for each cell.

        def ask_then_look(prompt: object = "") -> str:
            self._look()
            answer = ask(prompt)
            self._look()
            return answer

        builtins.input = ask_then_look

    def after_cell(self, _: object) -> None:
        self.flag.forget()
        self._interrupted = False
        while self._stubborn:
            _monitoring.set_local_events(_TOOL, self._stubborn.pop(), 0)

    def interrupt(self, frame: FrameType | None) -> None:
        """Only the student's code, and what it calls, is interrupted: IPython must still show the error."""
        stack = (each for each, _ in traceback.walk_stack(frame))
        if not (theirs := [each.f_code for each in stack if each.f_globals is self._shell.user_global_ns]):
            return
        if self._interrupted:
            # A bare `except:` swallowed the first one. Now every line raises, the handler's included.
            self._stubborn += theirs
            for code in theirs:
                _monitoring.set_local_events(_TOOL, code, _monitoring.events.LINE)
        self._interrupted = True
        raise KeyboardInterrupt

    def in_naps(self, sleep: Callable[[float], None]) -> Callable[..., None]:
        """Python looks at the flag only while it runs."""

        def sleep_and_look(seconds: float) -> None:
            while seconds > LONGEST_NAP:
                sleep(LONGEST_NAP)
                seconds -= LONGEST_NAP
                self._look()
            sleep(seconds)
            self._look()

        return sleep_and_look

    def _look(self) -> None:
        if self.flag.pressed():
            self.interrupt(sys._getframe())


def _interrupt_line(code: CodeType, line: int) -> NoReturn:
    raise KeyboardInterrupt


def _show_traceback(shell: Any, *args: Any, **options: Any) -> None:
    """An interrupt is shown down to the student's last line. What lies beneath is ours, or a library's."""
    if isinstance(error := sys.exception(), KeyboardInterrupt) and error.__traceback__:
        last = step = error.__traceback__
        while step.tb_next:
            step = step.tb_next
            if step.tb_frame.f_globals is shell.user_global_ns:
                last = step
        last.tb_next, error.__suppress_context__ = None, True
    InteractiveShell.showtraceback(shell, *args, **options)
