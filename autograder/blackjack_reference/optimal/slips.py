"""What lesson 09's methods give with one small slip.

In a recursion one slip spoils nearly every case, so groups alone would leave such an answer nothing.
"""

from functools import cache

from blackjack_reference.optimal.shoe import Numbers, draws

CODES = {"S": ["Stand"], "H": ["Hit"], "Ds": ["D"], "Dh": ["D"]}


def dealer_chance(total: int, soft: bool, final: int) -> list[float]:
    slips = (
        "draws on 17",
        "draws on soft 17",
        "stands on 16",
        "only 22 is bust",
        "a bust ends on every final",
        "equal chances",
    )
    return [_dealer_chance(total, soft, final, slip) for slip in slips]


@cache
def _dealer_chance(total: int, soft: bool, final: int, slip: str) -> float:
    stands_on = {"draws on 17": 18, "draws on soft 17": 17 + soft, "stands on 16": 16}.get(slip, 17)
    if total > 21 and slip == "a bust ends on every final":
        return 1
    if total >= stands_on:
        return float((total if slip == "only 22 is bust" else min(total, 22)) == final)
    return sum(
        (1 / 13 if slip == "equal chances" else chance) * _dealer_chance(new, is_soft, final, slip)
        for chance, new, is_soft in draws(total, soft)
    )


def after_check(before: Numbers, natural: float) -> list[list[float]]:
    """One of the two steps is left out, or the natural comes out of the wrong place, or the brackets are missing."""

    def without(place: int | None, divisor: float) -> list[float]:
        return [(chance - natural * (index == place)) / divisor for index, chance in enumerate(before)]

    no_brackets = [chance - natural for chance in without(4, 1)]
    return [without(4, 1), no_brackets, *(without(place, 1 - natural) for place in (None, 3, 5))]


def stand_value(total: int, odds: Numbers, right: float) -> list[float]:
    """The sign is wrong, or the dealer's bust counts as a tie or as a loss."""
    return [-right] if total > 21 else [-right, right - odds[5], right - 2 * odds[5]]


def hit_value(total: int, soft: bool, standing: Numbers) -> list[float]:
    slips = (
        "a bust is free",
        "21 wins for certain",
        "stands on the old total",
        "takes the worse",
        "21 is bust",
    )
    return [_hit_value(total, soft, standing, slip) for slip in slips]


@cache
def _hit_value(total: int, soft: bool, standing: Numbers, slip: str) -> float:
    def worth(new: int, is_soft: bool) -> float:
        if new > (20 if slip == "21 is bust" else 21):
            return 0 if slip == "a bust is free" else -1
        if new == 21:
            return 1 if slip == "21 wins for certain" else standing[21]
        stand = standing[total if slip == "stands on the old total" else new]
        choose = min if slip == "takes the worse" else max
        return choose(stand, _hit_value(new, is_soft, standing, slip))

    return sum(chance * worth(new, is_soft) for chance, new, is_soft in draws(total, soft))


def double_value(total: int, soft: bool, standing: Numbers) -> list[float]:
    """The bet is not doubled, or is doubled again after every card, or 21 is taken for a bust."""
    single = repeated = without_21 = 0.0
    for chance, new, _ in draws(total, soft):
        result = chance * (standing[new] if new <= 21 else -1)
        single += result
        repeated = 2 * (repeated + result)
        without_21 += 2 * (-chance if new == 21 else result)
    return [single, repeated, without_21]
