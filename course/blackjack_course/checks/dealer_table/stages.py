"""Cases for the four exercises that turn one table into the next."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.authoring.arguments import first_afterwards
from blackjack_course.checks.dealer_table.probes import loops_used
from blackjack_course.checks.running.comparing import same, show

LOOP_PENALTY = 5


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
        wrong = [row for row, right in enumerate(self.right) if not same(counted[row], right)]
        row, count = wrong[0], f"It is wrong in {len(wrong)} of {len(self.right)} rows."
        return f"returned {show(got[row])} in row {row}; it should be {show(self.right[row])}. {count}"


def table_case(args: tuple[Any, ...], right: Any) -> Case:
    return Case(args, right if len(right) == 1 else WholeTable(right))


def left_unchanged(table: Any) -> Case:
    def judge(after: Any) -> Problem | None:
        hint = "the caller still needs the table as it was, so change a copy of it."
        return None if same(after, table) else Problem("changed the table that it was given.", hint)

    return Case((table,), judge, probe=first_afterwards, says="reached_totals")
