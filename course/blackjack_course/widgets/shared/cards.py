"""The suits and values of cards, and where their pips go on a face 100 units wide and 140 high."""

from collections import Counter
from collections.abc import Iterable

from blackjack_course.game import hand_total

SUITS = ("spades", "hearts", "clubs", "diamonds")
NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def _sides(*heights: float) -> list[tuple[float, float]]:
    return [(x, y) for y in heights for x in (35, 65)]


PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(50, 30), (50, 110)],
    "3": [(50, 30), (50, 70), (50, 110)],
    "4": _sides(30, 110),
    "5": [*_sides(30, 110), (50, 70)],
    "6": _sides(30, 70, 110),
    "7": [*_sides(30, 70, 110), (50, 50)],
    "8": [*_sides(30, 70, 110), (50, 50), (50, 90)],
    "9": [*_sides(30, 56.7, 83.3, 110), (50, 70)],
    "10": [*_sides(30, 56.7, 83.3, 110), (50, 43.3), (50, 96.7)],
}


def with_suits(ranks: Iterable[str], seat: int = 0) -> list[tuple[str, str]]:
    """Give each rank a suit, which the game ignores.

    A card keeps its suit as the hand grows, and a rank uses all four suits before it repeats one.
    """
    next_suit: Counter[str] = Counter()
    suited = []
    for place, rank in enumerate(ranks):
        next_suit.setdefault(rank, place + seat + ord(rank[0]))
        suited.append((rank, SUITS[next_suit[rank] % len(SUITS)]))
        next_suit[rank] += 1
    return suited


def lowest_value(rank: str) -> int:
    """What a card adds to a hand of 20, where an ace cannot count 11."""
    return hand_total(["10", "10", rank]) - 20
