"""Visible checks and hints for lesson 09."""

from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.core.comparing import same, show
from blackjack_course.checks.optimal.probes import MOST_CALLS, within_calls

check = Checker()

# The lesson's own rounded values of standing on 0 to 21, by upcard.
AGAINST = {
    6: (-0.154,) * 17 + (0.012, 0.283, 0.496, 0.704, 0.903),
    10: (-0.54,) * 17 + (-0.42, -0.178, 0.063, 0.555, 0.963),
}

WEIGHTS = "weigh each card's result by that card's chance, and add up all ten. A ten is four times as likely."
SOFTNESS = (
    "add_card returns a new total and a new softness. Use both, and leave the hand's own two unchanged."
)
NO_ROUNDING = Hint(
    "that is very close. Do not round inside the function: small errors pile up.",
    lambda miss: any(miss.got == round(miss.expected, places) != 0 for places in range(2, 9)),
)
PAST_THE_END = Hint(
    "`standing` ends at 21. A total above that is a bust, so deal with it before you look anything up.",
    lambda miss: "IndexError" in miss.error,
)


def _never_stops(advice: str) -> Hint:
    return Hint(advice, lambda miss: "RecursionError" in miss.error)


def _right_at(miss: Miss, *args: Any) -> bool:
    return not any(other.args[: len(args)] == args for other in miss.everything)


@check.exercise(
    "dealer_chance",
    seconds=15,
    hints=[
        _never_stops(
            "the base case must take in every total of 17 or more, and each call must get the new hand."
        ),
        NO_ROUNDING,
        Hint(
            "the dealer stands on every 17, soft or hard, so 17 is a base case.",
            lambda miss: miss.args[0] == 17,
        ),
        Hint("a `final` of 22 stands for every bust, from 22 to 26.", lambda miss: miss.args[0] > 21),
        Hint(
            "a finished hand ends where it is: that is certain, and all else impossible.",
            lambda miss: miss.args[0] > 17,
        ),
        Hint(WEIGHTS, lambda miss: not _right_at(miss, 16, False)),
        Hint(SOFTNESS, lambda miss: _right_at(miss, 12, False)),
        Hint(
            "one card may not finish the hand. Call the function again on each new hand, starting from the old one."
        ),
    ],
)
def _dealer_chance() -> list[Case]:
    finished = [
        (17, False, 17, 1),
        (17, True, 17, 1),
        (17, False, 18, 0),
        (21, False, 21, 1),
        (21, False, 22, 0),
    ]
    finished += [(22, False, 22, 1), (26, False, 22, 1), (24, False, 21, 0)]
    drawing = [
        (16, False, 17, 0.0769230769231),
        (16, False, 21, 0.0769230769231),
        (16, False, 22, 0.615384615385),
        (15, False, 17, 0.0828402366864),
        (12, False, 22, 0.482672714002),
        (16, True, 17, 0.129175817813),
        (12, True, 22, 0.244958026423),
        (11, True, 21, 0.361558130555),
        (10, False, 21, 0.111424338523),
        (6, False, 17, 0.165438176503),
        (2, False, 22, 0.353608136395),
    ]
    return [Case((total, soft, final), chance) for total, soft, final, chance in [*finished, *drawing]]


@check.exercise(
    "after_check",
    hints=[
        Hint(
            "a tuple cannot be changed. Build a new list, or start from list(before).",
            lambda miss: "item assignment" in miss.error,
        ),
        Hint("return all six chances, in the same order.", lambda miss: len(miss.got) != 6),
        Hint(
            "the natural is among the 21s, which are fifth in the list, at position 4. Take it out of them alone.",
            lambda miss: same(miss.got[0], miss.expected[0]) or same(miss.got[4], miss.args[0][4]),
        ),
        Hint(
            "what is left no longer adds up to 1. Divide every chance by the chance that there is no natural."
        ),
    ],
)
def _after_check() -> list[Case]:
    plain = (0.1, 0.1, 0.2, 0.2, 0.1, 0.3)
    return [
        Case(((0.1, 0.1, 0.1, 0.1, 0.4, 0.2), 0.2), [0.125, 0.125, 0.125, 0.125, 0.25, 0.25]),
        Case(((0.05, 0.1, 0.15, 0.0, 0.6, 0.1), 0.5), [0.1, 0.2, 0.3, 0.0, 0.2, 0.2]),
        Case(((0.1, 0.1, 0.1, 0.2, 0.3, 0.2), 0.1), [1 / 9, 1 / 9, 1 / 9, 2 / 9, 2 / 9, 2 / 9]),
        Case((plain, 0), list(plain)),
    ]


@check.exercise(
    "stand_value",
    hints=[
        NO_ROUNDING,
        Hint(
            "a player who has bust loses for certain, whatever the dealer does.",
            lambda miss: miss.args[0] > 21,
        ),
        Hint(
            "22 means that the dealer has bust. It is the highest number, but the player wins.",
            lambda miss: miss.args[0] < 17 and same(miss.got, -1),
        ),
        Hint(
            "a value is not a chance of winning: each way of losing takes its chance away.",
            lambda miss: miss.args[0] < 17,
        ),
        Hint("when the dealer ends on the player's own total it is a tie, which adds nothing."),
    ],
)
def _stand_value() -> list[Case]:
    odds, other = (0.1, 0.15, 0.2, 0.25, 0.05, 0.25), (0.3, 0.1, 0.1, 0.05, 0.05, 0.4)
    values = {12: -0.5, 16: -0.5, 17: -0.4, 18: -0.15, 20: 0.65, 21: 0.95, 22: -1, 25: -1}
    return [
        *(Case((total, odds), value) for total, value in values.items()),
        Case((4, other), -0.2),
        Case((18, other), 0.5),
        Case((19, (1 / 6,) * 6), 1 / 6),
    ]


def on_standing(
    exercise: str, total: int, soft: bool, name: str, standing: tuple[float, ...], value: float
) -> Case:
    """A case whose message calls `standing` by its name in the lesson."""
    return Case((total, soft, standing), value, says=f"{exercise}({total}, {soft}, {name})")


def cached_hit(total: int, soft: bool, name: str, standing: tuple[float, ...], value: float) -> Case:
    """A hand with so many futures that only a function which remembers can work it out."""

    def judge(got: dict[str, Any]) -> Problem | None:
        if not got:
            hint = (
                "it works out the same hands over and over, though its logic may well be right. "
                "Put @cache on the line above the def."
            )
            return Problem(f"was stopped after {MOST_CALLS:,} function calls.", hint)
        return (
            None
            if same(got["value"], value)
            else Problem(f"returned {show(got['value'])}; it should be {show(value)}.")
        )

    return Case(
        (total, soft, standing), judge, probe=within_calls, says=f"hit_value({total}, {soft}, {name})"
    )


def _forgets_the_upcard(miss: Miss) -> bool:
    # Hitting 20 makes 21 once in 13, so the result shows what the answer took 21 to be worth.
    return miss.args[:2] == (20, False) and 0.85 < 13 * miss.got + 12 < 0.97 and not NO_ROUNDING.when(miss)


@check.exercise(
    "hit_value",
    seconds=6,
    hints=[
        _never_stops("nobody hits again after a bust or on 21, so those two must not call the function."),
        PAST_THE_END,
        Hint(
            "the same hand has another value against another upcard, so a memo's key must include `standing`.",
            _forgets_the_upcard,
        ),
        NO_ROUNDING,
        Hint(f"a bust is worth -1, and 21 stands. Then {WEIGHTS}", lambda miss: miss.args[:2] == (20, False)),
        Hint(
            SOFTNESS,
            lambda miss: all(_right_at(miss, total, False) for total in range(12, 21)),
        ),
        Hint(
            "after a card that leaves you below 21, you choose again: take the better of standing and hitting."
        ),
    ],
)
def _hit_value() -> list[Case]:
    short = [
        (20, False, 10, -0.849),
        (20, False, 6, -0.853615384615),
        (17, False, 10, -0.584384615385),
        (16, False, 10, -0.539769230769),
        (16, False, 6, -0.430923076923),
        (13, False, 10, -0.425182871748),
        (12, False, 6, -0.170615384615),
        (19, True, 10, -0.0880404903115),
        (20, True, 6, 0.287692307692),
    ]
    long = [
        (4, False, 10, -0.289113359269),
        (10, False, 6, 0.287692307692),
        (13, True, 6, 0.16151052134),
        (17, True, 10, -0.196860172998),
    ]
    return [
        *(
            on_standing("hit_value", total, soft, f"AGAINST_{up}", AGAINST[up], value)
            for total, soft, up, value in short
        ),
        *(cached_hit(total, soft, f"AGAINST_{up}", AGAINST[up], value) for total, soft, up, value in long),
    ]


@check.exercise(
    "double_value",
    hints=[
        PAST_THE_END,
        NO_ROUNDING,
        Hint(
            "the bet is doubled, so every result counts twice.",
            lambda miss: same(2 * miss.got, miss.expected),
        ),
        Hint(SOFTNESS, lambda miss: miss.args[1]),
        Hint("a bust loses the whole doubled bet.", lambda miss: miss.args[0] >= 12),
        Hint(f"after its one card the hand must stand, however low. Then {WEIGHTS}"),
    ],
)
def _double_value() -> list[Case]:
    values = [
        (9, False, 6, 0.316769230769),
        (11, False, 6, 0.667230769231),
        (11, False, 10, 0.180307692308),
        (10, False, 10, -0.008),
        (12, False, 6, -0.341230769231),
        (20, False, 10, -1.698),
        (18, True, 6, 0.381076923077),
        (13, True, 10, -0.513384615385),
    ]
    return [
        on_standing("double_value", total, soft, f"AGAINST_{up}", AGAINST[up], value)
        for total, soft, up, value in values
    ]


@check.exercise(
    "best_code",
    hints=[
        Hint(
            "when values are equal, standing comes before hitting, and both before doubling.",
            lambda miss: len(set(miss.args)) < 3,
        ),
        Hint(
            "the small letter is the second choice: the better of hitting and standing.",
            lambda miss: miss.got.startswith("D") and miss.expected.startswith("D"),
        ),
        Hint("doubling must beat both of the other plays.", lambda miss: miss.got.startswith("D")),
        Hint("the best play has the highest value, even if all three are below zero."),
    ],
)
def _best_code() -> list[Case]:
    codes = {
        "S": [
            (0.7, -0.8, -1.6),
            (-0.15, -0.4, -0.8),
            (0.5, 0.2, 0.4),
            (0.1, 0.1, -0.2),
            (0.4, 0.2, 0.4),
            (0, 0, 0),
        ],
        "H": [
            (-0.54, -0.53, -1.07),
            (-0.5, 0.1, 0.05),
            (0.2, 0.3, 0.1),
            (-0.2, 0.3, 0.3),
            (-0.2, -0.1999, -0.4),
        ],
        "Dh": [(-0.15, 0.33, 0.67), (-0.5, -0.3, -0.1)],
        "Ds": [(0.28, 0.19, 0.38), (0.2, 0.2, 0.4)],
    }
    return [Case(values, code) for code, triples in codes.items() for values in triples]
