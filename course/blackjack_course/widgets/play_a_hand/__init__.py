"""A first taste of the game."""

import random
from collections import Counter
from collections.abc import Callable

from blackjack_course.game import Round, hand_total, is_natural, shuffled_shoe
from blackjack_course.widgets.shared.view import View, show
from blackjack_course.widgets.shared.wording import describe_total


def play_a_hand(*, seed: int | None = None) -> None:
    """Hit or stand against the dealer. The same `seed` deals the same cards."""
    practice = PracticeTable.shuffled(random.Random(seed))
    view = View("play_a_hand/view.html", lambda: {"practice": practice})
    view.on("play", practice.play)
    view.on("deal", practice.deal)
    show("play_a_hand", "Play a hand", "Can you get nearer to 21 than the dealer, without going over?", view)


class PracticeTable:
    def __init__(self, new_shoe: Callable[[], list[str]]) -> None:
        self._new_shoe = new_shoe
        self.tally: Counter[str] = Counter()
        self.deal()

    @classmethod
    def shuffled(cls, rng: random.Random) -> "PracticeTable":
        """The first round is never over before the student has had a choice."""
        while (practice := cls(lambda: shuffled_shoe(6, rng))).round.finished:
            pass
        return practice

    def deal(self) -> None:
        self.round = Round(self._new_shoe())
        self._count()

    def play(self, play: str) -> None:
        self.round.play(play)
        self._count()

    def _count(self) -> None:
        if self.round.finished:
            self.tally["Wins" if self.round.net > 0 else "Losses" if self.round.net < 0 else "Ties"] += 1

    def message(self) -> str:
        cards, dealer = self.round.hands[0].cards, self.round.dealer
        yours, theirs = hand_total(cards), hand_total(dealer)
        if not self.round.finished:
            return f"You have {describe_total(cards)}. Hit or stand?"
        if yours > 21:
            return f"You lose: {yours} is a bust."
        if self.round.net == 0:
            return f"A tie: you both have {yours}."
        if is_natural(cards):
            return "You win with a natural!"
        if is_natural(dealer):
            return "You lose: the dealer has a natural."
        if theirs > 21:
            return f"You win: the dealer busts with {theirs}."
        return (
            f"You win: {yours} beats {theirs}."
            if self.round.net > 0
            else f"You lose: {theirs} beats {yours}."
        )
