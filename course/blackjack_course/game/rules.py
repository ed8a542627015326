"""The rules that differ from table to table."""

from dataclasses import dataclass
from numbers import Real

from blackjack_course.errors import InputError

MAX_DECKS = 16
MAX_HANDS = 4
MAX_PAYOUT = 10


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A table's rules. Without a `penetration`, the shoe is shuffled before every round.

    `decks` is 1 to 16. `payout` is what a natural pays: 1 to 10, or odds such as "6:5". `max_hands` is the most
    hands after splits, 1 to 4. `penetration` is the share of the shoe that is dealt before a shuffle.
    """

    decks: int = 6
    hit_soft_17: bool = False
    payout: float = 1.5
    double_after_split: bool = True
    max_hands: int = 4
    surrender: bool = False
    penetration: float | None = None

    def __post_init__(self) -> None:
        # Values arrive from sliders, NumPy and pandas too; plain types keep equal rules equal.
        plain = {
            "decks": _count(self.decks, "decks (--decks)", MAX_DECKS),
            "hit_soft_17": _switch(self.hit_soft_17, "hit_soft_17"),
            "payout": parse_payout(self.payout),
            "double_after_split": _switch(self.double_after_split, "double_after_split"),
            "max_hands": _count(self.max_hands, "max_hands (--max-hands)", MAX_HANDS),
            "surrender": _switch(self.surrender, "surrender"),
            "penetration": _penetration(self.penetration),
        }
        for name, value in plain.items():
            object.__setattr__(self, name, value)


def parse_payout(payout: object) -> float:
    """What a natural wins per unit bet, from 1.5, "1.5", "3:2", "3/2" or "3 to 2"."""
    number = _number(payout)
    if isinstance(payout, str):
        win, colon, stake = payout.lower().replace("to", ":").replace("/", ":").partition(":")
        try:
            number = float(win) / float(stake if colon else 1)
        except (ValueError, ZeroDivisionError):
            number = None
    if number is None or not 1 <= number <= MAX_PAYOUT:
        raise InputError(
            f"payout (--payout) is {payout!r:.40}: give a number from 1 to {MAX_PAYOUT}, "
            "such as 1.5, or odds such as 3:2 or 6:5."
        )
    return number


def count_of_decks(decks: object) -> int:
    """For a function that takes a number of decks, and is no command."""
    return _count(decks, "the number of decks", MAX_DECKS)


def _number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    try:
        return float(value)
    except OverflowError:
        return None


def _count(value: object, name: str, most: int) -> int:
    number = _number(value)
    if number is None or number not in range(1, most + 1):
        raise InputError(f"{name} is {value!r:.40}: give a whole number from 1 to {most}.")
    return int(number)


def _switch(value: object, name: str) -> bool:
    if value not in (True, False):
        raise InputError(f"{name} is {value!r:.40}: give True or False.")
    return bool(value)


def _penetration(value: object) -> float | None:
    if value is None:
        return None
    number = _number(value)
    if number is None or not 0 < number < 1:
        raise InputError(
            f"penetration (--penetration) is {value!r:.40}: give the share of the shoe dealt before "
            "a shuffle, above 0 and below 1, such as 0.75."
        )
    return number


DEFAULT_RULES = Rules()


def check_rules(rules: object) -> None:
    """Refuse a number of decks, or an upcard, given where the rules belong."""
    if not isinstance(rules, Rules):
        raise InputError(f"The rules are {rules!r:.40}: give Rules(...), such as Rules(decks=1).")
