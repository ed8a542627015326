"""The student's dealer, a card at a time."""

import random
from collections.abc import Callable
from typing import Any

from blackjack_course.game import RANKS, hand_total, shuffled_shoe
from blackjack_course.game.cards import DEALER_DRAWS, hand_state
from blackjack_course.widgets.shared.student import (
    RERUN,
    Notice,
    StudentCodeError,
    StudentFunction,
    as_list,
    short_repr,
)
from blackjack_course.widgets.shared.view import View, show
from blackjack_course.widgets.shared.wording import describe_total

# Ten cards are always enough for a dealer with one deck.
CARDS_OFFERED = 10
TRICKY_STARTS = {"16": "10 6", "17": "10 7", "Soft 17": "A 6", "An ace drops to 1": "A 5 K"}


def dealer_steps(dealer_turn: Callable[[list[str]], list[str]], *, seed: int | None = None) -> None:
    """Replay `dealer_turn(cards)`, which takes ranks in dealing order and returns the dealer's final hand."""
    dealer = DealerSteps(dealer_turn, random.Random(seed))
    view = View("dealer_steps/view.html", lambda: {"dealer": dealer, "tricky": TRICKY_STARTS})
    view.on("next", dealer.next_card)
    view.on("finish", dealer.finish)
    view.on("shuffle", dealer.shuffle)
    show(
        "dealer_steps",
        "The dealer, a card at a time",
        "What makes your dealer stop?",
        view,
        answers=[dealer_turn],
    )


def _is_hand(value: object) -> bool:
    cards = as_list(value)
    return cards is not None and all(isinstance(rank, str) and rank in RANKS for rank in cards)


class DealerSteps:
    """`hand` is all that the student's dealer took, of which the first `shown` cards are face up."""

    def __init__(self, dealer_turn: Any, rng: random.Random) -> None:
        self.student = StudentFunction(
            dealer_turn, "dealer_turn", returns="the dealer's cards, as a list of ranks", accepts=_is_hand
        )
        self._rng = rng
        self.shuffle()

    def shuffle(self, start: str = "") -> None:
        deck = shuffled_shoe(1, self._rng)
        for rank in start.split():
            deck.remove(rank)
        self.deck = [*start.split(), *deck][:CARDS_OFFERED]
        self.shown = 1
        self.fault: Notice | None = None
        try:
            self.hand = self._ask()
        except StudentCodeError as error:
            self.hand, self.fault = self.deck[:1], error.notice

    def _ask(self) -> list[str]:
        hand = [str(rank) for rank in self.student(self.deck)]
        if len(hand) < 2 or hand != self.deck[: len(hand)]:
            headline = "The dealer's hand is the first two or more cards of the list, in order."
            detail = f"{self.student.call_text(self.deck)} returned {short_repr(hand)}"
            raise StudentCodeError(Notice("wrong", headline, detail, RERUN))
        return hand

    @property
    def finished(self) -> bool:
        return self.shown == len(self.hand)

    def next_card(self) -> None:
        self.shown += 1

    def finish(self) -> None:
        self.shown = len(self.hand)

    def steps(self) -> list[tuple[str, str, bool]]:
        """From the second card on: the total, what the student's dealer did, and whether the rule agrees."""
        steps = []
        for count in range(2, self.shown + 1):
            cards, draws = self.hand[:count], count < len(self.hand)
            action = "draws" if draws else "stops" if hand_total(cards) > 21 else "stands"
            steps.append((describe_total(cards), action, draws == (hand_state(cards) in DEALER_DRAWS[False])))
        return steps

    def message(self) -> str:
        if self.fault:
            return "The dealer is waiting."
        if self.shown == 1:
            return "The upcard is showing. Turn over the next card."
        total, action, _ = self.steps()[-1]
        return f"{total[0].upper()}{total[1:]}: your dealer {action}."

    def notice(self) -> Notice | None:
        for total, action, right in self.steps():
            if not right:
                hint = f"The dealer draws on 16 or less, and stops on 17 or more, soft or not. {RERUN}"
                return Notice("wrong", f"Your dealer {action} on {total}.", hint=hint)
        if self.finished and not self.fault:
            return Notice("passed", "Your dealer followed the rule at every step.")
        return self.fault
