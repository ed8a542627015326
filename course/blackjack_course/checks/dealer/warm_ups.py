"""Lesson 03's warm-ups."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Case, Hint, Problem
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.authoring.evidence import always, raised
from blackjack_course.checks.dealer.exercises import check
from blackjack_course.checks.dealer.probes import cards_afterwards, seeded_result
from blackjack_course.checks.running.comparing import show

__all__ = ["check"]


@check.warm_up(
    "weeks_to_save",
    hints=[
        Hint(
            "having exactly the price is enough. The loop continues only while you have less.",
            always(lambda miss: miss.args[0] % 15 == 0 and miss.got == miss.expected + 1),
        ),
        Hint("return the weeks, and not the money.", always(lambda miss: miss.got == 15 * miss.expected)),
        Hint("both variables start at 0, and both change inside the loop."),
    ],
)
def _weeks_to_save() -> list[Case]:
    return [Case((price,), weeks) for price, weeks in {40: 3, 1: 1, 30: 2, 100: 7}.items()]


@check.warm_up(
    "first_heavy",
    hints=[
        Hint(
            "return the index, and not the weight.",
            always(lambda miss: miss.got == miss.args[0][miss.expected]),
        ),
        Hint("10 is not greater than 10.", always(lambda miss: miss.args[0][miss.got] == 10)),
        Hint("start at index 0, and move on while the parcel there is not heavy."),
    ],
)
def _first_heavy() -> list[Case]:
    places = [([8, 3, 12, 5], 2), ([20, 30], 0), ([10, 11], 1), ([1, 2, 3, 4, 50], 4)]
    return [Case((parcels,), index) for parcels, index in places]


def _on_a_copy(items: list[str], is_right: Callable[[Any], bool], wanted: str) -> Case:
    def judge(after: dict[str, Any]) -> Problem | None:
        if after["cards"] != items:
            hint = "an argument is a second name for the caller's list. Make a copy with `list`, and change that."
            return Problem(f"changed its list to {show(after['cards'])}.", hint)
        if after["hand"] is None:
            return Problem("returned None.", "`append` and `shuffle` give back None. Return the list itself.")
        return None if is_right(after["hand"]) else Problem(f"returned {show(after['hand'])}; {wanted}.")

    return Case((items,), judge, probe=cards_afterwards)


@check.warm_up("with_joker", hints=[Hint("copy the list, append to the copy, and return the copy.")])
def _with_joker() -> list[Case]:
    return [
        _on_a_copy(["K", "7"], lambda got: got == ["K", "7", "Joker"], 'it should be ["K", "7", "Joker"]'),
        _on_a_copy(["A"], lambda got: got == ["A", "Joker"], 'it should be ["A", "Joker"]'),
    ]


@check.warm_up("speaking_order", hints=[Hint("copy the list, shuffle the copy, and return the copy.")])
def _speaking_order() -> list[Case]:
    # Enough names that a fair shuffle never leaves them in order.
    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kai", "Li", "Mo"]
    wanted = "it should hold each name once, in a new order"
    return [_on_a_copy(names, lambda got: sorted(got) == names and got != names, wanted)]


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
    "six_rate",
    hints=[
        Hint(
            "divide the count by the number of trials.",
            lambda miss: isinstance(miss.got, int) and miss.got > 1,
        ),
        Hint("throw the die inside the loop, count the sixes, and return the fraction after the loop."),
    ],
)
def _six_rate() -> list[Case]:
    return [_sixes(20_000), _sixes(10)]


check.warm_up_value(
    "pizza_bill",
    16,
    hints=[
        Hint(
            "a plain second argument is the toppings. Name the one that you mean.",
            lambda miss: miss.got == 20,
        ),
        Hint("give the size as a plain argument, and the delivery charge by its name."),
    ],
)


@check.warm_up(
    "count_votes",
    hints=[
        Hint("give a name its 0 before you add to it.", raised("KeyError")),
        Hint(
            "every count is 1. Give a name its 0 only when you first meet it, and add 1 every time.",
            always(lambda miss: miss.got == dict.fromkeys(miss.expected, 1)),
        ),
        Hint("start with an empty dictionary before the loop, and return it after the loop."),
    ],
)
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
