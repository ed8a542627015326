"""Visible checks and hints for lesson 02."""

from collections.abc import Mapping
from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.core.comparing import show
from blackjack_course.game.cards import RANKS, card_value, hand_state, hand_total

check = Checker()

# The lesson offers card_value. The rest of its module is what the exercises ask for.
ONLY_CARD_VALUE: dict[str, Any] = {"forbid": ["game.cards"], "allow": ["game.cards.card_value"]}
ELEVEN_HAS_ROOM = "a low total of exactly 11 still has room for a high ace: that makes 21, which is no bust."


def _cases(results: Mapping[str, Any]) -> list[Case]:
    return [Case((hand.split(),), result) for hand, result in results.items()]


def _aces(miss: Miss) -> int:
    return int(miss.args[0].count("A"))


def _counts_only(miss: Miss, index: int) -> bool:
    """One hand cannot tell the first card from the last if they are alike, so all the plain hands must agree."""
    plain = [other for other in miss.everything if not _aces(other)]
    return bool(plain) and all(other.got == card_value(other.args[0][index]) for other in plain)


def _only_21_is_wrong(miss: Miss) -> bool:
    return all(hand_total(other.args[0]) == 21 for other in miss.everything)


ADDING_UP = [
    Hint(
        "ranks are text, and not all of them spell a number. card_value turns a rank into one.",
        lambda miss: "ValueError" in miss.error or ("TypeError" in miss.error and "'str'" in miss.error),
    ),
    Hint(
        "card_value takes one rank at a time: not a whole list, and not an index.",
        lambda miss: "is not a card" in miss.error,
    ),
    Hint(
        "only the first card was counted. A return inside the loop ends the function on the first trip round.",
        lambda miss: _counts_only(miss, 0),
    ),
    Hint(
        "only the last card was counted. Start the accumulator before the loop, and add to it inside.",
        lambda miss: _counts_only(miss, -1),
    ),
]

TOTAL_HINTS = [
    Hint(ELEVEN_HAS_ROOM, lambda miss: miss.got == 11 and _only_21_is_wrong(miss)),
    Hint(
        "only a hand that holds an ace can gain the extra 10.",
        lambda miss: not _aces(miss) and miss.got == miss.expected + 10,
    ),
    Hint(
        "two aces as 11 already make 22, so at most one of them is ever high.",
        lambda miss: miss.args[0] == ["A", "A"] and miss.got == 22,
    ),
    Hint(
        "an ace may count 11 only if the whole hand, later aces included, stays at 21 or less. "
        "Several may have to count 1.",
        lambda miss: _aces(miss) and miss.got - miss.expected in (10, 20, 30),
    ),
    Hint(
        "the aces need not all count the same. However many there are, one can be 11 while the others are 1.",
        lambda miss: _aces(miss) > 1 and miss.got == miss.expected - 10,
    ),
    Hint(
        "an ace counts 11 when there is room for it, wherever in the hand it lies.",
        lambda miss: _aces(miss) and miss.got == miss.expected - 10,
    ),
    *ADDING_UP,
    Hint("a bust hand has a total like any other: return the number.", lambda miss: miss.expected > 21),
    Hint("count every card first, with aces as 1. Only then decide whether one ace can be 11."),
]

TOTALS = {
    "K 7": 17, "2 3": 5, "5 6": 11, "J Q": 20, "9": 9, "A": 11, "A 6": 17, "9 A": 20, "A K": 21, "10 A": 21,
    "A A": 12, "10 A A": 12, "A A 10": 12, "A 6 9": 16, "8 4 A": 13, "A 4 6": 21, "A A 9": 21, "K Q 2": 22,
    "A K Q": 21, "7 7 7": 21, "A A A 6": 19, "K Q 5 A": 26, "A A A A K": 14, "2 2 3 2 2 A": 12,
    "2 A A A A A A A": 19,
}  # fmt: skip


@check.exercise(
    "low_total",
    hints=[
        Hint(
            "card_value gives 11 for an ace, but here every ace counts 1, however many there are.",
            lambda miss: _aces(miss) and miss.got - miss.expected in (10, 20, 30),
        ),
        *ADDING_UP,
        Hint("every card adds its value once, and an ace adds 1."),
    ],
    **ONLY_CARD_VALUE,
)
def _low_total() -> list[Case]:
    short = {"9": 9, "A": 1, "K 7": 17, "2 3": 5, "8 8": 16, "A 6": 7, "10 A": 11, "A A": 2}
    return _cases(short | {"A K 5": 16, "J Q 4": 24, "A 2 A 3 A 9 A A": 19})


@check.exercise("hand_total", hints=TOTAL_HINTS, **ONLY_CARD_VALUE)
def _hand_total() -> list[Case]:
    return _cases(TOTALS)


YES_OR_NO = Hint(
    "the answer is one of the two Booleans, True or False.", lambda miss: miss.got not in (True, False)
)


@check.exercise(
    "is_soft",
    hints=[
        YES_OR_NO,
        Hint("a hand without an ace is always hard, however low it is.", lambda miss: not _aces(miss)),
        Hint(
            "holding an ace is not enough. Here it has to count 1, so the hand is hard.",
            lambda miss: not miss.expected,
        ),
        Hint(ELEVEN_HAS_ROOM, _only_21_is_wrong),
        Hint("one ace counts 11 in this hand. It can lie anywhere, and there may be others that count 1."),
    ],
    **ONLY_CARD_VALUE,
)
def _is_soft() -> list[Case]:
    soft = ["A", "A 6", "9 A", "A K", "A A", "2 A 3", "A 4 6", "A A A 6", "2 2 2 3 A"]
    hard = ["9", "K 7", "2 3", "5 6", "A 6 9", "10 A A", "A K Q", "7 7 7", "K Q 5 A"]
    return _cases(dict.fromkeys(soft, True) | dict.fromkeys(hard, False))


@check.exercise(
    "is_natural",
    hints=[
        YES_OR_NO,
        Hint("a natural has exactly two cards, whatever the total.", lambda miss: len(miss.args[0]) != 2),
        Hint("two cards are a natural only if they total 21.", lambda miss: not miss.expected),
        Hint(
            "an ace with any 10, jack, queen or king is a natural, in either order. "
            "If you use hand_total, see that its check passes."
        ),
    ],
    **ONLY_CARD_VALUE,
)
def _is_natural() -> list[Case]:
    naturals = ["A K", "Q A", "A J", "10 A", "A 10"]
    others = ["A", "K", "K Q", "A 9", "A A", "5 6", "7 7 7", "A K Q", "A 4 6", "A A 9", "A 2 3 5"]
    return _cases(dict.fromkeys(naturals, True) | dict.fromkeys(others, False))


def exposes_the_draft(size: int) -> Case:
    def judge(hand: Any) -> Problem | None:
        returned = f"returned {show(hand)}"
        if not isinstance(hand, list | tuple) or not all(rank in RANKS for rank in hand):
            return Problem(
                f"{returned}, which is not a list of ranks.", 'a rank is text, such as "7" or "K".'
            )
        if len(hand) != size:
            return Problem(f"{returned}; it should hold {size} cards.", "each size needs a hand of its own.")
        if hand_state(hand) == -21:
            return None
        hint = (
            "the draft takes one decision about aces. Aim for a hand that lies right on that decision's boundary."
            if "A" in hand
            else "without an ace the draft only adds up, and it adds up well."
        )
        return Problem(
            f"{returned}, for which draft_total gives {hand_total(hand)}, its true total: no bug shows.",
            hint,
        )

    return Case((size,), judge)


@check.exercise("exposing_hand")
def _exposing_hand() -> list[Case]:
    return [exposes_the_draft(size) for size in range(2, 6)]


@check.exercise("mended_total", hints=TOTAL_HINTS, **ONLY_CARD_VALUE)
def _mended_total() -> list[Case]:
    return _cases(TOTALS)
