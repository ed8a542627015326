"""Runs a short program just as it is printed in an exam, and records what each line does.

A student's program runs in a worker, by way of `probe`. The course's own programs run in the grader.
"""

import functools
import json
import numbers
import warnings
from collections.abc import Mapping
from contextlib import redirect_stdout, suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple

from blackjack_course.checks.running.calls import CappedOutput
from blackjack_course.checks.running.steps import OutOfSteps, StepLimit

FILE = "<listing>"
MOST_STEPS, MOST_PRINTED, LONGEST_VALUE = 3000, 2000, 70
# More lines than this cannot be followed on paper in a few minutes.
MOST_FOLLOWED = 70
RETURNED = "return"
ENDLESS = "OutOfSteps"


class Step(NamedTuple):
    """One run of a line. `changes` has the new value of each variable, and under RETURNED what the line returned."""

    line: int
    changes: dict[str, str]


class Run(NamedTuple):
    """`error` is the name of the exception that ended the program. The `steps` are in the order that they ended."""

    printed: str
    error: str
    steps: list[Step]


def literal(value: Any) -> str:
    """As a student would type it. Raises TypeError if the value is not plain data."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, numbers.Real):
        return repr(round(value, 9) + 0.0) if isinstance(value, float) else str(value)
    if isinstance(value, list | tuple):
        items = ", ".join(map(literal, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    raise TypeError(f"a {type(value).__name__} is not plain data")


def _shown(values: Mapping[str, Any]) -> dict[str, str]:
    shown = {}
    for name, value in values.items():
        with suppress(TypeError, ValueError, RecursionError):
            if not name.startswith("_") and len(text := literal(value)) <= LONGEST_VALUE:
                shown[name] = text
    return shown


class _Recorder(StepLimit):
    def __init__(self) -> None:
        super().__init__(MOST_STEPS)
        self.trace: list[Step] = []
        # For each running call: the line that it is in, and its variables before that line.
        self._open: dict[FrameType, tuple[int, dict[str, str]]] = {}

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if frame.f_code.co_filename == FILE and not self._stopping:
            own = getattr(frame.f_locals.get("self"), "__dict__", {})
            now = _shown({**frame.f_locals, **{f"self.{name}": value for name, value in own.items()}})
            if frame in self._open:
                line, before = self._open.pop(frame)
                changes = {name: text for name, text in now.items() if before.get(name) != text}
                if event == "return" and arg is not None:
                    changes |= _shown({RETURNED: arg})
                self.trace.append(Step(line, changes))
                self._stopping = len(self.trace) > MOST_FOLLOWED
            if event == "line":
                self._open[frame] = frame.f_lineno, now
        return super()._on_line(frame, event, arg)


@functools.lru_cache(2000)
def _compiled(text: str, file: str) -> CodeType:
    return compile(text, file, "exec", dont_inherit=True)


def run(hidden: str, definitions: str, script: str, traced: bool) -> Run:
    """The listing is `definitions` and then `script`. `hidden` defines what the question explains in words."""
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(_compiled(hidden, "<explained>"), names)
    printed, error = CappedOutput(MOST_PRINTED), ""
    limit = _Recorder() if traced else StepLimit(MOST_STEPS)
    try:
        parts = _compiled(definitions, FILE), _compiled("\n" * definitions.count("\n") + script, FILE)
        with redirect_stdout(printed), warnings.catch_warnings(action="ignore"), limit:
            for part in parts:
                exec(part, names)
    except (Exception, OutOfSteps) as raised:
        error = type(raised).__name__
    if limit.ran_out or len(printed.text) == MOST_PRINTED:
        error = ENDLESS
    return Run(printed.text, error, getattr(limit, "trace", []))


def probe(answer: object, hidden: str, definitions: str, script: str) -> Run:
    return run(hidden, definitions, script, traced=True)
