"""Cases for the two exercises that return two arrays: one about totals, and one about cards."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.running.comparing import same, show


def _two_arrays(args: tuple[Any, ...], judge: Callable[[list[Any]], str | None]) -> Case:
    def judge_pair(got: Any) -> Problem | str | None:
        is_pair = isinstance(got, list | tuple | np.ndarray) and len(got) == 2
        if is_pair and all(np.ndim(one) == 1 for one in got):
            return judge([np.asarray(one) for one in got])
        hint = "one `return` gives both, with a comma between them. Each must be one row of numbers."
        return Problem(f"returned {show(got)}, which is not two arrays.", hint, general=True)

    return Case(args, judge_pair)


def final_result(reached: Any, which: int, right: Any) -> Case:
    """Judges the final totals if `which` is 0, and the numbers of cards if it is 1."""
    what = ("final totals", "numbers of cards")[which]

    def judge(got: list[Any]) -> str | None:
        if same(got[which], right):
            return None
        return f"gave {show(got[which])} as the {what}; they should be {show(right)}."

    return _two_arrays((reached,), judge)


def percentages(results: tuple[Any, Any], *hands: Sequence[int]) -> list[Case]:
    """Three cases: the totals, the cards, and the rounding. `hands` has how many hands had each outcome."""
    right = [100 * np.array(counts) / sum(counts) for counts in hands]

    def wrong(got: list[Any], which: int) -> str:
        what = ("the totals 17 to 26", "2 to 10 cards")[which]
        return f"gave {show(got[which])} for {what}; it should be {show(right[which].round(1))}."

    def figures(which: int) -> Case:
        return _two_arrays(
            results, lambda got: None if _close(got[which], right[which]) else wrong(got, which)
        )

    def rounding(got: list[Any]) -> str | None:
        """It can be seen in either result that has the right figures."""
        close = [which for which in (0, 1) if _close(got[which], right[which])]
        unrounded = [which for which in close if not _close(got[which], got[which].round(1), 1e-5)]
        return wrong(got, min(unrounded, default=0)) if unrounded or not close else None

    return [figures(0), figures(1), _two_arrays(results, rounding)]


def _close(given: Any, right: Any, slack: float = 0.05001) -> bool:
    """The usual slack allows either way of rounding a half."""
    return given.dtype.kind in "iuf" and given.shape == right.shape and np.allclose(given, right, 0, slack)
