"""Mistakes that can happen in any of lesson 09's loops over the next card."""

from typing import Any

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, raised, wrote
from blackjack_course.checks.authoring.known_results import both, either, every_miss, rounded, times

WEIGHTS = "multiply each card's result by that card's chance, from CHANCES. A ten is four times as likely."
BY_THE_CARD = "this multiplies by the card itself. The card's chance is `CHANCES[card]`."
SOFTNESS = (
    "add_card returns a new total and a new softness. Give it the hand's own `soft`, and use both results."
)
ADD_UP = "only the last card counts. Add each card's share to the sum, with `+=`."

NO_ROUNDING = Hint(
    "that is very close. Do not round inside the function: small errors pile up.", every_miss(rounded)
)
NO_PERCENT = Hint("that is a percentage. Return a fraction.", every_miss(times(100)))
PAST_THE_END = Hint(
    "`standing` ends at 21. A total above that is a bust, so deal with it before you look anything up.",
    both(raised("IndexError"), wrote(r"standing\[")),
)
_overwrites = wrote(r"for .*:\n(.*\n)*?\s*\(?(total\s*,\s*\w+|\w+\s*,\s*soft)\)?\s*=\s*add_card")
_OVERWRITES = (
    "the loop gives `total` or `soft` a new value, so each card lands on top of the one before. "
    "Every card must start from the same hand: unpack add_card into new names."
)
_NOT_UNPACKED = "add_card returns a tuple of two things. Unpack it into two names."
_BY_HAND = (
    "adding a card to the total is not enough, because an ace can drop from 11 to 1. Let add_card do it."
)


def _adds_by_hand(miss: Miss) -> bool:
    return "add_card" not in miss.source and wrote(r"total\s*\+\s*card")(miss)


# For every exercise that loops over the next card.
ONE_CARD = [
    Hint(
        _NOT_UNPACKED,
        both(raised("TypeError", "tuple"), wrote(r"(?m)^\s*\w+\s*=\s*add_card\([^)]*\)\s*$")),
    ),
    Hint(_OVERWRITES, both(lambda miss: miss.error, _overwrites)),
    Hint(_OVERWRITES, _overwrites),
    Hint(
        "the `return` is inside the loop, so only the first card counts. Move it left, in line with `for`.",
        wrote(r"(?m)^( +)for card .*\n(\1 +.*\n)*\1 {4}return"),
    ),
    Hint(_BY_HAND, _adds_by_hand),
    NO_PERCENT,
]


def right_at(miss: Miss, *args: Any) -> bool:
    return not any(other.args[: len(args)] == args for other in miss.everything)


def only_hands_with_a_high_ace(miss: Miss) -> bool:
    """Only a soft hand, or one low enough to become soft, goes wrong."""
    return all(other.args[1] or other.args[0] <= 10 for other in miss.everything)


old_softness = wrote(
    r"(chance|value)\(\s*\w+\s*,\s*(soft|False|True)\s*,(?!.*:\s*\n)|add_card\(\w+,\s*(False|True)"
)


def calls_itself_for_ever(text: str, also: Test) -> Hint:
    return Hint(text, both(raised("RecursionError"), also))


SAME_HAND = calls_itself_for_ever(
    "each call must get the new hand: both the new total and the new softness that add_card returns.",
    either(old_softness, wrote(r"(?<!def )\b(dealer_chance|hit_value)\(\s*total\s*,")),
)
