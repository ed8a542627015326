"""Reference answers and hidden cases for lesson 05."""

import random
from collections.abc import Callable
from itertools import product
from typing import Any

from blackjack_course.checks import Case, Group
from blackjack_course.checks.game import cases, check
from blackjack_course.checks.game.referee import scripted
from blackjack_course.game import RANKS, card_value, hand_total, is_natural, shuffled_shoe
from blackjack_reference.scoring import Grader

grade = Grader(check)


def settle(player: list[str], dealer: list[str]) -> float:
    mine, theirs = hand_total(player), hand_total(dealer)
    if is_natural(player) or is_natural(dealer):
        return -1 if not is_natural(player) else 0 if is_natural(dealer) else 1.5
    if mine > 21 or theirs > 21:
        return -1 if mine > 21 else 1
    return (mine > theirs) - (mine < theirs)


def _split(*hands: str) -> list[list[str]]:
    return [hand.split() for hand in hands]


def _hands() -> list[list[str]]:
    """Every boundary that a hand can sit on, and some hands at random."""
    rng = random.Random(5)
    edges = _split(
        "A J", "10 A", "A A", "A 6", "6 A", "A 2 4", "A A 4", "9 7", "9 8", "Q 5 6", "A K Q", "J 4 8"
    )
    return edges + [rng.choices(RANKS, k=rng.randint(2, 5)) for _ in range(40)]


@grade.hidden("Deck")
def _deck() -> list[Group]:
    rng = random.Random(1)
    sizes = [(1, 1), (6, 2), (21, 10), (52, 52)]
    stacks = [(shuffled_shoe(1, rng)[:size], count) for size, count in sizes]
    return [
        Group("a new deck", [cases.new_decks(2), cases.new_decks(120), cases.other_deck(7)]),
        Group("drawing", [cases.draws(cards, count) for cards, count in stacks]),
        Group(
            "counting what is left",
            [cases.cards_left(cards, times) for times in (1, 2) for cards, _ in stacks],
            weight=0.5,
        ),
        Group("shuffling again", [cases.reshuffled(11, 2), cases.reshuffled(11, 120)], weight=0.5),
    ]


def _method(who: str, method: str, name: str, hands: list[list[str]], right: Callable[..., Any]) -> Group:
    asked = [cases.asked(who, cards, method, right(cards)) for cards in hands]
    harmless = [cases.only_looks(who, cards, method) for cards in _split("Q 4 9", "J A 2")]
    return Group(name, asked + harmless)


@grade.hidden("Player")
def _player() -> list[Group]:
    hands = [[], *_hands()]
    return [
        Group("taking cards", [cases.next_player(["8", "3"]), *map(cases.held, hands)]),
        _method("Player", "total", "the total of a hand", hands, hand_total),
        _method("Player", "is_bust", "whether a hand is bust", hands, lambda cards: hand_total(cards) > 21),
        _method("Player", "has_natural", "whether a hand is a natural", hands, is_natural),
    ]


@grade.hidden("Dealer")
def _dealer() -> list[Group]:
    shown = [[rank, "8", "2"][:size] for rank in RANKS for size in (2, 3)]
    return [
        _method("Dealer", "upcard", "the value of the upcard", shown, lambda cards: card_value(cards[0])),
        _method(
            "Dealer",
            "must_hit",
            "whether the dealer must hit",
            _hands(),
            lambda cards: hand_total(cards) < 17,
        ),
    ]


@grade.hidden("settle")
def _settle() -> list[Group]:
    def every(players: list[list[str]], dealers: list[list[str]]) -> list[Case]:
        return [Case(hands, settle(*hands)) for hands in product(players, dealers)]

    dealers = _split("9 8", "A 6", "J 8", "4 5 10", "Q K", "A 4 5", "8 8 5", "A K J")
    players = dealers + _split("2 2", "10 3", "9 7")
    busts = _split("J 2 Q", "9 7 7", "8 8 8", "K 5 K", "Q 6 J")
    naturals = _split("A 10", "J A")
    return [
        Group("comparing totals", every(players, dealers)),
        Group("rounds in which one side is bust", every(busts, dealers) + every(players, busts)),
        Group("rounds in which both are bust", every(busts, busts)),
        Group("naturals", every(naturals, dealers[:6] + naturals) + every(players[:6], naturals)),
        Group("a natural against another 21", every(naturals, dealers[6:]) + every(dealers[6:], naturals)),
    ]


@grade.hidden("Game")
def _game() -> list[Group]:
    dealing = [
        *(
            scripted(top, "deal", only="deal")
            for top in ("2 3 4 5", "K A 9 8", "J 6 A 4", "8 10 8 A", "A A Q K")
        ),
        scripted("9 J 9 Q 5 6 7 8", "deal stand deal", only="deal"),
        scripted("Q 4 A 4 3 6 9 2", "deal deal", only="deal"),
    ]
    hitting = [
        scripted("3 8 2 4 2 3 A", "deal hit hit", only="hit"),
        scripted("A 8 5 4 K", "deal hit", only="hit"),
        scripted("9 5 7 6 6", "deal hit", only="hit"),
        scripted("4 5 7 6 K 9", "deal hit", only="hit"),
        scripted("A 7 2 6 3 5 6", "deal hit hit", only="hit"),
    ]
    tops = ("9 J 9 K", "Q 3 9 2 2 4 8", "J 9 3 7 4", "8 9 4 5 K", "K 9 J 9", "7 A 8 2 Q 6")
    results = ("J K Q 9", "9 K 9 Q", "10 9 9 J", "8 7 5 8 Q")
    shuffling = [
        scripted("3 4 2 2 5 6 3 J", "deal hit hit stand", size=20, only="shuffles"),
        scripted("3 4 2 2 5 6 3 J", "deal hit hit stand", size=25, only="shuffles"),
        scripted("5 5 5 5", "deal", size=19, only="shuffles"),
        scripted("5 5 5 5", "deal", size=4, only="shuffles"),
        scripted("9 J 9 Q", "deal stand deal", size=23, only="shuffles"),
        scripted("9 J 9 Q 5 6 7 8", "deal stand deal", size=24, only="shuffles"),
    ]

    def one_move(move: str, tops: tuple[str, ...], moves: str) -> list[Case]:
        """A method must still work in the second round."""
        again = scripted("9 J 9 Q 8 6 K 7 5", f"{moves} {moves}", only=move)
        return [*(scripted(top, moves, only=move) for top in tops), again]

    return [
        Group("dealing", dealing),
        Group("hitting", hitting),
        Group("the dealer's turn", one_move("stand", tops, "deal stand")),
        Group("the result", one_move("result", results, "deal stand result")),
        Group("when to shuffle", shuffling),
    ]
