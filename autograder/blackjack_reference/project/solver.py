"""Any casino's exact figures, from an endless shoe. A hand is its total with aces as 1, and whether it has one."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from blackjack_course.casino.rules import MERCY_LOSS, TOP_WIN, Casino

Hand = tuple[int, bool]
Chances = dict[int, float]


class Solver:
    """Every value takes it as known that the dealer has no natural.

    `choose` is the strategy: it picks from the values of standing and hitting. Each result is raised to `power`.
    """

    def __init__(self, casino: Casino, choose: Callable[[float, float], float] = max, power: int = 1) -> None:
        self.casino, self._choose, self._power = casino, choose, power
        counts = Counter(casino.values.values())
        self._cards = {value: count / len(casino.values) for value, count in counts.items()}
        self._ends = functools.cache(self._dealer_ends)
        self._finals = functools.cache(self._dealer_finals)
        self._stand = functools.cache(self._value_of_standing)
        self._hit = functools.cache(self._value_of_hitting)
        self._best = functools.cache(self._value_of_playing)
        self.edge = functools.cache(self._mean_loss)

    def dealer_chances(self, upcard: str) -> Chances:
        return self._finals(self.casino.values[upcard])

    def dealer_chances_with_naturals(self, upcard: str) -> Chances:
        """The one exception: any rank may be the hole card."""
        return self._after_a_card((self.casino.values[upcard], upcard == "A"), self._cards)

    def stand_and_hit(self, cards: Sequence[str], upcard: str) -> tuple[float, float]:
        hand = sum(self.casino.values[rank] for rank in cards), "A" in cards
        up = self.casino.values[upcard]
        return self._stand(self._total(hand), up), self._hit(hand, len(cards), up)

    def _mean_loss(self) -> float:
        value = 0.0
        for first, second, up in product(self._cards, repeat=3):
            natural = self._cards.get({1: 10, 10: 1}.get(up, 0), 0)
            if {first, second} == {1, 10}:
                result = (1 - natural) * self.casino.payout**self._power
            else:
                best = self._best((first + second, 1 in (first, second)), 2, up)
                result = (1 - natural) * best + natural * (-1) ** self._power
            value += self._cards[first] * self._cards[second] * self._cards[up] * result
        return -value

    def _total(self, hand: Hand) -> int:
        low, has_ace = hand
        high = low + self.casino.ace - 1
        return high if has_ace and high <= self.casino.limit else low

    def _dealer_ends(self, hand: Hand) -> Chances:
        total, stop = self._total(hand), self.casino.dealer_stops
        if total > stop or (total == stop and not (self.casino.hits_soft and total != hand[0])):
            return {total: 1.0}
        return self._after_a_card(hand, self._cards)

    def _after_a_card(self, hand: Hand, cards: Chances) -> Chances:
        chances: Chances = {}
        scale = sum(cards.values())
        for card, chance in cards.items():
            for final, share in self._ends((hand[0] + card, hand[1] or card == 1)).items():
                chances[final] = chances.get(final, 0) + share * chance / scale
        return dict(sorted(chances.items()))

    def _dealer_finals(self, up: int) -> Chances:
        holes = {card: chance for card, chance in self._cards.items() if {up, card} != {1, 10}}
        return self._after_a_card((up, up == 1), holes)

    def _value_of_standing(self, total: int, up: int) -> float:
        casino, value = self.casino, 0.0
        win = TOP_WIN if casino.twist == "top" and total == casino.limit else 1
        for final, chance in self._finals(up).items():
            if final == casino.limit + 1 and casino.twist == "spared":
                continue
            if final > casino.limit or final < total:
                value += chance * win**self._power
            else:
                value += chance * (casino.tie if final == total else -1) ** self._power
        return value

    def _value_of_hitting(self, hand: Hand, count: int, up: int) -> float:
        return sum(
            chance * self._best((hand[0] + card, hand[1] or card == 1), count + 1, up)
            for card, chance in self._cards.items()
        )

    def _value_of_playing(self, hand: Hand, count: int, up: int) -> float:
        casino = self.casino
        if hand[0] > casino.limit:
            return (
                MERCY_LOSS if casino.twist == "mercy" and hand[0] == casino.limit + 1 else -1
            ) ** self._power
        if count >= casino.cards_to_win:
            return 1
        return self._choose(self._stand(self._total(hand), up), self._hit(hand, count, up))
