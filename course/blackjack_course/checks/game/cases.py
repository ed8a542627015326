"""Cases for lesson 05's Deck, Player and Dealer, which the visible checks and the hidden tests share."""

from functools import partial
from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.game import probes
from blackjack_course.checks.game.hints import OWN_LIST
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.game import RANKS


def _wrong_size(size: int, drawn: int) -> Problem:
    text = f"cards holds {size} cards, not 52."
    if drawn and size == 52 - drawn:
        return Problem(
            text,
            "a shuffle starts again with all 52 cards, also those that were drawn, and stores them in self.cards.",
        )
    if drawn and size == 2 * 52 - drawn:
        return Problem(text, "a shuffle replaces the cards that are left. It does not add a deck to them.")
    if size > 52 and size % 52 == 0:
        return Problem(text, "the argument of shuffled_shoe is the number of decks, and you need one.")
    return Problem(
        text, "a new deck and a shuffled deck both hold all 52 cards, in self.cards.", general=True
    )


def _full_and_shuffled(drawn: int, orders: list[Any]) -> Problem | None:
    for cards in orders:
        if cards is None:
            return Problem(
                "cards is None.",
                "shuffle changes the cards where they are, and returns None. Do not store that.",
            )
        if len(cards) != 52:
            return _wrong_size(len(cards), drawn)
        if sorted(cards) != sorted(RANKS * 4):
            hint = "a deck holds four of each rank, as text. Picking 52 ranks at random does not give that."
            return Problem(f"cards is {show(cards)}, which is not four of each rank.", hint, general=True)
    # Two fair shuffles agree with a chance of about 1 in 10**50.
    if len(set(map(tuple, orders))) < len(orders):
        hint = "every shuffle must give a new order. Is the list shuffled each time, with no seed set?"
        return Problem("the cards came in the same order twice.", hint, general=True)
    tens = sum(cards[0] in ("10", "J", "Q", "K") for cards in orders)
    if not plausible_count(tens, len(orders), 4 / 13):
        text = f"the first card was worth ten in {tens} of {len(orders)} decks, not in about 4 of 13."
        return Problem(text, "every card must be as likely as any other to come first.")
    return None


def new_decks(count: int) -> Case:
    return Case((count,), partial(_full_and_shuffled, 0), probe=probes.new_decks, says="In a new Deck(),")


def reshuffled(drawn: int, count: int) -> Case:
    says = f"After {drawn} draws and a shuffle(),"
    return Case((drawn, count), partial(_full_and_shuffled, drawn), probe=probes.reshuffled, says=says)


def other_deck(drawn: int) -> Case:
    says = f"Counting one deck's cards, after {drawn} draws from another,"
    return Case((drawn,), 52, probe=probes.other_deck, says=says, hint=OWN_LIST)


def cards_left(cards: list[str]) -> Case:
    says = f"With cards set to {show(cards)}, cards_left()"
    hint = "return the length of the list as it is now."
    return Case((cards,), len(cards), probe=probes.cards_left, says=says, hint=hint)


def draws(cards: list[str], count: int) -> Case:
    def judge(got: dict[str, Any]) -> Problem | None:
        if same(got["drawn"], cards[:count]) and same(got["cards"], cards[count:]):
            return None
        text = (
            f"gave {show(got['drawn'])} and left {show(got['cards'])}; "
            f"it should give {show(cards[:count])} and leave {show(cards[count:])}."
        )
        if len(got["cards"]) > len(cards):
            hint = "draw() never shuffles, because that could happen in the middle of a round. Game decides when."
        elif same(got["cards"], cards):
            hint = "a card that is drawn must leave self.cards, or it could be drawn again."
        elif got["drawn"] == [None] * count:
            hint = "the card leaves the deck, but draw() must also return it."
        elif same(got["drawn"], cards[::-1][:count]):
            hint = "that is the last card. draw() takes the first card, at position 0."
        elif same(got["drawn"], cards[1 : count + 1]):
            hint = "that is the second card. Positions are counted from 0."
        elif same(got["cards"], cards[count:]):
            hint = "the right card leaves the deck, but something else is returned. Return that very card."
        else:
            return Problem(text, "draw() takes the first card, at position 0, and returns it.", general=True)
        return Problem(text, hint)

    says = f"With cards set to {show(cards)}, drawing {count}"
    return Case((cards, count), judge, probe=probes.draws, says=says)


def asked(who: str, cards: list[str], method: str, expected: Any) -> Case:
    probe = probes.ask_despite_slips if who == "Player" else probes.ask
    return Case((cards, method), expected, probe=probe, says=f"For a {who} with {show(cards)}, {method}()")


def unchanged_by(who: str, cards: list[str], method: str) -> Case:
    says = f"Looking at the cards of a {who} with {show(cards)}, after {method}(),"
    return Case((cards, method), cards, probe=probes.held_after, says=says)


def held(cards: list[str]) -> Case:
    says = f"Looking at the cards of a Player who took {show(cards)}"
    hint = "take() puts one whole card at the end of the list, and keeps those that are there."
    return Case((cards,), cards, probe=probes.held, says=says, hint=hint)


def next_player(cards: list[str]) -> Case:
    says = f"Looking at the cards of a new Player, after another took {show(cards)},"
    return Case((cards,), [], probe=probes.next_player, says=says, hint=OWN_LIST)
