"""Cases for the four exercises that turn one table into the next, and the evidence that their hints go by."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Miss, Problem
from blackjack_course.checks.dealer_table.probes import loops_used
from blackjack_course.checks.running.calls import MOST_PRINTED
from blackjack_course.checks.running.comparing import same, show

LOOP_PENALTY = 5
Evidence = Callable[[Miss], bool]


def without_loops(name: str, *args: Any) -> Case:
    def judge(loops: list[str]) -> Problem | None:
        if not loops:
            return None
        hint = "NumPy can do this step for the whole table at once. The examples above the exercise show how."
        return Problem(f"uses {loops[0]}, which costs {LOOP_PENALTY} points in this exercise.", hint)

    return Case(args, judge, probe=loops_used, says=name)


@dataclass(frozen=True)
class WholeTable:
    """Judges a table too long to show: the message names its first wrong row. `judged` masks what counts."""

    right: Any
    judged: Any = True

    def __call__(self, got: Any) -> str | None:
        if np.shape(got) != self.right.shape:
            return f"returned a result of shape {np.shape(got)}; it should have shape {self.right.shape}."
        counted = np.where(self.judged, got, self.right)
        if same(counted, self.right):
            return None
        row = next(row for row, right in enumerate(self.right) if not same(counted[row], right))
        return f"returned {show(got[row])} in row {row}; it should be {show(self.right[row])}."


def table_case(args: tuple[Any, ...], right: Any) -> Case:
    return Case(args, right if len(right) == 1 else WholeTable(right))


def right_table(miss: Miss) -> Any:
    return getattr(miss.expected, "right", miss.expected)


def result_is(test: Callable[..., Any]) -> Evidence:
    """Whether `test(result, right table, *arguments)` holds for this miss."""
    return lambda miss: not miss.error and bool(test(np.asarray(miss.got), right_table(miss), *miss.args))


def gives(mistake: Callable[..., Any]) -> Evidence:
    """Whether the result of this miss is `mistake(right table, *arguments)`."""
    return result_is(lambda got, *tables: np.array_equal(got, mistake(*tables)))


def always(evidence: Evidence) -> Evidence:
    """Whether every wrong table shows this, so that it is no accident of one row."""
    return lambda miss: (
        evidence(miss) and all(evidence(other) for other in miss.everything if other.case.probe is None)
    )


@dataclass(frozen=True)
class Place:
    """One wrong number in a result. `given` holds its row of each argument."""

    given: tuple[list[Any], ...]
    column: int
    got: Any
    right: int


def _wrong_places(miss: Miss) -> Iterator[Place]:
    got, right = np.asarray(miss.got), right_table(miss)
    for row, column in np.argwhere(got != right):
        given = tuple(table[row].tolist() for table in miss.args)
        yield Place(given, column, got[row, column], right[row, column])


def wrong_only_where(test: Callable[[Place], Any]) -> Evidence:
    """Whether this miss has the right shape, and `test` holds at each of its wrong numbers."""
    return lambda miss: np.shape(miss.got) == right_table(miss).shape and all(map(test, _wrong_places(miss)))


def ignores_its_argument(miss: Miss) -> bool:
    """Whether the result is always one table, with as many rows as the lesson's examples or its `deals`."""
    one_table = always(lambda other: np.array_equal(other.got, miss.got))
    other_sizes = any(len(other.args[0]) != len(miss.got) for other in miss.everything)
    return len(miss.got) in (3, 1000) and other_sizes and one_table(miss)


def near_if(*slips: Evidence) -> Evidence:
    """Whether a miss shows one of these slips, or prints the right table and does not return it."""

    def is_near(miss: Miss) -> bool:
        if miss.got is None:
            return bool(miss.printed.strip()) and f"{right_table(miss)}\n"[:MOST_PRINTED] == miss.printed
        return any(slip(miss) for slip in slips)

    return is_near
