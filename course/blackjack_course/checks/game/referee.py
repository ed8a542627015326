"""Holds a student's Game, move by move, against the course's own round on the same cards."""

from collections.abc import Callable, Iterable
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.core.comparing import same, show
from blackjack_course.checks.game.probes import StackedDeck, play
from blackjack_course.game import RANKS, Round, hand_total, is_natural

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


def disagreement(move: str, got: Table, right: Table) -> Problem | None:
    """The first thing that is wrong with the table after `move`."""
    if got["shuffles"] != right["shuffles"]:
        if move != "deal":
            hint = "never shuffle in mid-round: the cards on the table would be in the deck a second time."
            return Problem(f"{move}() shuffled the deck.", hint)
        hint = f"shuffle once, before the first card, and only if fewer than {FEWEST_CARDS} cards are left."
        if got["shuffles"] < right["shuffles"]:
            return Problem("deal() did not shuffle a deck that was running low.", hint)
        return Problem("deal() shuffled when it should not have.", f"never shuffle in mid-round: {hint}")
    for who, hint_for in (("player", _player_hint), ("dealer", _dealer_hint)):
        if not same(got[who], right[who]):
            text = f"after {move}() the {who} holds {show(got[who])}; it should be {show(right[who])}."
            return Problem(text, _deal_hint(got, right) if move == "deal" else hint_for(move, got, right))
    if not same(got["finished"], right["finished"]):
        text = f"after {move}(), finished is {show(got['finished'])}; it should be {right['finished']}."
        return Problem(text, _finished_hint(move, right))
    if not same(got["result"], right["result"]):
        hint = "result() returns what settle says about the two lists of cards, the player's first."
        return Problem(f"result() returned {show(got['result'])}; it should be {right['result']:g}.", hint)
    return None


def _deal_hint(got: Table, right: Table) -> str:
    if len(got["player"]) > 2 and len(got["dealer"]) > 2:
        return "every round starts with empty hands. Are the last round's cards still there?"
    if len(got["dealer"]) > 2 and is_natural(right["player"]):
        return "a natural ends the round at once, and the dealer draws nothing."
    return "deal four cards from the game's own deck, in turn: player, dealer, player, dealer."


def _player_hint(move: str, got: Table, right: Table) -> str:
    return "a hit gives the player exactly one card from the game's deck, and a stand gives none."


def _dealer_hint(move: str, got: Table, right: Table) -> str:
    player = hand_total(right["player"])
    if len(got["dealer"]) < len(right["dealer"]):
        if move == "hit" and len(got["dealer"]) == 2:
            return "a hit that makes exactly 21 stands at once, so the dealer plays."
        if hand_total(got["dealer"]) > player:
            return "the dealer has no choice, and draws on 16 or less even when already ahead."
        return "the dealer keeps drawing for as long as must_hit() says so, which may be several cards."
    if player > 21:
        return "once the player is bust the round is over, and the dealer draws nothing."
    if not right["finished"]:
        return "the dealer waits until the player has finished."
    return "the dealer has no choice, and stops on 17 or more even when behind."


def _finished_hint(move: str, right: Table) -> str:
    if move == "deal" and right["finished"]:
        return "a natural on either side, the dealer's too, ends the round at once."
    if move == "deal":
        return "a new round is not finished, so deal() has to set self.finished back."
    if not right["finished"]:
        return (
            "after a hit that stays under 21, the player may choose again. "
            "A method without its brackets always counts as true."
        )
    if move == "hit":
        return "a hit ends the round if it busts the player, or makes exactly 21."
    return "the round is over once the dealer has played. Without `self.`, a name is forgotten on return."


def scripted(top: str, moves: str, *, size: int = 40) -> Case:
    """A Game on a deck of `size` cards that starts with `top`, put through these moves."""
    cards, calls = (top.split() + FRESH[::-1])[:size], moves.split()
    referee = Referee(cards, lambda: FRESH)
    right = [referee.make_move(move) for move in calls]

    def judge(tables: list[Table]) -> Problem | None:
        for step, move in enumerate(calls):
            if problem := disagreement(move, tables[step], right[step]):
                return problem
        return None

    says = f"On a deck of {size} cards that starts {show(top.split())}, with {'(), '.join(calls)}():"
    return Case((cards, calls, FRESH), judge, probe=play, says=says)
