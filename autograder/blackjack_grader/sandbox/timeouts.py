"""Inside the worker: decides when the student's code has run for too long, and which function is to blame."""

import sys
import threading
import time
from collections.abc import Callable
from types import FrameType

from blackjack_course.checks.running.calls import too_slow
from blackjack_course.checks.running.stuck import StackSampler, describe_loop
from blackjack_course.checks.running.watchdog import TICK

# A function that has hung once is not waited for in full again.
SECOND_CHANCE = 0.3
STOPPED = ("A statement was left out", "The cell was stopped")
_sleep = time.sleep


class Timeout:
    """`tick` runs in another thread, so the student's code has no exception to swallow."""

    def __init__(self, suspects: list[str], give_up: Callable[[str, str], None]) -> None:
        self._suspects, self._give_up = suspects, give_up
        self._thread = threading.get_ident()
        self._stack = StackSampler()
        self._limit = (float("inf"), 0.0)

    def allow(self, seconds: float) -> None:
        self._limit = (seconds, time.process_time())

    def sleep(self, seconds: float) -> None:
        """Stands for `time.sleep`. It counts towards the limit, and its short steps let an interrupt through."""
        end = time.monotonic() + seconds
        _sleep(min(seconds, 0))
        while (step := min(end - time.monotonic(), TICK)) > 0:
            _sleep(step)
            if threading.get_ident() == self._thread:
                self._limit = (self._limit[0], self._limit[1] - step)

    def tick(self) -> None:
        (seconds, start), now = self._limit, time.process_time()
        self._stack.sample(sys._current_frames()[self._thread], now)
        for frame in self._stack.older_than(SECOND_CHANCE):
            if _key(frame) in self._suspects:
                reason = f"is held up by {frame.f_code.co_name}, which has already run out of time"
                self._give_up(f"{reason}\nat {describe_loop(frame)}", "")
        if now - start > seconds:
            stuck = self._stack.older_than(seconds / 2)
            self._give_up(too_slow(seconds, self._stack.place(seconds / 2)), _key(stuck[0]) if stuck else "")


def describe_stop(reason: str, is_one_statement: bool = True) -> str:
    return f"{STOPPED[not is_one_statement]}: it {reason}"


def _key(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename}:{frame.f_code.co_firstlineno}:{frame.f_code.co_name}"
