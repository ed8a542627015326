"""Notices an answer that hands its work to the course package."""

import dis
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from blackjack_course.checks.core.cases import Exercise
from blackjack_course.checks.core.crashes import is_ours, is_students

PACKAGE = "blackjack_course."
FORBIDDEN = ("engine", "plots", "game")
ALLOWED = ("game.cards", "game.rules")
# Tracing slows a simulation down, and an answer that calls the package does so early. Library calls count for less.
_BUDGET, _LIBRARY_CALL = 3000.0, 0.1
_library_files: set[str] = set()


class CallTracer:
    """Records the package's functions that student code calls directly, as `game.cards.hand_total`."""

    def __init__(self) -> None:
        self.called: set[str] = set()
        self._student_code: set[CodeType] = set()
        self._budget = 0.0

    def note_answer(self, answer: Any) -> None:
        """An answer may be the package's own function or class, under the exercise's name."""
        answer = getattr(answer, "func", answer)
        for thing in getattr(answer, "__mro__", [answer]):
            self._note(str(getattr(thing, "__module__", "")), str(getattr(thing, "__qualname__", "")))

    @contextmanager
    def watching(self) -> Iterator[None]:
        before, self._budget = sys.gettrace(), _BUDGET
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def globals_read(self) -> set[str]:
        """The global names that the student code which ran refers to."""
        steps = (step for code in self._student_code for step in dis.get_instructions(code))
        return {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}

    def _note(self, module: str, name: str) -> None:
        if module.startswith(PACKAGE) and name not in ("<module>", "__getattr__"):
            self.called.add(f"{module.removeprefix(PACKAGE)}.{name}")

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> None:
        if frame.f_code.co_filename in _library_files:
            self._budget -= _LIBRARY_CALL
        elif is_ours(frame):
            self._budget -= 1
            caller = frame.f_back
            while caller and not is_ours(caller) and not is_students(caller):
                caller = caller.f_back
            if caller and not is_ours(caller):
                self._note(frame.f_globals["__name__"], frame.f_code.co_qualname)
        elif is_students(frame):
            self._budget -= 1
            self._student_code.add(frame.f_code)
        else:
            _library_files.add(frame.f_code.co_filename)
        if self._budget < 0:
            sys.settrace(None)


def forbidden_call(exercise: Exercise, called: Iterable[str]) -> str | None:
    """The first of `called` that does this exercise's work, if any does."""

    def under(name: str, prefixes: Iterable[str]) -> bool:
        return any(f"{name}.".startswith(f"{prefix}.") for prefix in prefixes)

    for name in sorted(called):
        if under(name, exercise.allow):
            continue
        namesake = exercise.name in name.split(".")[1:] and not under(name, ["checks", "widgets"])
        if namesake or under(name, exercise.forbid) or (under(name, FORBIDDEN) and not under(name, ALLOWED)):
            return PACKAGE + name
    return None
