"""The project's warm-ups. They are the same at every casino."""

from typing import Any

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.project.exercises import check
from blackjack_course.checks.running.comparing import show

__all__ = ["check"]


def _judge_tosses(got: Any) -> str | None:
    if isinstance(got, list) and len(got) == 50 and set(got) == {"heads", "tails"}:
        return None
    return f'is {show(got)}; it should be a list of 50 tosses, with both "heads" and "tails" in it.'


check.warm_up_value(
    "tosses", _judge_tosses, hints=[Hint("random.choices ends in s, and `k=` says how many.")]
)


@check.warm_up("three_cards", hints=[Hint("len(cards) is the number of cards that you hold.")])
def _three_cards() -> list[Case]:
    plays = {"2 2": "Hit", "K Q": "Hit", "2 2 2": "Stand", "A 2 2 2": "Stand"}
    return [Case((cards.split(), "10"), play) for cards, play in plays.items()]


@check.warm_up(
    "average_chances", hints=[Hint("go through both dictionaries, and add half of each chance to its key.")]
)
def _average_chances() -> list[Case]:
    return [
        Case(({1: 1.0}, {2: 1.0}), {1: 0.5, 2: 0.5}),
        Case(({1: 0.5, 2: 0.5}, {2: 1.0}), {1: 0.25, 2: 0.75}),
    ]


@check.warm_up(
    "square_chances", hints=[Hint("from square 3 on, the answer is a dictionary with a single key.")]
)
def _square_chances() -> list[Case]:
    ends = {4: {4: 1}, 3: {3: 1}, 2: {3: 0.5, 4: 0.5}, 0: {3: 0.625, 4: 0.375}}
    return [Case((square,), chances) for square, chances in ends.items()]
