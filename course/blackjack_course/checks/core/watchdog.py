"""Limits on processor time, which a busy machine does not use up."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import Any

from blackjack_course.checks.core.crashes import is_students
from blackjack_course.checks.core.stuck import Stack

TICK = 0.05
# A function that waits uses no processor time, so the clock on the wall backs the limit up.
WALL_FACTOR = 10
# Without threads we are in a browser, where Python is slower, and watching the clock slows it further.
TRACING_FACTOR = 3
_STEPS_PER_LOOK = 500


class TooSlow(BaseException):
    """Raised inside code that has run out of time. `except Exception` does not catch it."""


@contextmanager
def ticking(on_tick: Callable[[], None]) -> Iterator[None]:
    """Call `on_tick` from another thread, every TICK seconds, until the block ends."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(TICK):
            on_tick()

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


class Limit:
    """After TooSlow, `place` describes the student's line that was stuck, if there was one."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.place = seconds, ""
        self._stack = Stack()

    def is_up(self, frame: FrameType | None, used: float) -> bool:
        self._stack.sample(frame, used)
        if used > self.seconds:
            self.place = self.place or self._stack.place(self.seconds / 2)
        return used > self.seconds


@contextmanager
def time_limit(seconds: float) -> Iterator[Limit]:
    """Raise TooSlow in the calling thread once the block has used `seconds` of processor time."""
    limit = Limit(seconds)
    with ExitStack() as watching:
        try:
            watching.enter_context(ticking(_interrupter(limit)))
        except RuntimeError:  # Pyodide cannot start a thread.
            watching.enter_context(_Tracer(limit))
        yield limit


def _interrupter(limit: Limit) -> Callable[[], None]:
    thread, processor_start, wall_start = threading.get_ident(), time.process_time(), time.monotonic()
    next_time = 0.0

    def interrupt() -> None:
        nonlocal next_time
        now = time.monotonic()
        used = max(time.process_time() - processor_start, (now - wall_start) / WALL_FACTOR)
        if limit.is_up(sys._current_frames().get(thread), used) and now > next_time:
            # Again shortly, in case a bare `except:` swallows this one.
            next_time = now + 0.25
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(TooSlow))

    return interrupt


class _Tracer:
    """Looks at the clock from the student's own lines."""

    def __init__(self, limit: Limit) -> None:
        self._limit, self._start = limit, time.monotonic()
        self._steps, self._ended = 0, False
        self._is_students: dict[str, bool] = {}

    def __enter__(self) -> None:
        self._before = sys.gettrace()
        sys.settrace(self._on_call)

    def __exit__(self, *error: object) -> None:
        self._ended = True
        sys.settrace(self._before)

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        file = frame.f_code.co_filename
        if file not in self._is_students:
            self._is_students[file] = is_students(frame)
        return self._on_line if self._is_students[file] else None

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self._steps -= 1
        if self._steps < 0 and event == "line" and not self._ended:
            if self._limit.is_up(frame, (time.monotonic() - self._start) / TRACING_FACTOR):
                raise TooSlow(_OnceDropped(self._resume))
            self._steps = _STEPS_PER_LOOK
        return self._on_line

    def _resume(self) -> None:
        """Python stops a tracer that raises. If a bare `except:` swallows the error, we must raise it again."""
        if not self._ended:
            sys.settrace(self._on_call)
            frame: FrameType | None = sys._getframe()
            while frame := frame and frame.f_back:
                frame.f_trace = frame.f_trace or self._on_call(frame, "call", None)


class _OnceDropped:
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __del__(self) -> None:
        self._action()
