"""Calls a student's function as a check does, and turns whatever goes wrong into a notice."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from blackjack_course.checks.running import plain
from blackjack_course.checks.running.calls import OUT_OF_MEMORY, Call, run_one, too_slow, unattended
from blackjack_course.checks.running.comparing import show
from blackjack_course.checks.running.watchdog import TooSlow, time_limit
from blackjack_course.errors import InputError

RERUN = "After you edit the function, run its cell, then run this widget's cell again."
SECONDS = 2.0
_NO_ARGUMENTS = Call("", plain.encode(()))


@dataclass(frozen=True)
class Notice:
    kind: Literal["unwritten", "wrong", "crashed", "passed", "info"]
    headline: str
    detail: str = ""
    hint: str = ""


class StudentCodeError(Exception):
    """The student's function gave nothing that the widget can use."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice.headline)
        self.notice = notice


def notice_for(error: StudentCodeError | InputError) -> Notice:
    return error.notice if isinstance(error, StudentCodeError) else Notice("wrong", str(error))


def is_true_or_false(value: object) -> bool:
    """As in a check, 1 is True and 0 is False."""
    return isinstance(value, int) and value in (0, 1)


def as_list(value: Any) -> list[Any] | None:
    """As in a check, lists, tuples and arrays are alike. None for anything else."""
    items = value.tolist() if hasattr(value, "dtype") else value
    return list(items) if isinstance(items, list | tuple) else None


def _as_plain_data(value: Any) -> Any:
    """The plain data that a check would judge, so that a widget accepts the same results."""
    try:
        return plain.decode(plain.encode(value))
    except plain.NotPlain:
        return plain.Opaque("very large")


def short_repr(value: object) -> str:
    return show(value, 120)


class StudentFunction:
    """Calling it gives the student's result, or raises StudentCodeError.

    `accepts` tells a usable result from nonsense, and `returns` says the same in words. `printed` is the
    start of what the last call printed. `stuck` is true if the last call ran out of time.
    """

    def __init__(
        self,
        function: Any,
        name: str,
        *,
        returns: str = "a value",
        accepts: Callable[[Any], bool] = lambda value: value is not None,
        seconds: float = SECONDS,
    ) -> None:
        self.function, self.name, self.returns = function, name, returns
        self.accepts, self.seconds = accepts, seconds
        self.printed, self.stuck = "", False

    def __call__(self, *args: Any) -> Any:
        """Call it on copies of `args`, so that it cannot change the widget's own cards."""
        return self.call_without_copying(self.call_text(*args), *copy.deepcopy(args))

    def call_without_copying(self, call: str, *args: Any) -> Any:
        """`call` is how a notice writes this call."""
        if not callable(self.function):
            headline = (
                f"This widget needs the function {self.name}, but was given {short_repr(self.function)}."
            )
            raise StudentCodeError(
                Notice("wrong", headline, hint="Pass the function's name with no brackets after it.")
            )
        value = self.guard(lambda: _as_plain_data(self.function(*args)), call)
        if not self.accepts(value):
            headline = f"{self.name} should return {self.returns}."
            raise StudentCodeError(
                Notice("wrong", headline, f"{call} returned {short_repr(value)}", self._hint(value))
            )
        return value

    def call_text(self, *args: Any) -> str:
        return f"{self.name}({', '.join(map(short_repr, args))})"

    def guard(self, work: Callable[[], Any], call: str = "") -> Any:
        """Run any `work` that leads into the student's code, such as a method of their class."""
        call, self.printed, self.stuck = call or self.name, "", False
        # The runner would give back plain data, and a widget may need the object itself.
        results: list[Any] = []
        try:
            with unattended(), time_limit(self.seconds) as limit:
                outcome = run_one(lambda: results.append(work()), _NO_ARGUMENTS)
        except TooSlow:
            self.stuck = True
            what, _, place = too_slow(limit.seconds, limit.place).partition("\n")
            hint = f"Does every loop get nearer to its end? {RERUN}"
            raise StudentCodeError(
                Notice("crashed", f"{call} {what}, so it was stopped.", place, hint)
            ) from None
        except MemoryError:
            raise StudentCodeError(Notice("crashed", f"{call} {OUT_OF_MEMORY}.", hint=RERUN)) from None
        self.printed = outcome.printed.strip()
        if outcome.unwritten:
            name = outcome.unwritten.rpartition("<locals>.")[2]
            hint = "Write it, run its cell, then run this widget's cell again."
            raise StudentCodeError(Notice("unwritten", f"This is waiting for your {name}.", hint=hint))
        if outcome.error:
            raise StudentCodeError(Notice("crashed", f"{call} stopped with an error.", outcome.error, RERUN))
        return results[0]

    def _hint(self, value: object) -> str:
        if value is None and self.printed:
            shown = short_repr(self.printed)
            return f"It printed {shown}, but print only shows a value: return gives it back. {RERUN}"
        if value is None:
            return f"A function gives None when it ends without reaching a return. {RERUN}"
        return RERUN
