"""Lesson 03's warm-ups."""

from typing import Any

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.dealer.exercises import check
from blackjack_course.checks.dealer.probes import seeded_result
from blackjack_course.checks.running.comparing import show

__all__ = ["check"]


@check.warm_up("weeks_to_save", hints=[Hint("both variables start at 0, and both change inside the loop.")])
def _weeks_to_save() -> list[Case]:
    return [Case((price,), weeks) for price, weeks in {40: 3, 1: 1, 30: 2, 100: 7}.items()]


@check.warm_up(
    "first_heavy",
    hints=[Hint("start at index 0, move on while the parcel is not heavy, and return the index.")],
)
def _first_heavy() -> list[Case]:
    places = [([8, 3, 12, 5], 2), ([20, 30], 0), ([10, 11], 1), ([1, 2, 3, 4, 50], 4)]
    return [Case((parcels,), index) for parcels, index in places]


@check.warm_up("with_joker", hints=[Hint("copy the list, append to the copy, and return the copy.")])
def _with_joker() -> list[Case]:
    return [
        Case((["K", "7"],), ["K", "7", "Joker"]),
        Case((["A"],), ["A", "Joker"]),
        left_unchanged("with_joker", ["A"]),
    ]


@check.warm_up("speaking_order", hints=[Hint("copy the list, shuffle the copy, and return the copy.")])
def _speaking_order() -> list[Case]:
    # Enough names that a fair shuffle never leaves them in order.
    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kai", "Li", "Mo"]

    def judge(got: Any) -> str | None:
        is_right = sorted(got) == names and list(got) != names
        return None if is_right else f"returned {show(got)}; it should hold each name once, in a new order."

    return [Case((names,), judge, probe=seeded_result), left_unchanged("speaking_order", names)]


def _sixes(trials: int) -> Case:
    def judge(rate: Any) -> str | None:
        if not isinstance(rate, int | float) or not 0 <= rate <= 1:
            return f"returned {show(rate)}, which is not a fraction from 0 to 1."
        if not plausible_count(round(rate * trials), trials, 1 / 6):
            return f"returned {show(rate)}, too far from the truth to be luck."
        if abs(rate - round(rate * trials) / trials) > 0.00501:
            return f"returned {show(rate)}, which no number of sixes out of {trials} can give."
        return None

    return Case((trials,), judge, probe=seeded_result)


@check.warm_up(
    "six_rate", hints=[Hint("throw the die inside the loop, count the sixes, and divide after the loop.")]
)
def _six_rate() -> list[Case]:
    return [_sixes(20_000), _sixes(10)]


check.warm_up_value(
    "pizza_bill", 16, hints=[Hint("give the size as a plain argument, and the delivery charge by its name.")]
)


@check.warm_up("count_votes", hints=[Hint("give a name its 0 when you first meet it, and add 1 every time.")])
def _count_votes() -> list[Case]:
    return [
        Case((["Ana", "Bo", "Ana"],), {"Ana": 2, "Bo": 1}),
        Case((["Cy", "Di", "Cy", "Cy", "Ed"],), {"Cy": 3, "Di": 1, "Ed": 1}),
    ]


@check.warm_up(
    "goals_per_match", hints=[Hint("loop over the keys, and look each one up in both dictionaries.")]
)
def _goals_per_match() -> list[Case]:
    return [
        Case(({"home": 6, "away": 1}, {"home": 3, "away": 2}), {"home": 2.0, "away": 0.5}),
        Case(
            ({"cup": 0, "league": 9, "tour": 3}, {"tour": 1, "cup": 2, "league": 6}),
            {"cup": 0.0, "league": 1.5, "tour": 3.0},
        ),
    ]
