"""One round for one player, a play at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from blackjack_course.errors import InputError
from blackjack_course.game.cards import DEALER_DRAWS, card_value, hand_state, hand_total, is_natural
from blackjack_course.game.chart import Chart, is_pair
from blackjack_course.game.rules import DEFAULT_RULES, Rules

_RANKING = {total: total for total in range(22)}


@dataclass
class Hand:
    """One of the player's hands. `bet` and `net` are in initial bets; `net` is 0 until the round ends."""

    cards: list[str]
    bet: int = 1
    net: float = 0.0
    surrendered: bool = False


def legal_plays(cards: Sequence[str], rules: Rules, hands: int = 1) -> list[str]:
    """The plays open to these cards, when the player holds this many hands. Empty if there is no choice."""
    two_cards, split = len(cards) == 2, hands > 1
    if hand_total(cards) >= 21 or (split and cards[0] == "A"):
        return []
    allowed = {
        "Hit": True,
        "Stand": True,
        "Double": two_cards and (rules.double_after_split or not split),
        "Split": is_pair(cards) and hands < rules.max_hands,
        "Surrender": two_cards and rules.surrender and not split,
    }
    return [play for play, legal in allowed.items() if legal]


class Round:
    """Deals from the front of `shoe`, which it uses up: player, upcard, player, hole card.

    After a split, a hand is played out before the next one gets its second card. The dealer draws only if a
    hand is still standing.

    `hands` lists the player's hands, each with its `cards`, `bet` and `net`, and `active` is the index of the
    one in play. `dealer` lists the dealer's cards, upcard first. `finished` says whether the round is over.
    """

    def __init__(self, shoe: list[str], rules: Rules = DEFAULT_RULES) -> None:
        self.rules = rules
        self._shoe = shoe
        self._dealt = 0
        first, upcard, second, hole = (self._draw() for _ in range(4))
        self.hands = [Hand([first, second])]
        self.dealer = [upcard, hole]
        self.active = 0
        naturals = is_natural(self.hands[0].cards), is_natural(self.dealer)
        self.hands[0].net = {(True, False): rules.payout, (False, True): -1.0}.get(naturals, 0.0)
        self.finished = any(naturals)
        del shoe[: self._dealt]

    @property
    def upcard(self) -> int:
        """The dealer's visible card, 2 to 11."""
        return card_value(self.dealer[0])

    @property
    def net(self) -> float:
        """What the player has won, in initial bets."""
        return sum(hand.net for hand in self.hands)

    def legal_plays(self) -> list[str]:
        """The plays open to the active hand; none once the round is finished."""
        if self.finished:
            return []
        return legal_plays(self.hands[self.active].cards, self.rules, len(self.hands))

    def play(self, play: str) -> None:
        """Make a play, then carry the round on to the next choice or to its end."""
        if self.finished:
            raise InputError("This round is over: deal a new one.")
        if play not in self.legal_plays():
            raise InputError(f"{play!r:.40} is not open to you now: choose {', '.join(self.legal_plays())}.")
        before = [replace(hand, cards=hand.cards[:]) for hand in self.hands], self.dealer[:], self.active
        self._dealt = 0
        try:
            self._apply(play)
        except InputError:
            # A scripted shoe that ends too soon leaves the round as it was, not half played.
            self.hands, self.dealer, self.active = before
            raise
        del self._shoe[: self._dealt]

    def _draw(self) -> str:
        if self._dealt >= len(self._shoe):
            raise InputError("The shoe has too few cards for this round: add cards, or start a new shoe.")
        card = self._shoe[self._dealt]
        card_value(card)
        self._dealt += 1
        return card

    def _apply(self, play: str) -> None:
        hand = self.hands[self.active]
        hand.surrendered = play == "Surrender"
        if play == "Split":
            self.hands.insert(self.active + 1, Hand([hand.cards.pop()]))
        if play == "Double":
            hand.bet = 2
        if play in ("Hit", "Double", "Split"):
            hand.cards.append(self._draw())
        if play in ("Hit", "Split") and self.legal_plays():
            return
        while self.active + 1 < len(self.hands):
            self.active += 1
            self.hands[self.active].cards.append(self._draw())
            if self.legal_plays():
                return
        self._finish()

    def _finish(self) -> None:
        standing = [hand for hand in self.hands if hand_total(hand.cards) <= 21 and not hand.surrendered]
        while standing and hand_state(self.dealer) in DEALER_DRAWS[self.rules.hit_soft_17]:
            self.dealer.append(self._draw())
        # A bust ranks below every total, and the player's bust below the dealer's.
        dealer = _RANKING.get(hand_total(self.dealer), 0)
        for hand in self.hands:
            lead = _RANKING.get(hand_total(hand.cards), -1) - dealer
            hand.net = -0.5 if hand.surrendered else float(hand.bet * max(-1, min(1, lead)))
        self.finished = True


def play_round(shoe: list[str], chart: Chart, rules: Rules = DEFAULT_RULES) -> Round:
    """A whole round, played by the chart."""
    game = Round(shoe, rules)
    while not game.finished:
        cards, legal = game.hands[game.active].cards, game.legal_plays()
        game.play(chart.choose(cards, game.upcard, legal, double_after_split=rules.double_after_split))
    return game
