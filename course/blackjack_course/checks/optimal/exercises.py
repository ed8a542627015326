"""Visible checks for lesson 09."""

from collections.abc import Sequence
from typing import Any

from blackjack_course.checks import Case, Checker, Problem
from blackjack_course.checks.authoring.known_results import (
    Forgiving,
    either,
    is_rounded,
    rounded,
    slipped,
    times,
)
from blackjack_course.checks.optimal.dealer_hints import AFTER_CHECK, DEALER_CHANCE, STAND_VALUE
from blackjack_course.checks.optimal.player_hints import AGAINST, BEST_CODE, DOUBLE_VALUE, HIT_VALUE
from blackjack_course.checks.optimal.probes import MOST_CALLS, within_calls
from blackjack_course.checks.running.comparing import same, show

check = Checker(__package__)

NEAR = either(rounded, times(100), slipped)


@check.exercise("dealer_chance", seconds=15, hints=DEALER_CHANCE, near=NEAR)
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
        (2, False, 22, 0.353608136395),
    ]
    return [Case((total, soft, final), chance) for total, soft, final, chance in [*finished, *drawing]]


@check.exercise("after_check", hints=AFTER_CHECK, near=NEAR)
def _after_check() -> list[Case]:
    plain = (0.1, 0.1, 0.2, 0.2, 0.1, 0.3)
    return [
        Case(((0.1, 0.1, 0.1, 0.1, 0.4, 0.2), 0.2), [0.125, 0.125, 0.125, 0.125, 0.25, 0.25]),
        Case(((0.05, 0.1, 0.15, 0.0, 0.6, 0.1), 0.5), [0.1, 0.2, 0.3, 0.0, 0.2, 0.2]),
        Case(((0.1, 0.1, 0.1, 0.2, 0.3, 0.2), 0.1), [1 / 9, 1 / 9, 1 / 9, 2 / 9, 2 / 9, 2 / 9]),
        Case((plain, 0), list(plain)),
    ]


@check.exercise("stand_value", hints=STAND_VALUE, near=NEAR)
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
    exercise: str,
    total: int,
    soft: bool,
    name: str,
    standing: tuple[float, ...],
    value: float,
    slips: Sequence[float] = (),
) -> Case:
    """A case whose message calls `standing` by its name in the lesson."""
    return Forgiving((total, soft, standing), value, says=f"{exercise}({total}, {soft}, {name})", slips=slips)


def cached_hit(
    total: int, soft: bool, name: str, standing: tuple[float, ...], value: float, slips: Sequence[float] = ()
) -> Case:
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
        near = is_rounded(got["value"], value) or any(same(got["value"], slip) for slip in slips)
        return Problem(f"returned {show(got['value'])}; it should be {show(value)}.", near=near)

    return Case(
        (total, soft, standing), judge, probe=within_calls, says=f"hit_value({total}, {soft}, {name})"
    )


@check.exercise("hit_value", seconds=6, hints=HIT_VALUE, near=NEAR)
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


@check.exercise("double_value", hints=DOUBLE_VALUE, near=NEAR)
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


@check.exercise("best_code", hints=BEST_CODE, near=slipped)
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
