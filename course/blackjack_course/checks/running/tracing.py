"""Follows a student's code line by line, until told to stop it."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from blackjack_course.checks.running.crashes import is_students


class LineTracer:
    """Asks `should_stop` before each of the student's lines. Once it says yes, they raise `error`."""

    def __init__(self, should_stop: Callable[[FrameType], bool], error: type[BaseException]) -> None:
        self._should_stop, self._error = should_stop, error
        self._stopping = self._ended = False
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
        if event == "line" and not self._ended and (self._stopping or self._should_stop(frame)):
            self._stopping = True
            raise self._error(_OnDelete(self._resume))
        return self._on_line

    def _resume(self) -> None:
        """Python stops a tracer that raises. If a bare `except:` swallows the error, we must raise it again."""
        if not self._ended:
            sys.settrace(self._on_call)
            frame = sys._getframe().f_back
            while frame:
                frame.f_trace = frame.f_trace or self._on_call(frame, "call", None)
                frame = frame.f_back


class _OnDelete:
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __del__(self) -> None:
        self._action()
