"""A seat at a table: rounds played for money, and a coach who prices every choice."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from blackjack_course.errors import InputError
from blackjack_course.game import Round, Rules, card_value, hand_total, is_natural, shuffled_shoe
from blackjack_course.game.round import Hand
from blackjack_course.widgets.shared.wording import describe_total, dollars, upcard_name

BANKROLL = 200
CHIPS = (5, 10, 25, 50)
FIRST_BET = 10
# With aces as 1, a player's hand ends on 30 at most, and the dealer's on 26.
_MOST_PER_HAND, _MOST_FOR_DEALER = 30, 26


@dataclass(frozen=True)
class Decision:
    """A moment of choice. `plays` are those that the rules allow and the player can pay for."""

    cards: tuple[str, ...]
    upcard: int
    hands: int
    plays: tuple[str, ...]
    stake: int
    rules: Rules

    @cached_property
    def values(self) -> dict[str, float]:
        """In bets, best first. Worked out only when the coach is asked, so the table opens at once."""
        from blackjack_course.engine import play_values

        # The engine counts on two hands after a split, so each further one takes up a place.
        rules = replace(self.rules, max_hands=self.rules.max_hands - max(self.hands - 2, 0))
        values = play_values(self.cards, self.upcard, rules, after_split=self.hands > 1)
        return {play: value for play, value in values.items() if play in self.plays}

    @property
    def best(self) -> str:
        return next(iter(self.values))

    @property
    def name(self) -> str:
        hand = describe_total(list(self.cards))
        if "Split" in self.plays:
            value = card_value(self.cards[0])
            hand = {10: "two tens", 11: "two aces"}.get(value, f"two {value}s")
        return f"{hand} against {upcard_name(self.upcard)}"

    def cost(self, play: str) -> float:
        """How many dollars `play` gives away, on average."""
        return self.stake * (self.values[self.best] - self.values[play])


class Casino:
    """`bankroll` changes when a round is settled. `bet` is for the next round, and `stake` for this one."""

    def __init__(self, rules: Rules, new_shoe: Callable[[], list[str]]) -> None:
        self.rules, self._new_shoe = rules, new_shoe
        self.asked: set[str] = set()  # what the coach shows: "values", "cost", both or neither
        self.start_again()

    @classmethod
    def shuffled(cls, rules: Rules, rng: random.Random) -> "Casino":
        """The first round is never over before the student has had a choice."""
        while (casino := cls(rules, lambda: shuffled_shoe(rules.decks, rng))).round.finished:
            pass
        return casino

    def start_again(self) -> None:
        self.bankroll: float = BANKROLL
        self.bet = FIRST_BET
        self.rounds = 0
        self.choices: list[tuple[Decision, str]] = []
        self._shoe: list[str] = []
        self.deal()

    def choose_bet(self, chip: str) -> None:
        self.bet = int(chip)

    def deal(self) -> None:
        if self.bet > self.bankroll:
            raise InputError(f"You have only {dollars(self.bankroll)}: bet less, or start again.")
        if self._needs_shuffle():
            self._shoe = self._new_shoe()
        self.stake = self.bet
        self.round = Round(self._shoe, self.rules)
        self._move_on()

    def play(self, play: str) -> None:
        decision = self.decision
        if decision is None or play not in decision.plays:
            raise InputError(f"{play} is not allowed now: choose another play, or deal.")
        self.round.play(play)
        self.choices.append((decision, play))
        self._move_on()

    @property
    def broke(self) -> bool:
        return self.bankroll < CHIPS[0]

    @property
    def on_table(self) -> int:
        return 0 if self.round.finished else self.stake * sum(hand.bet for hand in self.round.hands)

    def total_cost(self) -> float:
        return sum(decision.cost(play) for decision, play in self.choices)

    def best_choices(self) -> int:
        return sum(decision.cost(play) == 0 for decision, play in self.choices)

    def message(self) -> str:
        hands = self.round.hands
        if self.decision:
            which = f"Hand {self.round.active + 1} has" if len(hands) > 1 else "You have"
            short = len(self.decision.plays) < len(self.round.legal_plays())
            prompt = "You cannot afford a second bet." if short else "What will you do?"
            return f"{which} {self.decision.name}. {prompt}"
        won = self.stake * self.round.net
        money = f"You {'win' if won > 0 else 'lose'} {money_text(abs(won))}." if won else "No money moves."
        reason = self._reason(hands[0]) if len(hands) == 1 else "Each hand is settled alone."
        return f"{reason} {'You are out of chips.' if self.broke else money}"

    def _reason(self, hand: Hand) -> str:
        yours, theirs = hand_total(hand.cards), hand_total(self.round.dealer)
        reasons = (
            (hand.surrendered, "You surrender half your bet."),
            (yours > 21, f"You bust with {yours}."),
            (hand.net == 0, f"A tie at {yours}."),
            (is_natural(hand.cards), "A natural!"),
            (is_natural(self.round.dealer), "The dealer has a natural."),
            (theirs > 21, f"The dealer busts with {theirs}."),
            (yours > theirs, f"Your {yours} beats {theirs}."),
            (True, f"The dealer's {theirs} beats {yours}."),
        )
        return next(text for applies, text in reasons if applies)

    def _move_on(self) -> None:
        self.decision: Decision | None = None
        if self.round.finished:
            # Whole cents, or a 6 to 5 payout could leave slightly less than a chip.
            self.bankroll = round(self.bankroll + self.stake * self.round.net, 2)
            self.rounds += 1
            self.bet = max((chip for chip in CHIPS if chip <= min(self.bet, self.bankroll)), default=CHIPS[0])
            return
        can_pay = self.bankroll - self.on_table >= self.stake
        plays = tuple(play for play in self.round.legal_plays() if can_pay or play not in ("Double", "Split"))
        cards = tuple(self.round.hands[self.round.active].cards)
        self.decision = Decision(
            cards, self.round.upcard, len(self.round.hands), plays, self.stake, self.rules
        )

    def _needs_shuffle(self) -> bool:
        """At the cut card, or sooner if the longest round could empty the shoe."""
        dealt = 1 - len(self._shoe) / (52 * self.rules.decks)
        longest = _MOST_PER_HAND * self.rules.max_hands + _MOST_FOR_DEALER
        return dealt >= (self.rules.penetration or 0) or hand_total(self._shoe) < longest


def money_text(amount: float, *, signed: bool = False) -> str:
    """Cents only where there are some."""
    return dollars(amount, signed=signed, places=0 if round(amount, 2) % 1 == 0 else 2)
