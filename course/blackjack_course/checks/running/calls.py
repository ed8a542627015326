"""Runs an answer on a batch of calls, and turns whatever happens into plain data."""

import builtins
import importlib
import io
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from blackjack_course import mode
from blackjack_course.checks.running import plain
from blackjack_course.checks.running.crashes import describe_crash, last_student_frame
from blackjack_course.checks.running.forbidden_calls import CallWatcher
from blackjack_course.checks.running.redirection import redirected
from blackjack_course.checks.running.watchdog import TooSlow

MOST_PRINTED = 400
ENDED = "ended the Python process"
OUT_OF_MEMORY = "used up all the memory that it may have"
_UNTRACED = nullcontext()


class Call(NamedTuple):
    """`probe` is "module:function", or empty to call the answer itself. `args` is encoded."""

    probe: str
    args: Any


class Outcome(NamedTuple):
    """`value` is encoded. `unwritten` names the function that raised NotImplementedError."""

    value: Any = None
    printed: str = ""
    error: str = ""
    unwritten: str = ""


@dataclass
class Batch:
    """An outcome for each call that ended. `stopped` says why the next call did not.

    `refused` has the barred functions that the answer called.
    """

    outcomes: list[Outcome] = field(default_factory=list)
    stopped: str = ""
    refused: list[str] = field(default_factory=list)


class CappedOutput(io.TextIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    encoding = "utf-8"

    def __init__(self, most: int = MOST_PRINTED) -> None:
        self.text, self._most = "", most

    def write(self, text: str) -> int:
        if len(self.text) < self._most:
            self.text += text[: self._most - len(self.text)]
        return len(text)


def too_slow(seconds: float, place: str = "") -> str:
    return f"was still running after {seconds:g} seconds" + (f"\nat {place}" if place else "")


def refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() was called, but nobody is there to type")


@contextmanager
def replaced(owner: Any, name: str, stand_in: Any) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextmanager
def unattended() -> Iterator[None]:
    with (
        redirected(builtins, "input", refuse_input),
        redirected(time, "sleep", lambda seconds: None),
        redirected(sys, "stderr", CappedOutput()),
        warnings.catch_warnings(action="ignore"),
    ):
        yield


def run_into(batch: Batch, answer: Any, calls: Sequence[Call], watch: CallWatcher) -> None:
    """Fill `batch` call by call, so that what was done survives if the rest is cut short."""
    watch.notice_answer(answer)
    with unattended():
        for call in calls:
            try:
                batch.outcomes.append(run_one(answer, call))
            except MemoryError:
                batch.stopped = OUT_OF_MEMORY
                break


def run_one(answer: Any, call: Call, tracer: AbstractContextManager[None] = _UNTRACED) -> Outcome:
    """A `tracer` slows all that it follows, so it is on only while the student's code may run."""
    function, args = answer, plain.decode(call.args)
    if call.probe:
        module, name = call.probe.split(":")
        function, args = getattr(importlib.import_module(module), name), (answer, *args)
    printed = CappedOutput()
    try:
        with redirected(sys, "stdout", printed), tracer:
            value = plain.encode(function(*args))
        return Outcome(value, printed.text)
    except (TooSlow, MemoryError):
        raise
    except plain.NotPlain as error:
        return Outcome(error=f"The result cannot be checked: {error}")
    except NotImplementedError as error:
        place = last_student_frame(error)
        return Outcome(error=describe_crash(error), unwritten=place[0].f_code.co_qualname if place else "")
    except BaseException as error:
        # The stop button of a notebook must still work.
        if isinstance(error, KeyboardInterrupt) and not mode.grading():
            raise
        return Outcome(printed=printed.text, error=describe_crash(error))
