"""Visible checks for lesson 05."""

from blackjack_course.checks import Case, Checker
from blackjack_course.checks.game import hints
from blackjack_course.checks.game.cases import (
    asked,
    cards_left,
    draws,
    held,
    new_decks,
    next_player,
    other_deck,
    reshuffled,
    unchanged_by,
)
from blackjack_course.checks.game.referee import scripted
from blackjack_course.checks.game.settling import SETTLE, settle_is_near
from blackjack_course.game import RANKS, hand_total

check = Checker(__package__)

FORBID = ["toolbox", "checks.game.referee"]


@check.exercise("Deck", hints=hints.DECK, forbid=FORBID)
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


@check.exercise("Player", hints=hints.PLAYER, forbid=FORBID)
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


@check.exercise("Dealer", hints=hints.DEALER, near=hints.dealer_is_near, forbid=FORBID)
def _dealer() -> list[Case]:
    upcards = {"7 K": 7, "Q 4": 10, "A 5": 11, "3 9 8": 3}
    hits = {"2 3": True, "10 6": True, "A 5": True, "A 6 9": True}
    stands = dict.fromkeys(["10 7", "A 6", "A 8", "K 6 5", "K 6 9"], False)
    return [
        *(asked("Dealer", hand.split(), "upcard", value) for hand, value in upcards.items()),
        *(asked("Dealer", hand.split(), "must_hit", hit) for hand, hit in (hits | stands).items()),
        unchanged_by("Dealer", ["7", "K"], "upcard"),
    ]


@check.exercise("settle", hints=SETTLE, near=settle_is_near, forbid=FORBID)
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


@check.exercise("Game", hints=hints.GAME, forbid=FORBID)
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
