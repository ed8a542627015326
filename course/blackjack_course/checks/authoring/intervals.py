"""Judges an interval by its centre and its width."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from blackjack_course.checks.running.cases import Problem
from blackjack_course.checks.running.comparing import same, show


def close(got: float, right: float) -> bool:
    # 1.96 is itself rounded, and an answer that uses the unrounded number is no less right.
    return math.isclose(got, right, rel_tol=1e-4, abs_tol=1e-12)


@dataclass(frozen=True)
class Interval:
    """The right interval, which is also a judge of a result's `parts`."""

    low: float
    high: float
    parts: Collection[str] = ("centre", "width")

    @property
    def centre(self) -> float:
        return (self.low + self.high) / 2

    @property
    def width(self) -> float:
        return self.high - self.low

    def __call__(self, got: Any) -> Problem | None:
        text = f"returned {show(got)}; it should be {show((self.low, self.high))}."
        found = _as_interval(got)
        if found is None:
            is_pair = isinstance(got, list | tuple) and len(got) == 2
            return Problem(
                text, "return both ends of the interval, as in `return low, high`." * (not is_pair)
            )
        if all(close(getattr(found, part), getattr(self, part)) for part in self.parts):
            return None
        if close(found.width, 0) and self.width:
            return Problem(
                text, "both ends are the same. One is a margin below the centre, and one above it."
            )
        for slip, hint in _FORGIVEN.items():
            if slip(found, self):
                return Problem(text, hint, near=True)
        return Problem(text)


def _as_interval(got: Any) -> Interval | None:
    is_list = isinstance(got, list | tuple) or getattr(got, "ndim", 0) == 1
    return Interval(*got) if is_list and len(got) == 2 and all(map(is_number, got)) else None


def _swapped(got: Interval, right: Interval) -> bool:
    return close(got.width, -right.width) and close(got.centre, right.centre)


def _in_percent(got: Interval, right: Interval) -> bool:
    return close(got.width, 100 * right.width) and close(got.centre, 100 * right.centre)


def _rounded(got: Interval, right: Interval) -> bool:
    return is_rounded((got.low, got.high), (right.low, right.high))


_FORGIVEN = {
    _swapped: "the low end comes first. A minus sign swaps which end is which.",
    _in_percent: "those are percentages. Return fractions.",
    _rounded: "do not round either end.",
}


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) or getattr(value, "ndim", None) == 0


def _numbers(value: Any) -> list[float]:
    """The number, or the numbers in a list. Anything else holds none."""
    if is_number(value):
        return [value]
    is_list = isinstance(value, list | tuple) or hasattr(value, "dtype")
    return list(value) if is_list and all(map(is_number, value)) else []


def is_rounded(got: Any, right: Any) -> bool:
    """Whether the number, or each number, is the right one rounded to two or more places."""
    rounded = ([round(number, places) for number in _numbers(right)] for places in range(2, 10))
    return any(_numbers(got)) and any(same(_numbers(got), numbers) for numbers in rounded)
