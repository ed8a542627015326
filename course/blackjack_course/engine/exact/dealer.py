"""How the dealer's hand ends."""

from dataclasses import dataclass

import numpy as np

from blackjack_course.engine.exact.hands import dealer_hands, full_shoe, sequence_chances
from blackjack_course.game.cards import card_value, parse_rank
from blackjack_course.game.rules import DEFAULT_RULES, Rules, check_rules


@dataclass(frozen=True)
class DealerOdds:
    """Probabilities of each final total and number of cards. A natural is counted in `total[21]` too."""

    total: dict[int, float]
    cards: dict[int, float]
    bust: float
    natural: float


def dealer_odds(rules: Rules = DEFAULT_RULES, *, upcard: int | str | None = None) -> DealerOdds:
    """The dealer alone, from a full shoe, before the check for a natural; for one upcard or over all."""
    check_rules(rules)
    hands, shoe = dealer_hands(rules.hit_soft_17), full_shoe(rules.decks)
    chances = sequence_chances(hands.counts, shoe)
    if upcard is None:
        chances *= hands.orderings.sum(axis=1)
    else:
        card = card_value(parse_rank(upcard)) - 2
        chances *= hands.orderings[:, card] * sum(shoe) / shoe[card]
    by_total, by_size = np.bincount(hands.total, chances), np.bincount(hands.size, chances)
    return DealerOdds(
        total={total: float(by_total[total]) for total in range(17, 27)},
        cards={size: float(by_size[size]) for size in range(2, len(np.trim_zeros(by_size, "b")))},
        bust=float(by_total[22:].sum()),
        natural=float(chances[hands.natural].sum()),
    )
