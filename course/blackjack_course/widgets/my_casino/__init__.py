"""The project's casino: its placard, and a table to play at."""

import random
from collections.abc import Iterator

from blackjack_course.casino import game, placard
from blackjack_course.casino.rules import Casino, casino_for, plain_code
from blackjack_course.widgets.shared.view import View, show


def my_casino(code: str, term: str, *, seed: int | None = None) -> None:
    """Show the house rules that follow from this code and the term's word, and play by them."""
    table = Table(casino_for(code, term), random.Random(seed)) if plain_code(code) else None
    view = View("my_casino/view.html", lambda: {"table": table, "code": plain_code(code)})
    if table:
        view.on("play", table.play)
        view.on("deal", table.deal)
    show("my_casino", "Your own casino", "Which of these rules help you, and which help the house?", view)


class Table:
    def __init__(self, casino: Casino, rng: random.Random) -> None:
        self.casino, self.sections = casino, placard.sections(casino)
        self._shoe: Iterator[str] = iter(lambda: rng.choice(list(casino.values)), None)
        self.rounds, self.won = 0, 0.0
        self.round = game.Round(casino, self._shoe)
        # The first round is never over before the student has had a choice.
        while self.round.finished:
            self.round = game.Round(casino, self._shoe)

    def deal(self) -> None:
        self.round = game.Round(self.casino, self._shoe)
        self._count()

    def play(self, play: str) -> None:
        self.round.play(play)
        self._count()

    def _count(self) -> None:
        if self.round.finished:
            self.rounds, self.won = self.rounds + 1, self.won + self._outcome()[1]

    def _outcome(self) -> tuple[int, float]:
        return game.outcome(self.casino, self.round.player, self.round.dealer)

    @property
    def deciding_line(self) -> int:
        return self._outcome()[0] if self.round.finished else 0

    def describe(self, cards: list[str]) -> str:
        if game.is_natural(self.casino, cards):
            return "a natural"
        best, *lower = game.totals(self.casino, cards)
        return f"soft {best}" if lower else f"{best}, bust" if best > self.casino.limit else str(best)

    def message(self) -> str:
        if not self.round.finished:
            return f"You have {self.describe(self.round.player)}. Hit or stand?"
        line, result = self._outcome()
        return f"Line {line} of the results: {placard.bets(result)}."
