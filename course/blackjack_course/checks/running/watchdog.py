"""Limits on processor time, which a busy machine does not use up."""

import ctypes
import itertools
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

from blackjack_course.checks.running.stuck import StackSampler
from blackjack_course.checks.running.tracing import LineTracer

TICK = 0.05
# A function that waits uses no processor time, so the clock on the wall backs the limit up.
WALL_FACTOR = 10
# Without threads we are in a browser, where Python is slower, and watching the clock slows it further.
TRACING_FACTOR = 5
_LINES_PER_LOOK = 50


class TooSlow(BaseException):
    """Raised inside code that has run out of time. `except Exception` does not catch it."""


@contextmanager
def ticking(on_tick: Callable[[], None], seconds: float = TICK) -> Iterator[None]:
    """Call `on_tick` from another thread, every `seconds`, until the block ends."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(seconds):
            on_tick()

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


class Limit:
    """After TooSlow, `seconds` is the time that was allowed, and `place` describes the stuck line, if any."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.place = seconds, ""
        self._stack = StackSampler()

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
            limit.seconds *= TRACING_FACTOR
            watching.enter_context(LineTracer(_clock_watcher(limit), TooSlow))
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


def _clock_watcher(limit: Limit) -> Callable[[FrameType], bool]:
    start, lines = time.monotonic(), itertools.count()

    def is_up(frame: FrameType) -> bool:
        return next(lines) % _LINES_PER_LOOK == 0 and limit.is_up(frame, time.monotonic() - start)

    return is_up
