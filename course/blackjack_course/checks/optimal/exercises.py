"""Visible checks for lesson 09."""

from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.authoring.evidence import raised, wrote
from blackjack_course.checks.optimal.probes import MOST_CALLS, within_calls
from blackjack_course.checks.running.comparing import alike, same, show

check = Checker(__package__)

# The lesson's own rounded values of standing on 0 to 21, by upcard.
AGAINST = {
    6: (-0.154,) * 17 + (0.012, 0.283, 0.496, 0.704, 0.903),
    10: (-0.54,) * 17 + (-0.42, -0.178, 0.063, 0.555, 0.963),
}
EXAMPLE_ODDS = (0.1, 0.15, 0.2, 0.25, 0.05, 0.25)

UNPACK = Hint(
    "add_card returns a tuple of two things. Unpack it into two names.", raised("'tuple' and 'int'")
)
PAST_THE_END = Hint(
    "`standing` ends at 21. A total above that is a bust, so deal with it before you look anything up.",
    raised("IndexError", "standing["),
)


@check.exercise(
    "dealer_chance",
    seconds=15,
    hints=[
        UNPACK,
        Hint(
            "the calls never stop. Each needs the new total and softness, and every total from 17 up is a base case.",
            raised("RecursionError"),
        ),
        Hint("try a finished hand first, and then hard 16, where one card always ends the turn."),
    ],
)
def _dealer_chance() -> list[Case]:
    finished = [
        (17, False, 17, 1),
        (17, True, 17, 1),
        (17, False, 18, 0),
        (17, True, 18, 0),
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
        (5, False, 22, 0.416403669582),
    ]
    return [Case((total, soft, final), chance) for total, soft, final, chance in [*finished, *drawing]]


@check.exercise(
    "after_check",
    hints=[
        Hint(
            "a tuple cannot be changed. Build a new list, or start from list(before).",
            raised("item assignment"),
        ),
        Hint(
            "21 is a total, not a position. The six chances are at positions 0 to 5.",
            raised("IndexError", "[21]"),
        ),
        Hint("a list cannot be divided all at once. Divide each chance in turn.", raised("for /: 'list'")),
        Hint(
            "there are two steps, as for the die: remove, and then divide. The six chances should add up to 1."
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
    hints=[Hint("for this total, sort the dealer's six ends into wins, ties and losses on paper.")],
)
def _stand_value() -> list[Case]:
    other = (0.3, 0.1, 0.1, 0.05, 0.05, 0.4)
    values = {12: -0.5, 16: -0.5, 17: -0.4, 18: -0.15, 20: 0.65, 21: 0.95, 22: -1, 25: -1}
    return [
        *(Case((total, EXAMPLE_ODDS), value) for total, value in values.items()),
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
        if same(got["value"], value):
            return None
        near = alike(got["value"], value)
        return Problem(f"returned {show(got['value'])}; it should be {show(value)}.", near=near)

    return Case(
        (total, soft, standing), judge, probe=within_calls, says=f"hit_value({total}, {soft}, {name})"
    )


def _forgets_the_upcard(miss: Miss) -> bool:
    """No known mistake can tell this: what the memo holds depends on the student's earlier calls."""
    # Hitting 20 makes 21 once in 13, so the result shows what the answer took 21 to be worth.
    worth = [13 * other.got + 12 for other in miss.everything if other.args[:2] == (20, False)]
    has_short_key = wrote(r"\[\(?total,\s*soft\)?\]|=\s*\(?total,\s*soft\)?\n")(miss)
    return bool(has_short_key) and any(0.85 < value < 0.97 for value in worth)


@check.exercise(
    "hit_value",
    seconds=6,
    hints=[
        UNPACK,
        PAST_THE_END,
        Hint(
            "the calls never stop. Each needs the new total and softness, and nobody hits a bust or a 21.",
            raised("RecursionError"),
        ),
        Hint(
            "a hand has another value against another upcard, so a memo's key must include `standing`.",
            _forgets_the_upcard,
        ),
        Hint(
            "start with hard 20, which needs no recursion, and then hard 19. Follow the table for each card."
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
    hints=[UNPACK, PAST_THE_END, Hint("work out hard 20 on paper, as in the example, and follow your loop.")],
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
    "best_code", hints=[Hint("the best play has the highest value, even if all three are below zero.")]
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
