"""Visible checks for lesson 05."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.game import cases
from blackjack_course.checks.game.cases import asked, only_looks
from blackjack_course.checks.game.hints import CRASHES
from blackjack_course.checks.game.referee import scripted
from blackjack_course.game import RANKS, hand_total

check = Checker(__package__)


def _exercise(name: str, advice: str) -> Callable[..., Any]:
    return check.exercise(name, hints=[*CRASHES, Hint(advice)], forbid=["toolbox", "checks.game.referee"])


@_exercise("Deck", "make a Deck in a cell of your own, and print its `cards` before and after each method.")
def _deck() -> list[Case]:
    return [
        cases.new_decks(2),
        cases.new_decks(100),
        cases.draws(["K", "5", "A"], 1),
        cases.draws(["2", "9", "9", "Q"], 4),
        cases.draws(list(RANKS * 4), 52),
        cases.cards_left(["K", "5", "A"]),
        cases.cards_left([]),
        cases.cards_left(["K", "5", "A"], times=2),
        cases.other_deck(3),
        cases.reshuffled(5, 2),
        cases.reshuffled(5, 100),
    ]


@_exercise("Player", "give a Player these cards in a cell of your own. Print what each method returns.")
def _player() -> list[Case]:
    hands = [[], ["K", "A"], ["9", "7"], ["A", "6", "9"], ["7", "7", "7"], ["10", "Q", "2"]]
    return [
        cases.next_player(["K"]),
        cases.held(["10", "4"]),
        cases.held(["7", "7", "2"]),
        *(asked("Player", cards, "total", hand_total(cards)) for cards in hands),
        *(asked("Player", cards, "is_bust", cards == hands[-1]) for cards in hands),
        *(asked("Player", cards, "has_natural", cards == hands[1]) for cards in hands),
        *(only_looks("Player", ["K", "A", "5"], method) for method in ("total", "has_natural")),
        only_looks("Player", ["K", "5", "9"], "is_bust"),
    ]


@_exercise("Dealer", "the upcard is the value of the first card, and the dealer hits on 16 or less.")
def _dealer() -> list[Case]:
    upcards = {"7 K": 7, "Q 4": 10, "A 5": 11, "3 9 8": 3}
    hits = {"2 3": True, "10 6": True, "A 5": True, "A 6 9": True}
    stands = dict.fromkeys(["10 7", "A 6", "A 8", "K 6 5", "K 6 9"], False)
    return [
        *(asked("Dealer", hand.split(), "upcard", value) for hand, value in upcards.items()),
        *(asked("Dealer", hand.split(), "must_hit", hit) for hand, hit in (hits | stands).items()),
        *(only_looks("Dealer", ["K", "5", "4"], method) for method in ("upcard", "must_hit")),
    ]


@_exercise("settle", "follow this round down the exercise's table. The first row that fits decides.")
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
        ("K Q", "10 6 5"): -1,
    }
    return [Case((player.split(), dealer.split()), net) for (player, dealer), net in results.items()]


@_exercise("Game", "make these moves in a cell of your own, and print both hands after each.")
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
        scripted("10 9 8 K 4 5 6 7 K", "deal stand result deal stand result"),
        scripted("2 9 3 5 4 K 6", "deal hit hit stand", size=20),
        scripted("10 9 7 K", "deal", size=19),
        scripted("10 9 8 K", "deal stand deal", size=23),
    ]
