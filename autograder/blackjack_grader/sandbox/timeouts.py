"""Inside the worker: decides when the student's code has run for too long, and which function is to blame."""

import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType

from blackjack_course.checks.core.crashes import describe_place, is_students
from blackjack_course.checks.core.running import too_slow

# A function that has hung once is not waited for in full again.
SECOND_CHANCE = 0.3


class Timeout:
    """`tick` runs in another thread, so the student's code has no exception to swallow."""

    def __init__(self, suspects: list[str], give_up: Callable[[str, str], None]) -> None:
        self._suspects, self._give_up = suspects, give_up
        self._thread = threading.get_ident()
        self._first_seen: dict[FrameType, float] = {}
        self._limit = (float("inf"), 0.0)

    def allow(self, seconds: float) -> None:
        self._limit = (seconds, time.process_time())

    def tick(self) -> None:
        (seconds, start), now = self._limit, time.process_time()
        stack = traceback.walk_stack(sys._current_frames()[self._thread])
        self._first_seen = {
            frame: self._first_seen.get(frame, now) for frame, _ in stack if is_students(frame)
        }
        # Innermost first: the culprit is the deepest call that has not come back.
        ages = [(frame, now - seen) for frame, seen in self._first_seen.items()]
        for frame, age in ages:
            if age > SECOND_CHANCE and _key(frame) in self._suspects:
                reason = f"is held up by {frame.f_code.co_name}, which has already run out of time"
                self._give_up(f"{reason}\nat {describe_place(frame, frame.f_lineno)}", "")
        if now - start > seconds:
            stuck = [frame for frame, age in ages if age > seconds / 2]
            place = [*stuck, *self._first_seen][:1]
            described = "".join(describe_place(frame, frame.f_lineno) for frame in place)
            self._give_up(too_slow(seconds, described), _key(stuck[0]) if stuck else "")


def _key(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename}:{frame.f_code.co_firstlineno}:{frame.f_code.co_name}"
