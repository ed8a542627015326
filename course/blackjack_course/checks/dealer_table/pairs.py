"""Cases and hints for the two exercises that return two arrays: one about totals, and one about cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from blackjack_course.checks import Case, Hint, Miss, Problem
from blackjack_course.checks.authoring.evidence import code_of, wrote
from blackjack_course.checks.dealer_table.stages import Evidence
from blackjack_course.checks.running.comparing import same, show

TOTALS, CARDS = 0, 1
_RETURN_BOTH = (
    "return two rows of numbers with a comma between them: that for the totals, then that for the cards."
)


def _pair_problem(got: Any) -> Problem | None:
    text = f"returned {show(got)}, which is not two arrays."
    if not isinstance(got, list | tuple | np.ndarray) or len(got) != 2:
        return Problem(text, _RETURN_BOTH, general=True)
    if any(np.ndim(one) != 1 for one in got):
        return Problem(text, "print the shape of each result. Each must be one row of numbers.", general=True)
    return None


@dataclass(frozen=True)
class FinalResult:
    """Judges one of the two results of final_results."""

    which: int
    right: Any

    def __call__(self, got: Any) -> Problem | str | None:
        if problem := _pair_problem(got):
            return problem
        if same(got[self.which], self.right):
            return None
        what = ("final totals", "numbers of cards")[self.which]
        return f"gave {show(got[self.which])} as the {what}; they should be {show(self.right)}."


@dataclass(frozen=True)
class Percentages:
    """Judges one of the two results of probabilities. `right` is not rounded."""

    which: int
    right: Any
    rounded: bool

    def __call__(self, got: Any) -> Problem | str | None:
        if problem := _pair_problem(got):
            return problem
        given, what = np.asarray(got[self.which]), ("the totals 17 to 26", "2 to 10 cards")[self.which]
        text = f"gave {show(given)} for {what}; it should be {show(self.right.round(1))}."
        if not _close(given, self.right):
            return text
        if self.rounded and not _close(given, given.round(1), 1e-5):
            return Problem(text, "round each percentage to one decimal.")
        return None


def final_result(reached: Any, which: int, right: Any) -> Case:
    return Case((reached,), FinalResult(which, right))


def percentages(results: tuple[Any, Any], which: int, hands: Sequence[int], *, rounded: bool = False) -> Case:
    """`hands` is how many hands had each outcome."""
    return Case(results, Percentages(which, 100 * np.array(hands) / sum(hands), rounded))


def _close(given: Any, right: Any, slack: float = 0.05001) -> bool:
    """The usual slack allows either way of rounding a half."""
    return given.dtype.kind in "iuf" and given.shape == right.shape and np.allclose(given, right, 0, slack)


def _is(test: Callable[..., Any], which: int | None = None) -> Evidence:
    """Whether `test(given array, right array, *arguments)` holds for the result that this miss is about."""

    def holds(miss: Miss) -> bool:
        judge = miss.expected
        return which in (None, judge.which) and bool(
            test(np.asarray(miss.got[judge.which]), judge.right, *miss.args)
        )

    return holds


def _always(evidence: Evidence) -> Evidence:
    """Whether every miss about the same result shows this."""
    return lambda miss: all(
        evidence(other) for other in miss.everything if other.expected.which == miss.expected.which
    )


def results_swapped(miss: Miss) -> bool:
    return _close(np.asarray(miss.got[1 - miss.expected.which]), miss.expected.right)


SWAPPED = Hint("the final totals come first, and the numbers of cards second.", _always(results_swapped))

NOT_A_PAIR = [
    Hint(
        "the first return ends the function, so the second never runs. Use one, with a comma between the results.",
        wrote(r"(?m)^( +)return .*\n\s*?^\1return "),
    ),
    Hint(_RETURN_BOTH, lambda miss: miss.got is not None and miss.problem.hint == _RETURN_BOTH),
]

FINAL_RESULTS = [
    *NOT_A_PAIR,
    SWAPPED,
    Hint(
        "with no axis, NumPy makes one number of the whole table. You need one for each row.",
        _always(_is(lambda given, right, reached: given.ndim == 0)),
    ),
    Hint(
        "this is one number for each column. Each row is one hand, so work along the rows.",
        _always(_is(lambda given, right, reached: given.shape == (9,) != right.shape)),
    ),
    Hint(
        "the last column is mostly 0. The final total is the last in its row that is not 0: "
        "how does it compare with the others?",
        _always(_is(lambda given, right, reached: same(given, reached[:, -1]), TOTALS)),
    ),
    Hint(
        "each total already includes the cards before it, so do not add the totals up.",
        _always(_is(lambda given, right, reached: same(given, reached.sum(axis=1)), TOTALS)),
    ),
    Hint(
        "every count is one too low: the first column already stands for two cards.",
        _always(_is(lambda given, right, reached: same(given, right - 1), CARDS)),
    ),
    Hint(
        "every count is one too high: a row with a single total is a hand of two cards.",
        _always(_is(lambda given, right, reached: same(given, right + 1), CARDS)),
    ),
    Hint(
        "this adds up the totals themselves. To count them, add up a mask.",
        _always(_is(lambda given, right, reached: set(given - reached.sum(axis=1)) <= {0, 1, 2}, CARDS)),
    ),
    Hint(
        "this counts the zeros. The totals that were reached are the others.",
        _always(_is(lambda given, right, reached: set(given + right) <= {10, 11, 12}, CARDS)),
    ),
    Hint(
        "every total that is not 0 was reached. "
        "The last is the final total, and each after the first took one more card."
    ),
]

_as_text = _is(lambda given, right, *_: _close(np.char.strip(given, "% ").astype(float), right))
_as_fractions = _is(
    lambda given, right, *_: any(_close(given, (right / 100).round(places), 0.00051) for places in (1, 2, 9))
)
_list_repeated = _is(lambda given, right, *_: _close(given, np.tile(right / 100, 100)))
_last_missing = _is(lambda given, right, *_: _close(given, right[:-1]))
_first_missing = _is(lambda given, right, *_: _close(given, right[1:]))
_zeros_missing = _is(lambda given, right, *_: _close(given, right[right > 0]))
_rounded_early = _is(
    lambda given, right, *_: _close(given, right.round(), 1e-5) or _close(given, right.round(-1), 1e-5)
)


def _argument_unused(miss: Miss) -> bool:
    """The result is all zeros, and its argument is named only on the def line."""
    name = ("final_totals", "card_counts")[miss.expected.which]
    return not np.any(miss.got[miss.expected.which]) and code_of(miss).count(name) == 1


PROBABILITIES = [
    *NOT_A_PAIR,
    SWAPPED,
    Hint(
        "round() takes one number. np.round rounds a whole array or list.",
        lambda miss: "__round__" in miss.error,
    ),
    Hint(
        "return numbers, not text. The per cent sign is added when they are printed.",
        _is(lambda given, right, *_: given.dtype.kind == "U"),
    ),
    Hint(
        "multiplying a list repeats it. Make it an array first.",
        _is(lambda given, right, *_: len(given) == 100 * len(right)),
    ),
    Hint(
        "the last outcome is missing. A range stops before its end, and here both ends are included.",
        _always(_last_missing),
    ),
    Hint("the first outcome is missing. Totals start at 17, and hands at 2 cards.", _always(_first_missing)),
    Hint("an outcome that never occurs keeps its place, with a 0.", _always(_zeros_missing)),
    Hint("these are fractions of 1. A percentage is out of 100.", _always(_as_fractions)),
    Hint("keep one decimal, and round last of all, once you have the percentage.", _always(_rounded_early)),
    Hint(
        "these count the hands. A percentage also divides by the number of hands.",
        _always(
            _is(lambda given, right, hands, _: any(_close(given * k / len(hands), right) for k in (1, 100)))
        ),
    ),
    Hint(
        "there are not always a thousand hands. Divide by the number of hands that you were given.",
        _always(_is(lambda given, right, hands, _: _close(given, right * len(hands) / 1000))),
    ),
    Hint(
        "there are ten totals, from 17 to 26, and nine numbers of cards, from 2 to 10. "
        "Look at the ends of your ranges.",
        _is(lambda given, right, *_: len(given) != len(right)),
    ),
    Hint(
        "one argument is never used. Count the totals in `final_totals`, and the cards in `card_counts`.",
        _argument_unused,
    ),
    Hint("count the hands with exactly each outcome, in the right one of the two arguments."),
]


def probabilities_is_near(miss: Miss) -> bool:
    """The right shares, in the wrong form."""
    if np.asarray(miss.got[miss.expected.which]).dtype.kind == "U":
        return _as_text(miss)
    forms = (
        results_swapped,
        _as_fractions,
        _list_repeated,
        _last_missing,
        _first_missing,
        _zeros_missing,
        _rounded_early,
    )
    return any(form(miss) for form in forms)
