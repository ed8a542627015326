"""Visible checks and hints for lesson 07."""

import math
from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.core.comparing import same, show
from blackjack_course.checks.core.stand_ins import stands_on
from blackjack_course.checks.noise.probes import paired, with_error
from blackjack_course.toolbox import play_shoe

check = Checker()

REACH = 1.96


def _times(factor: Callable[[int], float]) -> Callable[[Miss], bool]:
    """Whether the result is the right one times `factor(number of results)`."""
    return lambda miss: same(miss.got, miss.expected * factor(len(miss.args[0])))


@check.exercise(
    "standard_error",
    hints=[
        Hint(
            "the standard deviation of a sample divides by one less than the count. NumPy needs ddof=1 for that.",
            _times(lambda count: math.sqrt((count - 1) / count)),
        ),
        Hint(
            "that is the standard deviation: how far one round strays. The mean of many strays less.",
            _times(math.sqrt),
        ),
        Hint("divide by the square root of the count, not the count.", _times(lambda count: count**-0.5)),
        Hint("return the figure unrounded.", lambda miss: abs(miss.got - miss.expected) < 0.005),
        Hint(
            "work out the standard deviation of these very results, then allow for how many there are. "
            'The "one less" belongs inside the standard deviation only.'
        ),
    ],
)
def _standard_error() -> list[Case]:
    return [
        Case(([1, 1, 1, -1],), 0.5),
        Case(([1, 0, -1],), 1 / math.sqrt(3)),
        Case(([0, 0, 0],), 0.0),
        Case(([1.5, -1, 0, -1, 1],), math.sqrt(0.26)),
    ]


def interval(results: list[float], edge: float, error: float, *parts: str) -> Case:
    """`parts` are what this case looks at: the interval's "centre", its "width", or both."""

    def judge(got: Any) -> Problem | None:
        right = (edge - REACH * error, edge + REACH * error)
        text = f"returned {show(got)}; it should be {show(right)}."
        if got is None or isinstance(got, int | float | str) or len(got) != 2:
            return Problem(text, "return both ends of the interval, as in `return low, high`.")
        low, high = got[0], got[1]
        centre, reach = (low + high) / 2, (high - low) / 2
        if "centre" in parts and not same(centre, edge):
            if same(centre, -edge):
                return Problem(text, "the results are the player's gains, so the edge is minus their mean.")
            if same(centre, 100 * edge):
                return Problem(text, "those are percentages. Return fractions.")
            return Problem(text, "the estimated edge lies exactly in the middle. Do not round either end.")
        # 1.96 is itself rounded, and an answer that uses the unrounded number is no less right.
        if "width" in parts and not math.isclose(reach, REACH * error, rel_tol=1e-4, abs_tol=1e-12):
            if reach < 0:
                return Problem(text, "the low end comes first. A minus sign swaps which end is which.")
            return Problem(text, "the interval reaches 1.96 standard errors to each side of its centre.")
        return None

    return Case((results, error), judge, probe=with_error, says=f"edge_interval({show(results)})")


@check.exercise("edge_interval")
def _edge_interval() -> list[Case]:
    return [
        interval([-1, -1, -1, 1], 0.5, 0.5, "centre", "width"),
        interval([1.5, -1, 0, -1, 1], -0.1, math.sqrt(0.26), "centre", "width"),
        interval([-1] * 5, 1.0, 0.0, "centre", "width"),
    ]


@check.exercise(
    "rounds_needed",
    hints=[
        Hint("nobody can play part of a round. Return a whole number.", lambda miss: miss.got % 1),
        Hint(
            "round up: with one round fewer, the margin is still a little too wide.",
            lambda miss: miss.got == miss.expected - 1,
        ),
        Hint(
            "the margin shrinks with the square root of the rounds, so undo that by squaring. In Python that is ** 2.",
            lambda miss: abs(miss.got - math.sqrt(miss.expected)) < 1,
        ),
        Hint(
            "the margin is 1.96 standard errors, not one or two. And round up last of all, after squaring.",
            lambda miss: any(abs(miss.got - miss.expected * (reach / REACH) ** 2) < 2 for reach in (1, 2)),
        ),
        Hint("solve the margin's formula for the rounds. Everything gets squared, the deviation too."),
    ],
)
def _rounds_needed() -> list[Case]:
    needed = {(1, 0.1): 385, (1, 0.05): 1537, (0.5, 0.03): 1068, (1.15, 0.003): 564_502, (1, 3): 1}
    return [Case(arguments, rounds) for arguments, rounds in needed.items()]


def differences(first: int, second: int, shoes: list[list[str]], *parts: str) -> Case:
    """`parts` are what this case looks at: the differences' "sizes", their "signs", the "shoes"."""
    firsts, seconds = (
        [play_shoe(stands_on(lowest), list(shoe)) for shoe in shoes] for lowest in (first, second)
    )
    right = [one - other for one, other in zip(firsts, seconds, strict=True)]

    def judge(got: dict[str, Any]) -> Problem | None:
        found = got["differences"]
        text = f"returned {show(found)}; it should be {show(right)}."
        if found is None or isinstance(found, int | float) or len(found) != len(shoes):
            return Problem(text, "return a list with one difference for each shoe, after the loop has ended.")
        sizes = same([abs(value) for value in found], [abs(value) for value in right])
        if "sizes" in parts and not sizes:
            if got["shoes"] != shoes:
                hint = "play_shoe uses cards up, so the second strategy got different ones. Give each its own copy."
                return Problem(text, hint)
            return Problem(
                text, "both strategies must play the very same shoe, as it is, with no new shuffle."
            )
        if "signs" in parts and not same(found, right):
            return Problem(
                text, "take the second strategy's result away from the first's, and keep the sign."
            )
        if "shoes" in parts and got["shoes"] != shoes:
            hint = "the caller may want these shoes again, so the second strategy needs a copy too."
            return Problem("took cards out of the shoes that it was given.", hint)
        return None

    where = f"the shoe {show(shoes[0])}" if len(shoes) == 1 else f"{len(shoes)} shoes"
    says = f"With a first strategy that stands on {first}, a second on {second}, and {where}, it"
    return Case((first, second, shoes), judge, probe=paired, says=says)


@check.exercise("paired_differences")
def _paired_differences() -> list[Case]:
    tops = ["10 10 4 8 6", "10 6 3 10 K", "A 9 K 7", "9 10 7 7 A"]
    shoes = [f"{top} 10 9 9 10 10 10 9 9".split() for top in tops]
    everything = ("sizes", "signs", "shoes")
    return [differences(17, 12, shoes[:1], *everything), differences(12, 17, shoes, *everything)]


@check.exercise(
    "cheaper",
    hints=[
        Hint(
            'the only three answers are "First", "Second" and "Cannot tell".',
            lambda miss: miss.got not in ("First", "Second", "Cannot tell"),
        ),
        Hint("an interval that ends exactly on 0 still includes 0.", lambda miss: 0 in miss.args),
        Hint(
            "this interval includes 0, so either could be cheaper, wherever its middle lies.",
            lambda miss: miss.expected == "Cannot tell",
        ),
        Hint("the interval is for the first edge minus the second, and the lower edge is the cheaper."),
    ],
)
def _cheaper() -> list[Case]:
    verdicts = {
        (-0.05, -0.01): "First",
        (0.01, 0.05): "Second",
        (-0.05, 0.01): "Cannot tell",
        (-0.01, 0.05): "Cannot tell",
        (0, 0.05): "Cannot tell",
        (-0.05, 0): "Cannot tell",
    }
    return [Case(ends, verdict) for ends, verdict in verdicts.items()]
