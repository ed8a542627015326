"""What splitting a pair is worth, and one split played out by the student's functions."""

import random
from dataclasses import dataclass
from functools import cache
from typing import Any

from blackjack_course.checks.authoring.intervals import is_number
from blackjack_course.game import RANKS, UPCARDS, Round, Rules, hand_total, is_natural, shuffled_shoe
from blackjack_course.toolbox import named_strategy
from blackjack_course.widgets.shared.student import (
    RERUN,
    Notice,
    StudentCodeError,
    StudentFunction,
    as_list,
    is_true_or_false,
    short_repr,
)
from blackjack_course.widgets.shared.wording import describe_total, upcard_name

Cell = tuple[int, int]
CELLS = [(value, upcard) for value in UPCARDS for upcard in UPCARDS]
# The lesson's own split: no second split, and no doubling.
ONE_SPLIT = Rules(max_hands=2)
# More than two hands and a dealer can use.
CARDS_OFFERED = 60
basic = named_strategy("basic")


def describe_split(hand: list[str]) -> str:
    """A split hand's badge: its 21 is never a natural."""
    return "21" if is_natural(hand) else describe_total(hand)


@cache
def values(value: int, upcard: int) -> dict[str, float]:
    """The exact value of each play for this pair, best first."""
    from blackjack_course.engine import play_values

    return play_values([upcard_name(value)] * 2, upcard)


def gain(value: int, upcard: int) -> float:
    """How much better splitting is than the best other play."""
    plays = values(value, upcard)
    return plays["Split"] - max(worth for play, worth in plays.items() if play != "Split")


def pair_table(should_split: Any) -> dict[Cell, bool]:
    """The student's rule for every pair against every upcard."""
    rule = StudentFunction(
        should_split,
        "should_split",
        returns="True or False",
        accepts=is_true_or_false,
    )
    return {cell: bool(rule(*cell)) for cell in CELLS}


@dataclass(frozen=True)
class Split:
    """A finished split. `mistake` says where the student's functions left the rules."""

    hands: list[list[str]]
    dealer: list[str]
    net: float
    mistake: Notice | None = None


def _two_hands(hands: Any) -> bool:
    def is_hand(hand: Any) -> bool:
        cards = as_list(hand) or []
        return 0 < len(cards) <= CARDS_OFFERED and all(
            isinstance(card, str) and card in RANKS for card in cards
        )

    both = as_list(hands) or []
    return len(both) == 2 and all(map(is_hand, both))


def deal_split(cell: Cell, rng: random.Random, play_split: Any = None, settle_split: Any = None) -> Split:
    """Split this pair and play on by `basic`, with whichever of the student's functions are given."""
    pair, upcard = upcard_name(cell[0]), upcard_name(cell[1])
    shoe = shuffled_shoe(ONE_SPLIT.decks, rng)
    for card in (pair, pair, upcard):
        shoe.remove(card)
    rng.shuffle(shoe)
    # Nobody gets to split against a natural.
    hole = shoe.pop(next(index for index, card in enumerate(shoe) if not is_natural([upcard, card])))
    game = Round([pair, upcard, pair, hole, *shoe], ONE_SPLIT)
    game.play("Split")
    while not game.finished:
        game.play(basic(hand_total(game.hands[game.active].cards), game.upcard))
    hands = [hand.cards for hand in game.hands]

    if play_split is not None:
        play = StudentFunction(play_split, "play_split", returns="a list of two hands", accepts=_two_hands)
        theirs = [
            list(map(str, hand)) for hand in play([pair, pair], game.upcard, shoe[:CARDS_OFFERED], basic)
        ]
        if theirs != hands:
            detail = f"Yours: {short_repr(theirs)}\nBy the rules: {short_repr(hands)}"
            raise StudentCodeError(
                Notice("wrong", "play_split played these cards differently.", detail, RERUN)
            )
    if settle_split is None:
        return Split(hands, game.dealer, game.net)
    # The exercise promises a finished dealer, who does not draw when both hands have bust.
    dealer = game.dealer
    if len(dealer) == 2:
        standing = Round(["10", upcard, "10", hole, *reversed(shoe)], ONE_SPLIT)
        standing.play("Stand")
        dealer = standing.dealer
    settle = StudentFunction(
        settle_split,
        "settle_split",
        returns="a number",
        accepts=lambda net: is_number(net) and abs(net) < 100,
    )
    net = float(settle(hands, dealer))
    headline = f"settle_split says {net:+g}, but these hands come to {game.net:+g}."
    mistake = Notice("wrong", headline, settle.call_text(hands, dealer), RERUN) if net != game.net else None
    return Split(hands, game.dealer, net, mistake)
