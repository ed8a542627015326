"""Every hand that the rules can tell apart, numbered, so that taking a card is one look-up in a table.

In this package a card is its value, from 1 (the ace) to 10.
"""

import numpy as np

from blackjack_course.game.cards import hand_total, is_soft

ACE = 1
CARDS = range(1, 11)
RANK = dict(zip(CARDS, ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10"), strict=True))


def _number_hands() -> tuple[list[tuple[str, ...]], np.ndarray]:
    examples: list[tuple[str, ...]] = [()]
    numbers: dict[tuple[object, ...], int] = {}
    after = np.zeros((64, 16), np.uint8)
    for hand, held in enumerate(examples):
        if hand_total(held) > 21:
            continue
        for card in CARDS:
            cards = (*held, RANK[card])
            alone_or_pair = len(cards) <= 2 and cards[0] == cards[-1]
            key = cards if alone_or_pair else (hand_total(cards), is_soft(cards))
            if key not in numbers:
                numbers[key] = len(examples)
                examples.append(cards)
            after[hand, card] = numbers[key]
    return examples, after


# EXAMPLE[hand] is the shortest run of ranks that makes the hand; AFTER[hand, card] is the hand with one more
# card. Hand 0 is empty, and hands 1 to 10 are the single cards, so a card is also a hand.
EXAMPLE, AFTER = _number_hands()
TOTAL = np.array([hand_total(cards) for cards in EXAMPLE], np.uint8)
SOFT = np.array([is_soft(cards) for cards in EXAMPLE])
PAIRED = np.zeros(len(EXAMPLE), np.uint8)
PAIRED[AFTER[CARDS, CARDS]] = CARDS


def dealer_hits(hit_soft_17: bool) -> np.ndarray:
    """For each hand, whether the dealer draws to it."""
    return (TOTAL < 17) | ((TOTAL == 17) & SOFT & hit_soft_17)


def full_shoe(decks: int) -> np.ndarray:
    return np.repeat(np.array(CARDS, np.uint8), [4 * decks] * 9 + [16 * decks])
