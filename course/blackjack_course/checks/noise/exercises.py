"""Visible checks for lesson 07."""

from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Problem
from blackjack_course.checks.authoring.evidence import raised, wrote
from blackjack_course.checks.authoring.intervals import Interval
from blackjack_course.checks.authoring.known_results import either, is_multiple, rounded, slipped, times
from blackjack_course.checks.noise import hints
from blackjack_course.checks.noise.probes import paired
from blackjack_course.checks.running.comparing import same, show

check = Checker(__package__)


@check.exercise("standard_error", hints=hints.STANDARD_ERROR, near=either(rounded, times(100)))
def _standard_error() -> list[Case]:
    return [
        Case(([1, 1, 1, -1],), 0.5),
        Case(([1, 0, -1],), 0.57735026919),
        Case(([0, 0, 0],), 0.0),
        Case(([1.5, -1, 0, -1, 1],), 0.509901951359),
    ]


@check.exercise("edge_interval", hints=hints.EDGE_INTERVAL)
def _edge_interval() -> list[Case]:
    return [
        Case(([-1, -1, -1, 1],), Interval(-0.48, 1.48)),
        Case(([1.5, -1, 0, -1, 1],), Interval(-1.09940782466, 0.89940782466)),
        Case(([-1] * 5,), Interval(1, 1)),
    ]


@check.exercise("rounds_needed", hints=hints.ROUNDS_NEEDED, near=slipped)
def _rounds_needed() -> list[Case]:
    needed = {(1, 0.1): 385, (1, 0.05): 1537, (0.5, 0.03): 1068, (1.15, 0.003): 564_502}
    return [Case(arguments, rounds) for arguments, rounds in needed.items()]


def differences(
    first: int, second: int, shoes: list[list[str]], right: list[float], in_turn: list[float], *parts: str
) -> Case:
    """`in_turn` is what comes out if the second strategy gets the cards that the first left over.

    `parts` are what this case looks at: the "cards" played, the differences' "signs", and the "shoes".
    """

    def judge(got: dict[str, Any]) -> Problem | None:
        found, used_up = got["differences"], got["shoes"] != shoes
        text = f"returned {show(found)}; it should be {show(right)}."
        if not hasattr(found, "__len__") or len(found) != len(shoes):
            return Problem(
                text,
                "return a list with one difference for each shoe. Append inside the loop, and return after it.",
            )
        if same(found, in_turn) or is_multiple(found, in_turn, -1):
            if "cards" in parts or ("signs" in parts and not same(found, in_turn)):
                return Problem(text, _NO_COPY if used_up else _ONE_COPY)
        elif is_multiple(found, right, -1) or same(found, [abs(value) for value in right]):
            if "signs" in parts and not same(found, right):
                return Problem(text, "take the second result away from the first, and keep the sign.")
        elif not same(found, right):
            return Problem(text)
        if "shoes" in parts and used_up:
            hint = "the caller may want these shoes again, so each strategy needs a copy, the last one too."
            return Problem("took cards out of the shoes that it was given.", hint)
        return None

    where = f"the shoe {show(shoes[0])}" if len(shoes) == 1 else f"{len(shoes)} shoes"
    says = f"With a first strategy that stands on {first}, a second on {second}, and {where}, it"
    return Case((first, second, shoes), judge, probe=paired, says=says)


_NO_COPY = (
    "play_shoe uses cards up, so the second strategy got different ones. Give each its own copy of the shoe. "
    "A second name, or a copy of the outer list, does not copy a shoe."
)
_ONE_COPY = (
    "both strategies play from one copy, so the second gets the cards that the first left over. "
    "Make a new copy for each of them."
)


@check.exercise(
    "paired_differences",
    hints=[
        Hint("`play_shoe` takes the strategy first, and then one shoe.", raised("is not a shoe")),
        Hint(
            "`shoes` is a list of shoes. Hand `play_shoe` one of them at a time.",
            raised("[", "is not a card"),
        ),
        Hint("play the shoes as they are given, with no new cards or shuffle.", wrote("shuffle|play_one")),
        Hint(
            "use the strategies that are handed in, `first` and `second`.",
            wrote(r"play_shoe\(\s*(basic|conservative)\b"),
        ),
        Hint("play each shoe once with `first` and once with `second`, each on a copy, and subtract."),
    ],
)
def _paired_differences() -> list[Case]:
    tops = ["10 10 4 8 6", "10 6 3 10 K", "A 9 K 7", "9 10 7 7 A"]
    shoes = [f"{top} 10 9 9 10 10 10 9 9".split() for top in tops]
    everything = ("cards", "signs", "shoes")
    return [
        differences(17, 12, shoes[:2], [2, -2], [1, -1], *everything),
        differences(12, 17, shoes, [-2, 2, 0, -1], [0, 1, 1.5, -2], *everything),
    ]


@check.exercise("cheaper", hints=hints.CHEAPER, near=slipped)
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
