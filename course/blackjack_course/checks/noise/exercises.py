"""Visible checks for lesson 07."""

from typing import Any

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.authoring.evidence import raised
from blackjack_course.checks.authoring.intervals import Interval
from blackjack_course.checks.noise.probes import paired, shoes_afterwards
from blackjack_course.checks.running.comparing import show

check = Checker(__package__)


@check.exercise(
    "standard_error",
    hints=[Hint("work out the standard deviation of these results, and then allow for how many there are.")],
)
def _standard_error() -> list[Case]:
    return [
        Case(([1, 1, 1, -1],), 0.5),
        Case(([1, 0, -1],), 0.57735026919),
        Case(([0, 0, 0],), 0.0),
        Case(([1.5, -1, 0, -1, 1],), 0.509901951359),
        # It is in order already, since sorting it would do no harm.
        left_unchanged("standard_error", [-1, 0, 1, 1.5]),
    ]


@check.exercise(
    "edge_interval",
    hints=[
        Hint("a minus sign does not work on a whole list. Take the mean first.", raised("unary -: 'list'")),
        Hint("the estimated edge lies exactly in the middle, and each end is one margin away from it."),
    ],
)
def _edge_interval() -> list[Case]:
    return [
        Case(([-1, -1, -1, 1],), Interval(-0.48, 1.48)),
        Case(([1.5, -1, 0, -1, 1],), Interval(-1.09940782466, 0.89940782466)),
        Case(([-1] * 5,), Interval(1, 1)),
    ]


@check.exercise(
    "rounds_needed",
    hints=[Hint("solve the margin's formula for the rounds on paper, and try your formula on the example.")],
)
def _rounds_needed() -> list[Case]:
    needed = {(1, 0.1): 385, (1, 0.05): 1537, (0.5, 0.03): 1068, (1.15, 0.003): 564_502}
    return [Case(arguments, rounds) for arguments, rounds in needed.items()]


def differences(first: int, second: int, shoes: list[list[str]], expected: Any) -> Case:
    where = " and ".join(map(show, shoes)) if len(shoes) <= 2 else f"{len(shoes)} shoes"
    says = f"With a first strategy that stands on {first}, a second on {second}, and {where}, it"
    return Case((first, second, shoes), expected, probe=paired, says=says)


def shoes_kept(shoes: list[list[str]]) -> Case:
    def judge(got: dict[str, Any]) -> str | None:
        if got["shoes"] != shoes:
            return "changed the shoes that it was given."
        return None if got["questions"] else "never asked the strategies that it was given for a play."

    return Case((shoes,), judge, probe=shoes_afterwards, says="paired_differences")


@check.exercise(
    "paired_differences",
    hints=[
        Hint("`play_shoe` takes the strategy first, and then one shoe.", raised("is not a shoe")),
        Hint("`shoes` is a list of shoes. Hand `play_shoe` one at a time.", raised("[", "is not a card")),
        Hint("play each shoe once with `first` and once with `second`, each on a copy, and subtract."),
    ],
)
def _paired_differences() -> list[Case]:
    tops = ["10 10 4 8 6", "10 6 3 10 K", "A 9 K 7", "9 10 7 7 A"]
    shoes = [f"{top} 10 9 9 10 10 10 9 9".split() for top in tops]
    return [
        differences(17, 12, shoes[:2], [2, -2]),
        differences(12, 17, shoes, [-2, 2, 0, -1]),
        shoes_kept(shoes[:2]),
    ]


@check.exercise(
    "cheaper",
    hints=[
        Hint("an interval lies wholly below 0, wholly above 0, or includes 0. Which end tells you which?")
    ],
)
def _cheaper() -> list[Case]:
    verdicts = {(-0.05, -0.01): "First", (0.01, 0.05): "Second"}
    verdicts |= dict.fromkeys([(-0.05, 0.01), (-0.01, 0.05), (0, 0.05), (-0.05, 0)], "Cannot tell")
    return [Case(ends, verdict) for ends, verdict in verdicts.items()]
