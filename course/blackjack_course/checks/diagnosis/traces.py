"""Beside the student's code: the lines that a call runs, in order, and what each does to the variables."""

import linecache
import reprlib
from collections.abc import Callable, Collection
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from blackjack_course.checks.running.crashes import shorten
from blackjack_course.checks.running.steps import OutOfSteps, StepLimit

# A run is followed for this many of the answer's lines. Of a long one, only the start and the end are kept.
MOST_FOLLOWED, FIRST_KEPT, LAST_KEPT, MOST_STEPS = 400, 24, 10, 100_000
LONGEST_CHANGE = 300


class Step(NamedTuple):
    """`after` has the variables that the line set, or what it returned. A gap in the trace has the line 0."""

    line: int
    code: str
    after: str = ""


class _SafeRepr(reprlib.Repr):
    """Calls no method of the student's, and shows no address."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxlist, self.maxtuple, self.maxdict, self.maxstring = 3, 10, 10, 8, 40

    def repr_float(self, value: float, level: int) -> str:
        return repr(float(f"{value:.6g}"))

    def repr_instance(self, value: Any, level: int) -> str:
        kind = type(value)
        if value is None or kind in (bool, range, complex):
            return repr(value)
        if kind.__module__ == "numpy" and hasattr(value, "shape"):
            return (
                self.repr1(value.tolist(), level) if value.size <= 30 else f"<array of shape {value.shape}>"
            )
        if kind.__module__ == "__main__" and level > 0:
            fields = getattr(value, "__dict__", {}).items()
            own = (
                f"{name}={self.repr1(each, level - 1)}" for name, each in fields if not name.startswith("_")
            )
            return f"{kind.__name__}({', '.join(own)})"
        if isinstance(value, dict):
            return self.repr_dict(value, level)
        return f"<{kind.__name__}>"


class _Recorder(StepLimit):
    def __init__(self, files: Collection[str], ignore: Collection[str]) -> None:
        super().__init__(MOST_STEPS)
        self.trace: list[Step] = []
        self._files, self._ignore, self._short = files, ignore, _SafeRepr()
        # For each running call: the index of the step that it is in, and its variables before that step.
        self._open: dict[FrameType, tuple[int, dict[str, str]]] = {}
        self._raising: set[FrameType] = set()

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        is_shown = code.co_filename in self._files and code.co_qualname.split(".")[0] not in self._ignore
        if is_shown and not code.co_name.startswith("<") and not self._stopping:
            self._record(frame, event, arg)
        return super()._on_line(frame, event, arg)

    def _record(self, frame: FrameType, event: str, arg: Any) -> None:
        def step(line: int) -> Step:
            return Step(line, shorten(linecache.getline(frame.f_code.co_filename, line).rstrip(), 120))

        if frame not in self._open:
            self._open[frame] = len(self.trace), {}
            self.trace.append(step(frame.f_code.co_firstlineno))
        index, before = self._open[frame]
        now = {name: self._short.repr(value) for name, value in frame.f_locals.items()}
        changes = [f"{name} = {text}" for name, text in now.items() if before.get(name) != text]
        if event == "exception":
            self._raising.add(frame)
            changes.append(f"raises {arg[0].__name__}")
        elif event == "return" and frame not in self._raising:
            changes.append(f"returns {self._short.repr(arg)}")
        after = "; ".join(filter(None, [self.trace[index].after, *changes]))
        self.trace[index] = self.trace[index]._replace(after=shorten(after, LONGEST_CHANGE))
        if event == "line":
            self._raising.discard(frame)
            self._stopping = len(self.trace) >= MOST_FOLLOWED
            index = len(self.trace)
            self.trace.append(step(frame.f_lineno))
        self._open[frame] = index, now


def trace(call: Callable[[], object], files: Collection[str], ignore: Collection[str] = ()) -> list[Step]:
    """Of the functions in these `files`, less those that `ignore` names."""
    with suppress(OutOfSteps, MemoryError), (recorder := _Recorder(files, ignore)):
        call()
    steps = recorder.trace
    if recorder.ran_out and steps:
        return [*steps[:FIRST_KEPT], Step(0, "… and it goes on")]
    if (left_out := len(steps) - FIRST_KEPT - LAST_KEPT) > 2:
        return [*steps[:FIRST_KEPT], Step(0, f"… {left_out} more steps"), *steps[-LAST_KEPT:]]
    return steps
