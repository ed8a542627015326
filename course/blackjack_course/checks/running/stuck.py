"""Finds the line to blame when a student's code runs out of time."""

import ast
import linecache
import traceback
from types import FrameType

from blackjack_course.checks.running.crashes import describe_place, is_students


class StackSampler:
    """Looks at a running stack now and then. The culprit is the deepest call that has not come back."""

    def __init__(self) -> None:
        self._first_seen: dict[FrameType, float] = {}
        self._now = 0.0

    def sample(self, top: FrameType | None, now: float) -> None:
        frames = [frame for frame, _ in traceback.walk_stack(top) if is_students(frame)] if top else []
        self._first_seen = {frame: self._first_seen.get(frame, now) for frame in frames}
        self._now = now

    def older_than(self, seconds: float) -> list[FrameType]:
        """The student's calls that have run for this long, innermost first."""
        return [frame for frame, seen in self._first_seen.items() if self._now - seen > seconds]

    def place(self, seconds: float) -> str:
        frames = self.older_than(seconds) or list(self._first_seen)
        return describe_loop(frames[0]) if frames else ""


def describe_loop(frame: FrameType) -> str:
    """The frame's place, or that of the innermost `while` around it."""
    line = frame.f_lineno or frame.f_code.co_firstlineno
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except (SyntaxError, ValueError, RecursionError):
        return describe_place(frame, line)
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
    around = [loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]
    return describe_place(frame, max(around, default=line))
