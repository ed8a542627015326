"""Visible checks for lesson 03."""

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.authoring.evidence import raised
from blackjack_course.checks.dealer import decks, rates

check = Checker(__package__)

# Cards that a right dealer never takes, and enough of them for a wrong one to finish.
SPARE = ["5", "K", "9"]
NOT_A_TOTAL = Hint(
    "a hand is a list of ranks. hand_total gives the number to compare.", raised("'list' and 'int'")
)


@check.exercise(
    "dealer_turn",
    hints=[
        NOT_A_TOTAL,
        Hint(
            "the dealer ran out of cards. Each card is taken once, and only while the hand is under 17.",
            raised("IndexError"),
        ),
        Hint("the hand is one flat list of ranks. Append one whole card at a time.", raised("is not a card")),
        Hint("the dealer starts with two cards, and goes on hitting for as long as the total is 16 or less."),
    ],
)
def _dealer_turn() -> list[Case]:
    hands = [
        "K 7", "10 Q", "9 9", "A 6", "7 A", "A 9", "A K", "K 6 2", "K 6 9", "9 7 A", "5 6 J", "2 4 A", "A A 5",
        "8 4 5", "A 5 9 3", "A A 10 8", "2 3 4 5 6", "4 2 10 Q", "2 2 2 3 3 A A A A 7",
    ]  # fmt: skip
    return [
        *(Case((hand.split() + SPARE,), hand.split()) for hand in hands),
        left_unchanged("dealer_turn", ["K", "6", "2", *SPARE]),
        left_unchanged("dealer_turn", ["J", "8", *SPARE]),
    ]


@check.exercise(
    "shuffled_deck",
    hints=[Hint("make a new list of all 52 cards, give it to random.shuffle, and return that list.")],
    forbid=["game.cards.shuffled_shoe"],
)
def _shuffled_deck() -> list[Case]:
    return [decks.WHOLE_DECK, decks.NEW_LIST, decks.FAIR_SHUFFLE]


@check.exercise(
    "bust_rate",
    hints=[
        NOT_A_TOTAL,
        Hint("in each trial, deal one hand from a new deck, and count it if it is over 21. Then divide."),
    ],
)
def _bust_rate() -> list[Case]:
    return [rates.FRESH_DECKS, *rates.FRACTIONS, rates.NEW_EXPERIMENTS]


@check.exercise(
    "bust_rate_by_upcard",
    hints=[
        Hint(
            "a key can only be looked up, or added to, in a dictionary where it has been given a value.",
            raised("KeyError"),
        ),
        Hint(
            "divide by all the hands with that upcard, and only if there are some.",
            raised("ZeroDivisionError"),
        ),
        Hint("card_value takes one rank, and hand_total takes one hand.", raised("is not a card")),
        Hint(
            "for each upcard, count its hands and count its busts. Print both dictionaries before you divide."
        ),
    ],
)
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
            10: 0.25, 11: 0.5, 7: 0.0, 3: 0.0, 8: 1.0,
        },
    }  # fmt: skip
    return [Case(([hand.split() for hand in hands.split(",")],), rate) for hands, rate in results.items()]
