"""Holds a student's Game, move by move, against the course's own round on the same cards."""

from collections.abc import Callable, Iterable
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.game.probes import StackedDeck, play
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.game import RANKS, Round

FEWEST_CARDS = 20
# What a shuffle brings in a check: no card is next to one of its own value, so any slip shows.
FRESH = [RANKS[step * 5 % 13] for step in range(52)]

Table = dict[str, Any]


class Referee:
    """What the table should look like after each move."""

    def __init__(self, cards: Iterable[str], fresh: Callable[[], Iterable[str]]) -> None:
        self.deck = StackedDeck(cards, fresh)

    def make_move(self, move: str) -> Table:
        if move == "deal":
            if self.deck.cards_left() < FEWEST_CARDS:
                self.deck.shuffle()
            self._round = Round(self.deck.cards)
        elif move != "result":
            self._round.play(move.title())
        return {
            "shuffles": self.deck.shuffles,
            "player": list(self._round.hands[0].cards),
            "dealer": list(self._round.dealer),
            "finished": self._round.finished,
            "result": self._round.net if move == "result" else None,
        }


_SHUFFLING = f"only deal() shuffles: once, before the first card, and if fewer than {FEWEST_CARDS} are left."
_RULES = {
    "deal": "start with empty hands, and deal in turn: player, dealer, player, dealer. "
    "The round is finished only if either side has a natural.",
    "hit": "a hit gives the player one card. A bust ends the round, and exactly 21 stands at once.",
    "stand": "the dealer draws on 16 or less even when already ahead, and stops on 17 or more even when behind. "
    "Then the round is finished.",
    "result": "result() returns what settle says about the two lists of cards, the player's first.",
}


def disagreement(move: str, got: Table, right: Table) -> Problem | None:
    """The first thing that is wrong with the table after `move`."""
    texts = {
        "player": f"after {move}() the player holds",
        "dealer": f"after {move}() the dealer holds",
        "finished": f"after {move}(), finished is",
    }
    # The round is over by then, so it is no fault of the Game's if settle has sorted a hand.
    if move == "result":
        texts = {"result": "result() returned"}
    if problem := _wrong_shuffle(move, got, right):
        return problem
    for part, text in texts.items():
        if isinstance(right[part], list) and not isinstance(got[part], list | tuple):
            return Problem(f"{text} {show(got[part])}, which is not a list of ranks.")
        if not same(got[part], right[part]):
            wanted = f"{right[part]:g}" if part == "result" else show(right[part])
            return Problem(f"{text} {show(got[part])}; it should be {wanted}.", _RULES[move], general=True)
    return None


def _wrong_shuffle(move: str, got: Table, right: Table) -> Problem | None:
    if got["shuffles"] > right["shuffles"]:
        return Problem(f"{move}() shuffled when it should not have.", _SHUFFLING, general=True)
    if got["shuffles"] < right["shuffles"]:
        return Problem(f"{move}() did not shuffle a deck that was running low.", _SHUFFLING, general=True)
    return None


def scripted(top: str, moves: str, *, size: int = 40, only: str = "") -> Case:
    """A Game on a deck of `size` cards that starts with `top`, put through these moves.

    With `only`, just that move, or just the "shuffles", are judged. Whatever else goes wrong is put right,
    so that a slip in one method costs one group.
    """
    cards, calls = (top.split() + FRESH[::-1])[:size], moves.split()
    referee, right, corrections = Referee(cards, lambda: FRESH), [], {}
    for step, move in enumerate(calls):
        right.append(referee.make_move(move))
        if only not in ("", move):
            corrections[step] = right[-1] | {"deck": list(referee.deck.cards)}

    def judge(tables: list[Table]) -> Problem | None:
        compare = _wrong_shuffle if only == "shuffles" else disagreement
        for step, move in enumerate(calls):
            if only in ("", "shuffles", move) and (problem := compare(move, tables[step], right[step])):
                return problem
        return None

    says = f"On a deck of {size} cards that starts {show(top.split())}, with {'(), '.join(calls)}():"
    return Case((cards, calls, FRESH, corrections), judge, probe=play, says=says)
