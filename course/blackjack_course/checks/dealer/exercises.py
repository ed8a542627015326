"""Visible checks for lesson 03."""

from blackjack_course.checks import Case, Checker
from blackjack_course.checks.dealer import decks, rates, turns, upcards

check = Checker(__package__)


@check.exercise("dealer_turn", hints=turns.HINTS, near=turns.right_hand_in_another_form)
def _dealer_turn() -> list[Case]:
    hands = [
        "K 7", "10 Q", "9 9", "A 6", "7 A", "A 9", "A K", "K 6 2", "K 6 9", "9 7 A", "5 6 J", "2 4 A", "A A 5",
        "8 4 5", "A 5 9 3", "A A 10 8", "2 3 4 5 6", "4 2 10 Q", "2 2 2 3 3 A A A A 7",
    ]  # fmt: skip
    return [
        *(Case((hand.split() + turns.SPARE,), hand.split()) for hand in hands),
        turns.leaves_cards_alone(["K", "6", "2", *turns.SPARE], ["K", "6", "2"]),
        turns.leaves_cards_alone(["J", "8", *turns.SPARE], ["J", "8"]),
    ]


@check.exercise("shuffled_deck", hints=decks.HINTS, forbid=["game.cards.shuffled_shoe"])
def _shuffled_deck() -> list[Case]:
    return [decks.WHOLE_DECK, decks.NEW_LIST, decks.FAIR_SHUFFLE]


@check.exercise("bust_rate", hints=rates.HINTS)
def _bust_rate() -> list[Case]:
    return [rates.one_run(rates.MANY), rates.one_run(10), rates.one_run(3), rates.single_hands(300)]


@check.exercise("bust_rate_by_upcard", hints=upcards.HINTS, near=upcards.right_rates_in_another_form)
def _bust_rate_by_upcard() -> list[Case]:
    results = {
        "K 6 9": {10: 1.0},
        "9 8": {9: 0.0},
        "5 6 J": {5: 0.0},
        "A 5 9 3": {11: 0.0},
        "2 10 Q": {2: 1.0},
        "K 6 9, 10 8, 5 J 2": {10: 0.5, 5: 0.0},
        "6 K 8, 6 A, 6 9 7, 4 Q 9": {6: 2 / 3, 4: 1.0},
        "J 7, A K, Q 2 K, A 4 8 10, 7 K, K Q, 10 9, 3 8 8, 8 6 8": {
            10: 0.25,
            11: 0.5,
            7: 0.0,
            3: 0.0,
            8: 1.0,
        },
    }
    return [Case(([hand.split() for hand in hands.split(",")],), rate) for hands, rate in results.items()]
