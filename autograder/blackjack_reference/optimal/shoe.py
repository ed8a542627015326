"""Lesson 09's endless shoe."""

from blackjack_course.game import UPCARDS
from blackjack_course.game.cards import next_state

Numbers = tuple[float, ...]
FINALS = range(17, 23)


def draws(total: int, soft: bool) -> list[tuple[float, int, bool]]:
    """The chance of each next card, with the hand that it makes."""
    states = {card: next_state(-total if soft else total, card) for card in UPCARDS}
    return [((4 if card == 10 else 1) / 13, abs(state), state < 0) for card, state in states.items()]
