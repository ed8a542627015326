"""Probes for what costs a penalty in lesson 04: a loop, or a change to the table that was given."""

import dis
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from blackjack_course.checks.authoring.arguments import call_ignoring_crash
from blackjack_course.checks.running.crashes import is_students

_DISGUISES = ("vectorize", "frompyfunc", "apply_along_axis")


def loops_used(answer: Callable[..., Any], *args: Any) -> list[str]:
    """Call `answer`, and name the loops in the student's functions that ran, helpers included."""
    ran: dict[CodeType, dict[str, Any]] = {}
    disguises: list[str] = []

    def on_event(frame: FrameType, event: str, arg: Any) -> None:
        if event != "call":
            return
        if is_students(frame):
            ran[frame.f_code] = frame.f_globals
        # A function can be vectorised outside the answer, or imported under another name.
        elif frame.f_back and is_students(frame.f_back):
            name = frame.f_code.co_qualname.partition(".")[0]
            if name in _DISGUISES:
                disguises.append(f"np.{name}")

    before = sys.getprofile()
    sys.setprofile(on_event)
    try:
        call_ignoring_crash(answer, *args)
    finally:
        sys.setprofile(before)
    found = [loop for code, names in ran.items() for loop in _loops_in(code, names)]
    return list(dict.fromkeys(disguises + found))


def _loops_in(code: CodeType, names: dict[str, Any]) -> Iterator[str]:
    where = code.co_qualname.partition(".")[0]
    for step in dis.get_instructions(code):
        # From Python 3.12, exception handlers come last and jump back, which is no loop.
        if step.opname == "PUSH_EXC_INFO" and sys.version_info >= (3, 12):
            return
        if step.opname == "FOR_ITER" or "JUMP_BACKWARD" in step.opname:
            yield f"a loop or comprehension in {where}"
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in _DISGUISES:
            yield f"np.{step.argval}"
        elif step.opname == "LOAD_GLOBAL":
            value: Any = names.get(step.argval, map if step.argval == "map" else None)
            if value is map:
                yield "map"
            elif type(value).__name__ == "ufunc" and "vectorized" in value.__name__:
                yield "np.frompyfunc"
