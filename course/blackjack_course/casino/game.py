"""One round at a casino, for its table and for the worked hands of the checks."""

from collections.abc import Iterator, Sequence

from blackjack_course.casino.rules import MERCY_LOSS, TOP_WIN, Casino

Cards = Sequence[str]


def totals(casino: Casino, cards: Cards) -> list[int]:
    """What the hand can count, best first. It is soft if there are two."""
    low = sum(casino.values[rank] for rank in cards)
    high = low - 1 + casino.ace
    return [high, low] if "A" in cards and high <= casino.limit else [low]


def total(casino: Casino, cards: Cards) -> int:
    return totals(casino, cards)[0]


def is_natural(casino: Casino, cards: Cards) -> bool:
    return sorted(casino.values[rank] for rank in cards) == [1, 10]


def can_hit(casino: Casino, cards: Cards) -> bool:
    return total(casino, cards) <= casino.limit and len(cards) < casino.cards_to_win


def dealer_hand(casino: Casino, cards: Cards, shoe: Iterator[str]) -> list[str]:
    hand = list(cards)
    while (counts := totals(casino, hand))[0] < casino.dealer_stops + (casino.hits_soft and len(counts) > 1):
        hand.append(next(shoe))
    return hand


def outcome(casino: Casino, player: Cards, dealer: Cards) -> tuple[int, float]:
    """The line of the placard that decides the round, from 1, and the bets that the player wins."""
    mine, theirs, limit = total(casino, player), total(casino, dealer), casino.limit
    naturals = is_natural(casino, player), is_natural(casino, dealer)
    win = TOP_WIN if casino.twist == "top" and mine == limit else 1
    lines = [
        (any(naturals), 0 if all(naturals) else casino.payout if naturals[0] else -1),
        (mine > limit, MERCY_LOSS if casino.twist == "mercy" and mine == limit + 1 else -1),
        (len(player) >= casino.cards_to_win, 1),
        (theirs > limit, 0 if casino.twist == "spared" and theirs == limit + 1 else win),
        (mine != theirs, win if mine > theirs else -1),
        (True, casino.tie),
    ]
    return next((number, result) for number, (fits, result) in enumerate(lines, 1) if fits)


class Round:
    """Deals to the player, the dealer, the player and the dealer."""

    def __init__(self, casino: Casino, shoe: Iterator[str]) -> None:
        self._casino, self._shoe = casino, shoe
        first = [next(shoe) for _ in range(4)]
        self.player, self.dealer = first[::2], first[1::2]
        self.finished = is_natural(casino, self.player) or is_natural(casino, self.dealer)

    def play(self, play: str) -> None:
        if play == "Hit":
            self.player.append(next(self._shoe))
            self.finished = not can_hit(self._casino, self.player)
        else:
            self.dealer, self.finished = dealer_hand(self._casino, self.dealer, self._shoe), True
