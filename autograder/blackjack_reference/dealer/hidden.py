"""Reference answers and hidden cases for lesson 03."""

import itertools
import random
from collections.abc import Callable

from blackjack_course.checks import Case, Group
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.dealer import check, decks, rates
from blackjack_course.checks.dealer.exercises import SPARE
from blackjack_course.game.cards import RANKS, card_value, hand_total, is_soft, shuffled_shoe
from blackjack_reference.scoring import Grader

grade = Grader(check)

Hand = list[str]


def dealer_turn(cards: Hand) -> Hand:
    return next(cards[:taken] for taken in range(2, len(cards) + 1) if hand_total(cards[:taken]) >= 17)


def bust_rate_by_upcard(hands: list[Hand]) -> dict[int, float]:
    busts: dict[int, list[bool]] = {}
    for hand in hands:
        busts.setdefault(card_value(hand[0]), []).append(hand_total(hand) > 21)
    return {upcard: sum(busted) / len(busted) for upcard, busted in busts.items()}


def _dealer_hands(count: int, rng: random.Random) -> list[Hand]:
    return [dealer_turn(shuffled_shoe(1, rng)) for _ in range(count)]


@grade.hidden("dealer_turn")
def _dealer_turn() -> list[Group]:
    rng = random.Random(3)
    starts = [dealer_turn([*start, *shuffled_shoe(1, rng)]) for start in itertools.product(RANKS, repeat=2)]
    low_cards = [dealer_turn(rng.sample([*"AAAA2222333344456", "10"], 12)) for _ in range(80)]
    hands = starts + low_cards + _dealer_hands(150, rng)

    def cases(fits: Callable[[Hand], bool]) -> list[Case]:
        return [Case((hand + SPARE,), hand) for hand in hands if fits(hand)]

    hard_17 = cases(lambda hand: hand_total(hand) == 17 and not is_soft(hand))
    low_aces = cases(lambda hand: "A" in hand and not is_soft(hand) and hand_total(hand) > 17)
    return [
        Group("two cards that need no more", cases(lambda hand: len(hand) == 2 and hand_total(hand) > 17)),
        Group(
            "hands without an ace that end above 17",
            cases(lambda hand: "A" not in hand and hand_total(hand) > 17),
            weight=2,
        ),
        Group("a hard 17", hard_17, weight=2),
        Group("a soft 17 to 21", cases(is_soft), weight=2),
        Group("aces that count 1", low_aces, weight=2),
        Group(
            "leaving the list unchanged",
            [left_unchanged("dealer_turn", hand + SPARE) for hand in (["Q", "8"], ["4", "8", "7"])],
            penalty=3,
        ),
    ]


@grade.hidden("shuffled_deck")
def _shuffled_deck() -> list[Group]:
    return [
        Group("the 52 cards", [decks.WHOLE_DECK]),
        Group("a new list in a new order on every call", [decks.NEW_LIST]),
        Group("a fair shuffle", [decks.FAIR_SHUFFLE]),
    ]


@grade.hidden("bust_rate")
def _bust_rate() -> list[Group]:
    return [
        Group("a fresh deck for every hand", [rates.FRESH_DECKS]),
        Group("the fraction of many hands that bust", rates.FRACTIONS, weight=2),
        Group("a new experiment on every call", [rates.NEW_EXPERIMENTS]),
    ]


@grade.hidden("bust_rate_by_upcard")
def _bust_rate_by_upcard() -> list[Group]:
    rng = random.Random(4)
    hands = _dealer_hands(400, rng)

    def group(name: str, lists: list[list[Hand]], weight: float = 1) -> Group:
        return Group(name, [Case((some,), bust_rate_by_upcard(some)) for some in lists], weight=weight)

    def showing(*ranks: str) -> list[Hand]:
        return [hand for hand in hands if hand[0] in ranks]

    alone = [[hand] for hand in hands[:40]]
    sharing = [showing(rank)[:size] for rank in "2579" for size in (4, 16)]
    return [
        group("one hand alone", alone),
        group("hands with the same upcard", sharing),
        group("tens, faces and aces", [showing(*ranks)[:16] for ranks in (["10", *"JQK"], "A", "QK")]),
        group("a few hands with different upcards", [rng.sample(hands, size) for size in range(2, 12)]),
        group("many hands", [hands[:150], hands[150:]]),
    ]
