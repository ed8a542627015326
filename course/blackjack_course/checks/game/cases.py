"""Cases for lesson 05's Deck, Player and Dealer, which the visible checks and the hidden tests share."""

from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.game import probes
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.game import RANKS


def _full_and_shuffled(orders: list[Any]) -> Problem | str | None:
    for cards in orders:
        if cards is None or len(cards) != 52:
            return "cards is None." if cards is None else f"cards holds {len(cards)} cards, not 52."
        if sorted(cards) != sorted(RANKS * 4):
            hint = "a deck holds four of each rank, as text. Picking 52 ranks at random does not give that."
            return Problem(f"cards is {show(cards)}, which is not four of each rank.", hint, general=True)
    # Two fair shuffles agree with a chance of about 1 in 10**50.
    if len(set(map(tuple, orders))) < len(orders):
        return "the cards came in the same order twice."
    tens = sum(cards[0] in ("10", "J", "Q", "K") for cards in orders)
    if not plausible_count(tens, len(orders), 4 / 13):
        text = f"the first card was worth ten in {tens} of {len(orders)} decks, not in about 4 of 13."
        return Problem(text, "every card must be as likely as any other to come first.")
    return None


def new_decks(count: int) -> Case:
    return Case((count,), _full_and_shuffled, probe=probes.new_decks, says="In a new Deck(),")


def reshuffled(drawn: int, count: int) -> Case:
    says = f"After {drawn} draws and a shuffle(),"
    return Case((drawn, count), _full_and_shuffled, probe=probes.reshuffled, says=says)


def other_deck(drawn: int) -> Case:
    says = f"Counting one deck's cards, after {drawn} draws from another,"
    return Case((drawn,), 52, probe=probes.other_deck, says=says)


def cards_left(cards: list[str], times: int = 1) -> Case:
    says = f"With cards set to {show(cards)}, {'a second call of ' * (times > 1)}cards_left()"
    return Case((cards, times), len(cards), probe=probes.cards_left, says=says)


def draws(cards: list[str], count: int) -> Case:
    def judge(got: list[Any]) -> str | None:
        # Such cards may be random, and a known mistake is told by this text.
        if len(got[1]) > len(cards) - count and not same(got[1], cards[-len(got[1]) :]):
            return "put cards into the deck."
        right = cards[:count], cards[count:]
        text = "gave {} and left {}; it should give {} and leave {}.".format(*map(show, (*got, *right)))
        return None if same(got, right) else text

    says = f"With cards set to {show(cards)}, drawing {count}"
    return Case((cards, count), judge, probe=probes.draws, says=says)


def asked(who: str, cards: list[str], method: str, expected: Any) -> Case:
    return Case(
        (cards, method), expected, probe=probes.ask, says=f"For a {who} with {show(cards)}, {method}()"
    )


def only_looks(who: str, cards: list[str], method: str) -> Case:
    def judge(change: list[Any]) -> Problem | None:
        if not change:
            return None
        name, got, usual = change
        text = f"{name} gave {show(got)}; without that call it gives {show(usual)}."
        return Problem(text, f"{method}() only looks at the hand. It must leave the {who} as it was.")

    says = f"For a {who} with {show(cards[:-1])}, after {method}() and take({show(cards[-1])}),"
    return Case((cards, method), judge, probe=probes.changed_by, says=says)


def held(cards: list[str]) -> Case:
    says = f"Looking at the cards of a Player who took {show(cards)}"
    return Case((cards,), cards, probe=probes.held, says=says)


def next_player(cards: list[str]) -> Case:
    says = f"Looking at the cards of a new Player, after another took {show(cards)},"
    return Case((cards,), [], probe=probes.next_player, says=says)
