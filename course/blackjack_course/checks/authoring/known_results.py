"""Knows a mistake by the results that it gives, for a hint's `when` and an exercise's `near`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from blackjack_course.checks.authoring.evidence import Test
from blackjack_course.checks.running.cases import Case, Miss
from blackjack_course.checks.running.comparing import same


def every_miss(test: Test) -> Test:
    """The test is true of all the wrong results that have a plain right one to compare with."""

    def holds(miss: Miss) -> bool:
        misses = [other for other in miss.everything if not other.error and not callable(other.expected)]
        return bool(misses) and all(map(test, misses))

    return holds


def gives(args: tuple[Any, ...], result: Any) -> Test:
    """The answer gave this wrong result for these arguments. Choose a result that only one mistake gives."""
    return lambda miss: any(same(other.args, args) and same(other.got, result) for other in miss.everything)


def both(first: Test, second: Test) -> Test:
    return lambda miss: first(miss) and second(miss)


def either(*tests: Test) -> Test:
    return lambda miss: any(test(miss) for test in tests)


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


def is_multiple(got: Any, right: Any, factor: float) -> bool:
    return any(_numbers(got)) and same(_numbers(got), [factor * number for number in _numbers(right)])


def rounded(miss: Miss) -> bool:
    return is_rounded(miss.got, miss.expected)


def times(factor: float) -> Test:
    return lambda miss: is_multiple(miss.got, miss.expected, factor)


@dataclass(frozen=True, eq=False)
class Forgiving(Case):
    """A hidden case that knows what the right method gives when it has one small slip."""

    slips: Sequence[Any] = field(default=(), kw_only=True)


def slipped(miss: Miss) -> bool:
    """For `near`: the result is one that its case forgives."""
    return isinstance(miss.case, Forgiving) and any(same(miss.got, slip) for slip in miss.case.slips)
