"""Rounds on a student's Game, with a referee who follows on the same cards."""

import random
from collections import Counter
from functools import partial
from typing import Any

from blackjack_course.checks import Problem
from blackjack_course.checks.diagnosis.judging import WRONG_FORM
from blackjack_course.checks.game.probes import StackedDeck, make_move
from blackjack_course.checks.game.referee import Referee, Table, disagreement
from blackjack_course.checks.running import plain
from blackjack_course.game import RANKS, shuffled_shoe
from blackjack_course.widgets.shared.student import Notice, StudentCodeError, StudentFunction, short_repr

SHUFFLED = "Shuffled"
# The top of the deck, in dealing order.
STACKS = {
    SHUFFLED: "",
    "Dealer ahead on 16": "10 K 4 6 9",
    "Dealer behind on 17": "10 K 9 7 3",
    "Dealer on soft 17": "10 6 8 A 4",
    "Both would bust": "10 K 6 6 9 8",
    "A hit makes 21": "7 9 7 6 7 5",
    "Your natural": "A 9 K 7 5",
    "Two naturals": "A Q K A",
}
MOST_DRAWN = 12
_RERUN = "After you edit a class, run its cell and those below it, down to this widget's."


class CheckedGame:
    """`table` is what the student's Game last showed. After any fault, the next deal starts a new Game."""

    def __init__(self, game_class: Any, rng: random.Random) -> None:
        self.student = StudentFunction(game_class, "Game")
        self.tally: Counter[str] = Counter()
        self.bets = 0.0
        self.table: Table = {"player": [], "dealer": [], "finished": True, "result": None}
        self.calls: list[str] = []
        self.fault: Notice | None = None
        self._rng, self._started = rng, False

    @property
    def playing(self) -> bool:
        return not self.fault and not self.table["finished"]

    @property
    def cards_left(self) -> int:
        return self._deck.cards_left() if self._started else 52

    def hand(self, who: str) -> list[str]:
        """What can be drawn of a hand, whatever the student's code has put there."""
        cards = self.table[who] if isinstance(self.table[who], list | tuple) else []
        return [card for card in cards if isinstance(card, str) and card in RANKS][:MOST_DRAWN]

    def deal(self, stack: str = SHUFFLED) -> None:
        new_game = not self._started or self.fault or self.playing
        self.calls, self.fault = [], None
        try:
            if new_game:
                self._start()
        except StudentCodeError as error:
            self.fault = error.notice
            return
        if top := STACKS[stack].split():
            rest = list((Counter(RANKS * 4) - Counter(top)).elements())
            self._rng.shuffle(rest)
            self._deck.cards, self._referee.deck.cards = top + rest, top + rest
        self.play("deal")

    def play(self, move: str) -> None:
        try:
            self._make(move)
            if self.table["finished"]:
                self._make("result")
                result = self.table["result"]
                self.tally["Wins" if result > 0 else "Losses" if result < 0 else "Ties"] += 1
                self.bets += result
        except StudentCodeError as error:
            self.fault = error.notice

    def message(self) -> str:
        if self.fault:
            return "The round has stopped."
        if self.playing:
            return "Hit or stand?"
        return {
            1.5: "A natural: you win 1.5 bets.",
            1: "You win 1 bet.",
            0: "A tie: no money moves.",
            -1: "You lose 1 bet.",
        }[round(self.table["result"], 1)]

    def _start(self) -> None:
        if not isinstance(self.student.function, type):
            headline = f"This widget needs the class Game, but was given {short_repr(self.student.function)}."
            raise StudentCodeError(
                Notice("wrong", headline, hint="Pass the class's name with no brackets after it.")
            )
        # Two generators with one seed: the referee's shuffles are the same as the student's.
        seed = self._rng.getrandbits(64)
        theirs, ours = (partial(shuffled_shoe, 1, random.Random(seed)) for _ in range(2))
        self._deck, self._referee = StackedDeck(theirs(), theirs), Referee(ours(), ours)
        self._game = self.student.guard(lambda: self.student.function(self._deck), "Game(deck)")
        self._started = True

    def _make(self, move: str) -> None:
        shuffles = self._deck.shuffles
        self.calls.append(f"game.{move}()")
        self.table = self.student.guard(
            lambda: plain.decode(plain.encode(make_move(self._game, self._deck, move))), self.calls[-1]
        )
        if self._deck.shuffles > shuffles:
            self.calls[-1] += ", which shuffled"
        try:
            problem = disagreement(move, self.table, self._referee.make_move(move))
        except WRONG_FORM:
            problem = Problem(
                f"after {move}(), a hand is not a list of ranks.", "take() adds one rank.", general=True
            )
        if problem:
            opening = "Things to check:" if problem.general else "Hint:"
            hint = f"{opening} {problem.hint} {_RERUN}" if problem.hint else _RERUN
            raise StudentCodeError(Notice("wrong", "The referee stops the round.", problem.text, hint))
