"""Mistakes in the dealer's chances, and in the value of standing.

Most are known by the very number that they give on one visible case.
"""

from typing import Any

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, raised, wrote
from blackjack_course.checks.authoring.known_results import both, either, every_miss, gives
from blackjack_course.checks.optimal.shared_hints import (
    ADD_UP,
    BY_THE_CARD,
    NO_PERCENT,
    NO_ROUNDING,
    ONE_CARD,
    SAME_HAND,
    SOFTNESS,
    WEIGHTS,
    calls_itself_for_ever,
    old_softness,
    only_hands_with_a_high_ace,
    right_at,
)
from blackjack_course.checks.running.comparing import same


def _draws_on_17(miss: Miss) -> bool:
    return right_at(miss, 21) and any(
        other.args[0] == 17 and other.args[2] == 18 and 0 < other.got < 1 for other in miss.everything
    )


def _stands_on_16(miss: Miss) -> bool:
    never_leaves_16 = gives((16, False, 17), 0)(miss) and gives((16, False, 22), 0)(miss)
    return never_leaves_16 and not gives((12, False, 22), 0)(miss)


DEALER_CHANCE = [
    *ONE_CARD,
    SAME_HAND,
    calls_itself_for_ever(
        "the calls never stop. The base case must take in every total of 17 or more, busts too.",
        lambda miss: True,
    ),
    Hint("the dealer stands on every 17, soft or hard, so 17 is a base case.", _draws_on_17),
    Hint(
        "a `final` of 22 stands for every bust, from 22 to 26.",
        either(gives((26, False, 22), 0), gives((22, False, 22), 0)),
    ),
    Hint("a bust is not an end on 17 to 21: it counts only when `final` is 22.", gives((24, False, 21), 1)),
    Hint(
        "a finished hand ends where it is: the chance is 1 if that is `final`, and 0 if it is not.",
        either(gives((17, False, 18), 1), gives((17, False, 17), 17), gives((21, False, 22), 1)),
    ),
    Hint(WEIGHTS, either(*(gives((16, False, 22), chance) for chance in (5 / 10, 5 / 13, 5)))),
    Hint(BY_THE_CARD, gives((16, False, 22), 6 + 7 + 8 + 9 + 10)),
    Hint(ADD_UP, both(gives((16, False, 21), 0), lambda miss: right_at(miss, 16, False, 17))),
    Hint("the dealer still draws on 16.", _stands_on_16),
    Hint(
        "one card may not finish the hand. Call the function again on each new hand.",
        both(gives((15, False, 17), 1 / 13), lambda miss: right_at(miss, 16, False)),
    ),
    Hint(SOFTNESS, both(only_hands_with_a_high_ace, old_softness)),
    Hint(
        "try a finished hand first, and then hard 16, where one card always ends the turn. Work both out on paper."
    ),
]


def _after(test: Any) -> Test:
    """`test(got, before, natural)` is true of every wrong list."""
    return every_miss(lambda miss: test(list(miss.got), *miss.args))


def _changed(got: list[float], before: tuple[float, ...], natural: float) -> list[int]:
    """The places that differ from `before`, once the division is undone."""
    return [place for place in range(6) if not same(got[place] * (1 - natural), before[place])]


def _only_moved(got: list[float], before: tuple[float, ...], natural: float) -> bool:
    return all(
        same(before[place] - got[place] * (1 - natural), natural) for place in _changed(got, before, natural)
    )


AFTER_CHECK = [
    Hint(
        "a tuple cannot be changed. Build a new list, or start from list(before).", raised("item assignment")
    ),
    Hint(
        "21 is a total, not a position. The six chances are at positions 0 to 5.",
        both(raised("IndexError"), wrote(r"\[21\]")),
    ),
    Hint(
        "divide by the chance that there is no natural.",
        both(raised("ZeroDivisionError"), wrote(r"/\s*natural")),
    ),
    Hint(
        "a list cannot be divided all at once. Divide each chance in turn.",
        raised("TypeError", "for /", "'list'"),
    ),
    Hint("divide by the chance that there is no natural.", wrote(r"/\s*natural")),
    Hint("return all six chances, in the same order.", lambda miss: len(miss.got) != 6),
    NO_ROUNDING,
    NO_PERCENT,
    Hint(
        "division is done before subtraction, so `1 - natural` needs brackets around it.",
        wrote(r"/\s*1\s*-\s*natural"),
    ),
    Hint(
        "nothing has changed. Take the natural out from among the 21s, and then divide all six.",
        _after(lambda got, before, natural: same(got, before)),
    ),
    Hint(
        "what is left no longer adds up to 1. Divide every chance by the chance that there is no natural, "
        "and keep the results.",
        _after(lambda got, before, natural: same(got[:4], before[:4]) and not same(got[4], before[4])),
    ),
    Hint(
        "the natural is among the 21s, which are fifth in the list, at position 4. Take it out of them alone.",
        _after(lambda *args: _changed(*args) in ([], [3], [5], [0, 1, 2, 3, 4, 5]) and _only_moved(*args)),
    ),
    Hint(
        "take the natural out first, and divide afterwards.",
        _after(lambda got, before, natural: same((got[4] + natural) * (1 - natural), before[4])),
    ),
    Hint(
        "there are two steps, as for the die: remove, and then divide. Your six chances should add up to 1."
    ),
]


EXAMPLE_ODDS = (0.1, 0.15, 0.2, 0.25, 0.05, 0.25)

STAND_VALUE = [
    NO_PERCENT,
    Hint(
        "the value is the player's: a win adds its chance, and a loss takes it away.",
        gives((16, EXAMPLE_ODDS), 0.5),
    ),
    Hint(
        "a player who has bust loses for certain, whatever the dealer does.",
        every_miss(lambda miss: miss.args[0] > 21),
    ),
    Hint("21 itself is not a bust.", every_miss(lambda miss: miss.args[0] == 21 and same(miss.got, -1))),
    Hint(
        "22 means that the dealer has bust. It is the highest number, but the player wins.",
        both(gives((16, EXAMPLE_ODDS), -1), gives((21, EXAMPLE_ODDS), 0.45)),
    ),
    Hint(
        "a total below 17 still wins when the dealer busts.",
        every_miss(lambda miss: miss.args[0] < 17 and same(miss.got, -1)),
    ),
    Hint(
        "a value is not a chance of winning: each way of losing takes its chance away.",
        both(gives((16, EXAMPLE_ODDS), 0.25), gives((18, EXAMPLE_ODDS), 0.35)),
    ),
    Hint(
        "only the last final counts. Add to the value with `+=`, and take away with `-=`.",
        gives((21, EXAMPLE_ODDS), 0.25),
    ),
    Hint(
        "`zip` gives its items in the order of its arguments. The two names after `for` need that same order.",
        wrote(r"for \(?final.*zip\(odds|for .*,\s*final\)? in zip\(FINALS"),
    ),
    Hint(
        "the dealer's six ends are not equally likely. Add or take away each one's chance, and not 1.",
        gives((16, EXAMPLE_ODDS), -4),
    ),
    Hint(
        "when the dealer ends on the player's own total it is a tie, which adds nothing.",
        every_miss(lambda miss: same(abs(miss.got - miss.expected), miss.args[1][miss.args[0] - 17])),
    ),
    Hint(
        "the dealer's bust is not being counted as one win. It must be added once, and never taken away.",
        gives((16, EXAMPLE_ODDS), -0.75),
    ),
    Hint("for this total, sort the dealer's six ends into wins, ties and losses on paper, and compare."),
]
