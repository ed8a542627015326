"""Visible checks and hints for lesson 03."""

from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.core.comparing import same, show
from blackjack_course.checks.dealer import judges as judges
from blackjack_course.checks.dealer.probes import cards_afterwards
from blackjack_course.game.cards import card_value, hand_total, is_soft

check = Checker()

# Cards that a right dealer never takes, and enough of them for a wrong one to finish.
SPARE = ["5", "K", "9"]
# What bust_rate is lent must not answer the exercises that it stands in for.
LENDER = "checks.dealer.probes._Lender"


def leaves_cards_alone(cards: list[str], hand: list[str]) -> Case:
    def judge(after: dict[str, Any]) -> Problem | str | None:
        if after["cards"] != cards:
            hint = "an argument is a second name for the caller's list. Build the hand in a list of its own."
            return Problem(f"changed its list to {show(after['cards'])}.", hint)
        return None if same(after["hand"], hand) else f"returned {show(after['hand'])}, not {show(hand)}."

    return Case((cards,), judge, probe=cards_afterwards)


def _drew_on(miss: Miss) -> bool:
    return len(miss.got) > len(miss.expected) and list(miss.got) == miss.args[0][: len(miss.got)]


def _hits_hard_17(miss: Miss) -> bool:
    plain = [other for other in miss.everything if other.case.probe is None and not other.error]
    return any(
        _drew_on(one) and hand_total(one.expected) == 17 and not is_soft(one.expected) for one in plain
    )


@check.exercise(
    "dealer_turn",
    hints=[
        Hint(
            "the dealer ran out of cards. Does the loop's condition look at the hand as it is now?",
            lambda miss: "IndexError" in miss.error,
        ),
        Hint("return the list of the dealer's cards, not its total.", lambda miss: isinstance(miss.got, int)),
        Hint(
            "the dealer takes the cards in order from index 0, and takes each one once.",
            lambda miss: list(miss.got) != miss.args[0][: len(miss.got)],
        ),
        Hint(
            "the dealer stands on 17 itself. The loop's condition says when to take another card.",
            lambda miss: _drew_on(miss) and hand_total(miss.expected) == 17 and _hits_hard_17(miss),
        ),
        Hint(
            "a soft 17 to 21 stands too: the ace counts 11 here, and hand_total knows that.",
            lambda miss: _drew_on(miss) and is_soft(miss.expected),
        ),
        Hint("the dealer stops as soon as the hand totals 17 or more.", _drew_on),
        Hint(
            "the card that busts the dealer is part of the final hand.",
            lambda miss: all(
                hand_total(other.expected) > 21 for other in miss.everything if other.case.probe is None
            ),
        ),
        Hint(
            "an ace drops to 1 when 11 would bust the hand, and the dealer plays on. hand_total knows that.",
            lambda miss: all(
                sum(map(card_value, other.got)) > 21 for other in miss.everything if other.case.probe is None
            ),
        ),
        Hint("the dealer must hit 16, and go on hitting for as long as the total is 16 or less."),
    ],
    forbid=[LENDER],
)
def _dealer_turn() -> list[Case]:
    hands = [
        "K 7", "10 Q", "9 9", "A 6", "7 A", "A 9", "A K", "K 6 2", "K 6 9", "9 7 A", "5 6 J", "2 4 A", "A A 5",
        "8 4 5", "A 5 9 3", "A A 10 8", "2 3 4 5 6", "4 2 10 Q", "2 2 2 3 3 A A A A 7",
    ]  # fmt: skip
    return [
        *(Case((hand.split() + SPARE,), hand.split()) for hand in hands),
        leaves_cards_alone(["K", "6", "2", *SPARE], ["K", "6", "2"]),
    ]


@check.exercise(
    "shuffled_deck",
    hints=[
        Hint(
            "RANKS cannot be changed, and nor can a repeat of it. Make a list from it first.",
            lambda miss: "'tuple'" in miss.error,
        )
    ],
    forbid=["game.cards.shuffled_shoe", LENDER],
)
def _shuffled_deck() -> list[Case]:
    return [judges.WHOLE_DECK, judges.NEW_ORDER, judges.NEW_LIST, judges.FAIR_SHUFFLE]


@check.exercise(
    "bust_rate",
    hints=[
        Hint(
            "dealer_turn returns a list of cards. It is the hand's total that can be over 21.",
            lambda miss: "TypeError" in miss.error and "'list' and 'int'" in miss.error,
        ),
        Hint(
            "each trial needs a whole fresh deck, so that the cards never run out.",
            lambda miss: "too few cards" in miss.error,
        ),
    ],
)
def _bust_rate() -> list[Case]:
    return [judges.one_run(3000), judges.one_run(10), judges.one_run(3), judges.single_hands(300)]


def _all_rates(miss: Miss, scale: float) -> bool:
    return same(miss.got, {upcard: rate * scale for upcard, rate in miss.expected.items()})


@check.exercise(
    "bust_rate_by_upcard",
    hints=[
        Hint(
            "give an upcard its 0, in every dictionary that counts it, before you add to it or look it up.",
            lambda miss: "KeyError" in miss.error,
        ),
        Hint(
            "an upcard that never occurs has no rate, so leave it out.",
            lambda miss: "ZeroDivisionError" in miss.error,
        ),
        Hint("return one dictionary, from upcard to rate.", lambda miss: not isinstance(miss.got, dict)),
        Hint(
            "the keys are numbers, not ranks, so that a 10 and a king share one. card_value gives the number.",
            lambda miss: any(isinstance(key, str) for key in miss.got),
        ),
        Hint(
            "an upcard that never occurs has no rate, so leave it out.",
            lambda miss: miss.got.keys() > miss.expected.keys(),
        ),
        Hint(
            "every upcard that occurs gets a key, even if its rate is 0. Go through all the hands.",
            lambda miss: miss.got.keys() < miss.expected.keys(),
        ),
        Hint(
            "the upcard is the first card of the hand, at index 0, and an ace is 11.",
            lambda miss: miss.got.keys() != miss.expected.keys(),
        ),
        Hint("a rate is a fraction from 0 to 1, not a percentage.", lambda miss: _all_rates(miss, 100)),
        Hint(
            "do not round: that is for showing a number, not for returning it.",
            lambda miss: all(abs(miss.got[key] - rate) < 0.04 for key, rate in miss.expected.items()),
        ),
        Hint(
            "a hand is bust only when hand_total is over 21, and 21 itself is not.",
            lambda miss: len(miss.args[0]) == 1,
        ),
        Hint("divide each upcard's busts by the number of hands with that upcard, not by all the hands."),
    ],
)
def _bust_rate_by_upcard() -> list[Case]:
    rates = {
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
    return [Case(([hand.split() for hand in hands.split(",")],), rate) for hands, rate in rates.items()]
