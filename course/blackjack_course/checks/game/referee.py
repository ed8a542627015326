"""Holds a student's Game, move by move, against the course's own round on the same cards."""

from collections.abc import Callable, Iterable
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.game.probes import StackedDeck, play
from blackjack_course.checks.running.comparing import same, show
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
    if problem := _wrong_shuffle(move, got, right):
        return problem
    for who in ("player", "dealer"):
        if not same(got[who], right[who]):
            text = f"after {move}() the {who} holds {show(got[who])}; it should be {show(right[who])}."
            if move == "deal":
                return _wrong_deal(text, got, right)
            return (
                _wrong_player(text, got, right) if who == "player" else _wrong_dealer(text, move, got, right)
            )
    if not same(got["finished"], right["finished"]):
        text = f"after {move}(), finished is {show(got['finished'])}; it should be {right['finished']}."
        return Problem(text, _finished_hint(move, right))
    if not same(got["result"], right["result"]):
        text = f"result() returned {show(got['result'])}; it should be {right['result']:g}."
        if got["result"] is None:
            return Problem(text, "result() has to return what settle gives it.")
        hint = "result() returns what settle says about the two lists of cards, the player's first."
        return Problem(text, hint, general=not same(got["result"], -right["result"]))
    return None


def _wrong_shuffle(move: str, got: Table, right: Table) -> Problem | None:
    if got["shuffles"] == right["shuffles"]:
        return None
    if move != "deal":
        hint = "never shuffle in the middle of a round: the cards on the table would be in the deck a second time."
        return Problem(f"{move}() shuffled the deck.", hint)
    hint = f"shuffle the game's own deck once, before the first card, and only if fewer than {FEWEST_CARDS} are left."
    if got["shuffles"] < right["shuffles"]:
        return Problem("deal() did not shuffle a deck that was running low.", hint)
    return Problem("deal() shuffled when it should not have.", hint)


def _wrong_deal(text: str, got: Table, right: Table) -> Problem:
    player, dealer = list(got["player"]), list(got["dealer"])
    if player == dealer and len(player) == 4:
        return Problem(text, "the player and the dealer share one list of cards. Each needs its own.")
    if len(player) > 2 and (player[-2:], dealer[-2:]) == (right["player"], right["dealer"]):
        return Problem(text, "every round starts with empty hands. The last round's cards are still there.")
    if len(dealer) > 2 and is_natural(right["player"]):
        return Problem(text, "a natural ends the round at once, and the dealer draws nothing.")
    if len(player) == len(dealer) in (1, 3, 4):
        return Problem(text, "each side starts with exactly two cards, so deal to both twice.")
    hint = "deal four cards from the game's own deck, in turn: player, dealer, player, dealer."
    reordered = sorted(map(str, player + dealer)) == sorted(right["player"] + right["dealer"])
    return Problem(text, hint, general=not reordered)


def _wrong_player(text: str, got: Table, right: Table) -> Problem:
    hint = "a hit gives the player exactly one card from the game's deck, and a stand gives none."
    return Problem(text, hint, general=len(got["player"]) == len(right["player"]))


def _wrong_dealer(text: str, move: str, got: Table, right: Table) -> Problem:
    held, player = list(got["dealer"]), hand_total(right["player"])
    keep_drawing = "the dealer keeps drawing for as long as must_hit() says so, which may be several cards."
    if held[: len(right["dealer"])] == right["dealer"]:
        if player > 21:
            return Problem(text, "once the player is bust the round is over, and the dealer draws nothing.")
        if not right["finished"]:
            return Problem(text, "the dealer waits until the player has finished.")
        return Problem(text, "the dealer has no choice, and stops on 17 or more even when behind.")
    if held != right["dealer"][: len(held)]:
        return Problem(text, "each card that is drawn from the deck goes to the dealer, once.", general=True)
    ahead = hand_total(held) > player
    if len(held) > 2:
        return Problem(text, keep_drawing, general=ahead)
    if move == "hit":
        return Problem(text, "a hit that makes exactly 21 stands at once, so the dealer plays.")
    if ahead:
        return Problem(text, "the dealer has no choice, and draws on 16 or less even when already ahead.")
    return Problem(text, keep_drawing, general=True)


def _finished_hint(move: str, right: Table) -> str:
    if move == "deal" and right["finished"]:
        return "a natural on either side, the dealer's too, ends the round at once."
    if move == "deal":
        return "a new round with no natural is not finished, so deal() has to set self.finished to False."
    if not right["finished"]:
        return "after a hit that stays under 21, the round goes on, and the player may choose again."
    if move == "hit" and hand_total(right["player"]) > 21:
        return "a hit that busts the player ends the round, so set self.finished."
    if move == "hit":
        return "a hit that makes exactly 21 stands at once, which ends the round."
    return "the round is over once the dealer has played, also if they drew no card, so set self.finished."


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
