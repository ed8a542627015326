"""Visible checks and hints for lesson 05."""

from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.core.chance import plausible_count
from blackjack_course.checks.core.comparing import same, show
from blackjack_course.checks.game import probes
from blackjack_course.checks.game.referee import scripted
from blackjack_course.game import RANKS, hand_total, is_natural

check = Checker()

FORBID = ["toolbox", "checks.game.referee"]
OWN_LIST = "each object needs a list of its own, made in __init__. One made under `class` is shared by all."
CLASS_HINTS = [
    Hint(
        "a method's name alone is the method, not its answer. Add brackets to call it.",
        lambda miss: "'method'" in miss.error or "<method object>" in miss.problem.text,
    ),
    Hint(
        "inside a class, attributes and methods are reached through `self.`; a bare name is something else.",
        lambda miss: miss.error.startswith(("NameError", "UnboundLocalError")),
    ),
    Hint(
        "append and random.shuffle change a list where it is, and return None. Do not store what they return.",
        lambda miss: "NoneType" in miss.error,
    ),
    Hint(
        "an attribute exists once `self.name = ...` has run. Check the spelling, and the `self.` in front.",
        lambda miss: miss.error.startswith("AttributeError"),
    ),
    Hint(
        "a method's def line starts with self, but a call leaves it out: Python fills it in.",
        lambda miss: "positional argument" in miss.error,
    ),
    Hint(
        "this method has to return its answer.",
        lambda miss: (
            miss.got is None and not miss.error and miss.case.probe in (probes.ask, probes.cards_left)
        ),
    ),
]


def _full_and_shuffled(orders: list[Any]) -> Problem | None:
    for cards in orders:
        if cards is None:
            return Problem("cards is None.", "random.shuffle changes a list where it is, and returns None.")
        if len(cards) != 52:
            hint = "a shuffle starts again with all 52 cards, including those that were drawn."
            return Problem(f"cards holds {len(cards)} cards, not 52.", hint)
        if sorted(cards) != sorted(RANKS * 4):
            hint = "a deck holds four of each rank, as text. Picking 52 ranks at random does not give that."
            return Problem(f"cards is {show(cards)}, which is not four of each rank.", hint)
    # Two fair shuffles agree with a chance of about 1 in 10**50.
    if len(set(map(tuple, orders))) < len(orders):
        hint = "every shuffle must give a new order. Is the list shuffled each time, with no seed set?"
        return Problem("the cards came in the same order twice.", hint)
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
    return Case((drawn,), 52, probe=probes.other_deck, says=says, hint=OWN_LIST)


def cards_left(cards: list[str]) -> Case:
    says = f"With cards set to {show(cards)}, cards_left()"
    hint = "count the list as it is now."
    return Case((cards,), len(cards), probe=probes.cards_left, says=says, hint=hint)


def draws(cards: list[str], count: int) -> Case:
    def judge(got: dict[str, Any]) -> Problem | None:
        if same(got["drawn"], cards[:count]) and same(got["cards"], cards[count:]):
            return None
        hint = "draw() takes the first card, at position 0, and returns it."
        if same(got["cards"], cards):
            hint = (
                "a card that is drawn must leave the deck, or it could be drawn again. Is a `self.` missing?"
            )
        elif len(got["cards"]) > len(cards):
            hint = "draw() never shuffles, because that could happen in mid-round. Game decides when."
        return Problem(
            f"gave {show(got['drawn'])} and left {show(got['cards'])}; "
            f"it should give {show(cards[:count])} and leave {show(cards[count:])}.",
            hint,
        )

    says = f"With cards set to {show(cards)}, drawing {count}"
    return Case((cards, count), judge, probe=probes.draws, says=says)


@check.exercise("Deck", hints=CLASS_HINTS, forbid=FORBID)
def _deck() -> list[Case]:
    return [
        new_decks(100),
        draws(["K", "5", "A"], 1),
        draws(["2", "9", "9", "Q"], 4),
        draws(list(RANKS * 4), 52),
        cards_left(["K", "5", "A"]),
        cards_left([]),
        other_deck(3),
        reshuffled(5, 100),
    ]


def asked(who: str, cards: list[str], method: str, expected: Any) -> Case:
    return Case(
        (cards, method), expected, probe=probes.ask, says=f"For a {who} with {show(cards)}, {method}()"
    )


def unchanged_by(who: str, cards: list[str], method: str) -> Case:
    says = f"Looking at the cards of a {who} with {show(cards)}, after {method}(),"
    hint = "this method only looks at the hand. It must leave the cards as they are."
    return Case((cards, method), cards, probe=probes.held_after, says=says, hint=hint)


def held(cards: list[str]) -> Case:
    says = f"Looking at the cards of a Player who took {show(cards)}"
    hint = "take() puts one whole card at the end of the list, and keeps those that are there."
    return Case((cards,), cards, probe=probes.held, says=says, hint=hint)


def next_player(cards: list[str]) -> Case:
    says = f"Looking at the cards of a new Player, after another took {show(cards)},"
    return Case((cards,), [], probe=probes.next_player, says=says, hint=OWN_LIST)


def _about(method: str, miss: Miss) -> bool:
    return miss.case.probe is probes.ask and miss.args[1] == method


@check.exercise(
    "Player",
    forbid=FORBID,
    hints=[
        *CLASS_HINTS,
        Hint(
            "an ace may drop from 11 to 1, so total the whole hand afresh.",
            lambda miss: _about("total", miss),
        ),
        Hint("bust means over 21; 21 itself is the best total.", lambda miss: _about("is_bust", miss)),
        Hint("a natural is 21 with exactly two cards.", lambda miss: _about("has_natural", miss)),
    ],
)
def _player() -> list[Case]:
    hands = [[], ["K", "A"], ["9", "7"], ["A", "6", "9"], ["7", "7", "7"], ["10", "Q", "2"]]
    return [
        next_player(["K"]),
        held(["10", "4"]),
        held(["7", "7", "2"]),
        *(asked("Player", cards, "total", hand_total(cards)) for cards in hands),
        *(asked("Player", cards, "is_bust", cards == hands[-1]) for cards in hands),
        *(asked("Player", cards, "has_natural", cards == hands[1]) for cards in hands),
    ]


@check.exercise(
    "Dealer",
    forbid=FORBID,
    hints=[
        Hint(
            "a Dealer inherits from Player: keep Player in the class line, and add no __init__ of its own.",
            lambda miss: "no attribute 'take'" in miss.error or "no attribute 'cards'" in miss.error,
        ),
        *CLASS_HINTS,
        Hint(
            "upcard() returns the card's value as a number, not its rank.",
            lambda miss: _about("upcard", miss) and isinstance(miss.got, str),
        ),
        Hint("the upcard is the dealer's first card, and an ace is 11.", lambda miss: _about("upcard", miss)),
        Hint(
            "the dealer stands on every 17, even a soft one, and on anything higher.",
            lambda miss: _about("must_hit", miss) and not miss.expected,
        ),
        Hint(
            "the dealer must hit every total up to and including 16.", lambda miss: _about("must_hit", miss)
        ),
    ],
)
def _dealer() -> list[Case]:
    upcards = {"7 K": 7, "Q 4": 10, "A 5": 11, "3 9 8": 3}
    hits = {"2 3": True, "10 6": True, "A 5": True, "A 6 9": True}
    stands = dict.fromkeys(["10 7", "A 6", "A 8", "K 6 5", "K 6 9"], False)
    return [
        *(asked("Dealer", hand.split(), "upcard", value) for hand, value in upcards.items()),
        *(asked("Dealer", hand.split(), "must_hit", hit) for hand, hit in (hits | stands).items()),
        unchanged_by("Dealer", ["7", "K"], "upcard"),
    ]


def _totals(miss: Miss) -> list[int]:
    return [hand_total(cards) for cards in miss.args]


def _naturals(miss: Miss) -> int:
    return sum(map(is_natural, miss.args))


@check.exercise(
    "settle",
    forbid=FORBID,
    hints=[
        Hint(
            "a player who busts has lost, even if the dealer busts too. Ask that first.",
            lambda miss: min(_totals(miss)) > 21,
        ),
        Hint("two naturals tie.", lambda miss: _naturals(miss) == 2),
        Hint(
            "a natural beats a 21 of three or more cards, so totals alone cannot settle this.",
            lambda miss: _naturals(miss) == 1 and _totals(miss) == [21, 21],
        ),
        Hint(
            "a player's natural pays 3 to 2, but the dealer's takes just the bet.",
            lambda miss: _naturals(miss),
        ),
        Hint("only 21 on the first two cards is a natural.", lambda miss: miss.got == 1.5),
        Hint(
            "a bust hand is not a high hand: deal with busts before comparing.",
            lambda miss: max(_totals(miss)) > 21,
        ),
        Hint("equal totals tie, and no money moves.", lambda miss: miss.expected == 0),
        Hint("the result is the player's: positive for a win, negative for a loss."),
    ],
)
def _settle() -> list[Case]:
    results = {
        ("K 9", "10 8"): 1,
        ("K 7", "A 7"): -1,
        ("K 8", "9 9"): 0,
        ("K 2", "10 6 9"): 1,
        ("K 7", "10 6 6"): 1,
        ("K 6 6", "10 7"): -1,
        ("K 6 6", "10 6 6"): -1,
        ("K 6 7", "10 6 9"): -1,
        ("K 6 9", "10 6 7"): -1,
        ("A K", "10 9"): 1.5,
        ("K 9", "A J"): -1,
        ("A K", "Q A"): 0,
        ("A K", "7 7 7"): 1.5,
        ("7 7 7", "A K"): -1,
        ("7 7 7", "10 9"): 1,
        ("7 7 7", "10 6 5"): 0,
    }
    return [Case((player.split(), dealer.split()), net) for (player, dealer), net in results.items()]


@check.exercise("Game", hints=CLASS_HINTS, forbid=FORBID)
def _game() -> list[Case]:
    return [
        scripted("10 9 7 K", "deal"),
        scripted("A 9 K 5", "deal"),
        scripted("9 A 7 K", "deal"),
        scripted("10 9 K Q", "deal stand result"),
        scripted("10 2 8 3 4 K", "deal stand result"),
        scripted("10 K 4 6 9", "deal stand result"),
        scripted("10 K Q 8", "deal stand result"),
        scripted("2 9 3 5 4 K 6", "deal hit hit stand"),
        scripted("10 9 6 5 K", "deal hit result"),
        scripted("10 9 6 5 5 4", "deal hit result"),
        scripted("A 9 K 5 8 7 6 4", "deal result deal"),
        scripted("10 9 8 K 4 5 6 7", "deal stand deal"),
        scripted("2 9 3 5 4 K 6", "deal hit hit stand", size=20),
        scripted("10 9 7 K", "deal", size=19),
        scripted("10 9 8 K", "deal stand deal", size=23),
    ]
