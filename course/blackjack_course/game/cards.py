"""Cards, and the table of states that a hand moves through as it takes them."""

import random
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, Protocol

from blackjack_course.errors import InputError
from blackjack_course.game.rules import count_of_decks

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
"""The thirteen ranks, from "2" to "A"."""

_VALUES = dict(zip(RANKS, (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11), strict=True))
_SPELLINGS = {"T": "10", "TEN": "10", "JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A", "1": "A", "11": "A"}

# A state is a hand's total, negative while the hand is soft. Each row lists the states that follow
# a card of value 2, 3, ... 11. From a hard state that has no row, a card only adds its lowest value.
_NEXT_STATE = {
    0: (2, 3, 4, 5, 6, 7, 8, 9, 10, -11),
    2: (4, 5, 6, 7, 8, 9, 10, 11, 12, -13),
    3: (5, 6, 7, 8, 9, 10, 11, 12, 13, -14),
    4: (6, 7, 8, 9, 10, 11, 12, 13, 14, -15),
    5: (7, 8, 9, 10, 11, 12, 13, 14, 15, -16),
    6: (8, 9, 10, 11, 12, 13, 14, 15, 16, -17),
    7: (9, 10, 11, 12, 13, 14, 15, 16, 17, -18),
    8: (10, 11, 12, 13, 14, 15, 16, 17, 18, -19),
    9: (11, 12, 13, 14, 15, 16, 17, 18, 19, -20),
    10: (12, 13, 14, 15, 16, 17, 18, 19, 20, -21),
    -11: (-13, -14, -15, -16, -17, -18, -19, -20, -21, -12),
    -12: (-14, -15, -16, -17, -18, -19, -20, -21, 12, -13),
    -13: (-15, -16, -17, -18, -19, -20, -21, 12, 13, -14),
    -14: (-16, -17, -18, -19, -20, -21, 12, 13, 14, -15),
    -15: (-17, -18, -19, -20, -21, 12, 13, 14, 15, -16),
    -16: (-18, -19, -20, -21, 12, 13, 14, 15, 16, -17),
    -17: (-19, -20, -21, 12, 13, 14, 15, 16, 17, -18),
    -18: (-20, -21, 12, 13, 14, 15, 16, 17, 18, -19),
    -19: (-21, 12, 13, 14, 15, 16, 17, 18, 19, -20),
    -20: (12, 13, 14, 15, 16, 17, 18, 19, 20, -21),
    -21: (13, 14, 15, 16, 17, 18, 19, 20, 21, 12),
}
# The states in which the dealer takes a card, by whether the table hits soft 17.
DEALER_DRAWS = {False: frozenset(range(-16, 17)), True: frozenset(range(-17, 17))}


class _Shuffler(Protocol):
    def shuffle(self, cards: Any, /) -> None: ...


def next_state(state: int, value: int) -> int:
    """The state after a card of this value, 2 to 11."""
    return _NEXT_STATE[state][value - 2] if state in _NEXT_STATE else state + (value - 1) % 10 + 1


def hand_state(cards: Iterable[str]) -> int:
    """The hand's total, negative if it is soft."""
    return reduce(next_state, map(card_value, cards), 0)


def parse_rank(text: object) -> str:
    """A rank from what people type for one: `k`, `T`, `Ace`, 7, or 11 for an ace."""
    word = str(text).strip().upper()
    rank = _SPELLINGS.get(word, word)
    if rank not in _VALUES:
        raise InputError(f"{text!r:.40} is not a card: use 2 to 10, J, Q, K or A.")
    return rank


def card_value(rank: str) -> int:
    """What a card counts, with the ace as 11."""
    try:
        return _VALUES[rank]
    except (KeyError, TypeError):
        raise InputError(
            f'{rank!r:.40} is not a card: use a string, "2" to "10", "J", "Q", "K" or "A".'
        ) from None


def hand_total(cards: Iterable[str]) -> int:
    """The best total of these cards."""
    return abs(hand_state(cards))


def is_soft(cards: Iterable[str]) -> bool:
    """Whether an ace counts 11 in the best total."""
    return hand_state(cards) < 0


def is_natural(cards: Sequence[str]) -> bool:
    """Whether these cards, as first dealt, are a natural."""
    return (len(cards), hand_state(cards)) == (2, -21)


def shuffled_shoe(decks: int = 1, rng: _Shuffler | None = None) -> list[str]:
    """Whole decks in random order. `rng` is a `random.Random` or a NumPy generator; by default, `random`."""
    shoe = list(RANKS) * 4 * count_of_decks(decks)
    (random if rng is None else rng).shuffle(shoe)
    return shoe
