"""A deck of numbered cards, and what is left of its first order."""

import random

from markupsafe import Markup

from blackjack_course.game import RANKS
from blackjack_course.widgets.shared.cards import SUITS
from blackjack_course.widgets.shared.plot import Axis, Line, Mark, Points, plot

FACES = [(rank, suit) for suit in SUITS for rank in ("A", *RANKS[:-1])]
SIZE = len(FACES)
CARDS_SHOWN = 10


class RiffledDeck:
    """`cards` are numbered from 1, in the order of a new deck. `riffles` is None after a fair shuffle."""

    fair_mean = (SIZE + 1) / 2

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self.start_again()

    def start_again(self) -> None:
        self.cards = list(range(1, SIZE + 1))
        self.riffles: int | None = 0

    def riffle_once(self) -> None:
        # The model in its geometric form, which gives away no exercise: spread the cards over 0 to 1 in order,
        # and lay the two halves of that range over each other.
        places = sorted(self._rng.random() for _ in self.cards)
        moved = zip((2 * place % 1 for place in places), self.cards, strict=True)
        self.cards = [card for _, card in sorted(moved)]
        if self.riffles is not None:
            self.riffles += 1

    def shuffle_fairly(self) -> None:
        self._rng.shuffle(self.cards)
        self.riffles = None

    @property
    def title(self) -> str:
        if self.riffles is None:
            return "After a fair shuffle"
        return f"After {self.riffles} riffle{'s' * (self.riffles > 1)}" if self.riffles else "A new deck"

    def top_cards(self) -> list[tuple[int, str, str]]:
        return [(card, *FACES[card - 1]) for card in self.cards[:CARDS_SHOWN]]

    def rising_sequences(self) -> list[list[int]]:
        by_last_card: dict[int, list[int]] = {}
        for card in self.cards:
            by_last_card[card] = [*by_last_card.pop(card - 1, []), card]
        return sorted(by_last_card.values())

    def chart(self) -> Markup:
        sequences = self.rising_sequences()
        marks: list[Mark] = [
            Line([self.cards.index(card) + 1 for card in cards], cards, series="muted", faint=True)
            for cards in sequences
        ]
        return plot(
            f"{self.title}: a line joins each card to the next higher one, if that lies later",
            Axis("Position in the deck, from the top", low=0, high=SIZE + 1),
            Axis("Number of the card", low=0, high=SIZE + 1),
            [*marks, Points(range(1, SIZE + 1), self.cards)],
            summary=f"The number of rising lines is {len(sequences)}.",
            height=280,
        )
