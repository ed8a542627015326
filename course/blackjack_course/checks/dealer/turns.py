"""Hints for `dealer_turn`, each with its evidence."""

from typing import Any

from blackjack_course.checks import Case, Hint, Miss, Problem
from blackjack_course.checks.authoring.evidence import Test, raised, wrote
from blackjack_course.checks.dealer.probes import cards_afterwards
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.game.cards import card_value, hand_total, is_soft

# Cards that a right dealer never takes, and enough of them for a wrong one to finish.
SPARE = ["5", "K", "9"]


def leaves_cards_alone(cards: list[str], hand: list[str]) -> Case:
    def judge(after: dict[str, Any]) -> Problem | None:
        if after["cards"] != cards:
            hint = "an argument is a second name for the caller's list. Build the hand in a list of its own."
            return Problem(f"changed its list to {show(after['cards'])}.", hint)
        if same(after["hand"], hand):
            return None
        return Problem(
            f"returned {show(after['hand'])}, not {show(hand)}.", near=_stands_for(after["hand"], hand)
        )

    return Case((cards,), judge, probe=cards_afterwards)


def _stands_for(got: Any, hand: list[str]) -> bool:
    """The right hand, given as its total or as its cards' values."""
    return same(got, hand_total(hand)) or same(got, list(map(card_value, hand)))


def right_hand_in_another_form(miss: Miss) -> bool:
    return miss.case.probe is None and _stands_for(miss.got, miss.expected)


def _hands(miss: Miss) -> list[Miss]:
    return [other for other in miss.everything if other.case.probe is None and not other.error]


def _every_hand(test: Test) -> Test:
    return lambda miss: bool(_hands(miss)) and all(map(test, _hands(miss)))


def _in_order(miss: Miss) -> bool:
    return bool(list(miss.got) == miss.args[0][: len(miss.got)])


def _skips_third_card(miss: Miss) -> bool:
    cards = miss.args[0]
    return len(miss.got) > 2 and miss.got == (cards[:2] + cards[3:])[: len(miss.got)]


def _drew_on(miss: Miss) -> bool:
    return _in_order(miss) and len(miss.got) > len(miss.expected)


def _stopped_early(miss: Miss) -> bool:
    return _in_order(miss) and len(miss.got) < len(miss.expected)


def _hits_hard_17(miss: Miss) -> bool:
    return _drew_on(miss) and hand_total(miss.expected) == 17 and not is_soft(miss.expected)


HINTS = [
    Hint(
        "the dealer ran out of cards. Does the loop's condition look at the hand as it is now, "
        "and can it become false?",
        raised("IndexError"),
    ),
    Hint(
        "ranks are text, so they cannot be added up or compared with 17. hand_total gives a hand's total.",
        lambda miss: (
            raised("TypeError", "'int' and 'str'")(miss) or raised("TypeError", "'list' and 'int'")(miss)
        ),
    ),
    Hint(
        "the hand is one flat list of ranks: append one card, and not a list.", raised("[", "is not a card")
    ),
    Hint('`+=` adds each character of "10" as a card of its own. Use append.', raised("'1' is not a card")),
    Hint("return the list of the dealer's cards, not its total.", lambda miss: isinstance(miss.got, int)),
    Hint("return the ranks as they were dealt, and not their values.", right_hand_in_another_form),
    Hint(
        "all the cards came back. Return the dealer's hand, and not the list that it was dealt from.",
        _every_hand(lambda miss: miss.got == miss.args[0]),
    ),
    Hint(
        "the first cards were dealt a second time. The hand already holds two, so the next card is at index 2.",
        _every_hand(lambda miss: miss.got[:3] == [*miss.args[0][:2], miss.args[0][0]]),
    ),
    Hint(
        "one card was taken again and again. Move on to the next index each time, so as to take each one once.",
        _every_hand(lambda miss: len(miss.got) > 3 and set(miss.got[2:]) == {miss.args[0][2]}),
    ),
    Hint(
        "the third card was skipped. The first two are at index 0 and index 1, so the next is at index 2.",
        lambda miss: _every_hand(_skips_third_card)(miss) and not all(map(_in_order, _hands(miss))),
    ),
    Hint(
        "the dealer takes the cards in order from index 0, and takes each one once.",
        lambda miss: miss.case.probe is None and isinstance(miss.got, list) and not _in_order(miss),
    ),
    Hint(
        "the dealer stands on 17 itself. The loop's condition says when to take another card.",
        lambda miss: (
            any(map(_hits_hard_17, _hands(miss)))
            and _every_hand(lambda one: _drew_on(one) and hand_total(one.expected) == 17)(miss)
        ),
    ),
    Hint(
        "a soft 17 to 21 stands too: the ace counts 11 here, and hand_total knows that.",
        _every_hand(lambda miss: _drew_on(miss) and is_soft(miss.expected)),
    ),
    Hint(
        "the dealer always takes a third card, but two may be enough. Start with two, and ask before each hit.",
        _every_hand(lambda miss: _drew_on(miss) and (len(miss.expected), len(miss.got)) == (2, 3)),
    ),
    Hint(
        "the dealer takes one card too many. Look at the total of the hand as it is now, before each card.",
        _every_hand(lambda miss: _drew_on(miss) and len(miss.got) == len(miss.expected) + 1),
    ),
    Hint("the dealer stops as soon as the hand totals 17 or more.", _drew_on),
    Hint(
        "the card that busts the dealer is part of the final hand.",
        _every_hand(lambda miss: hand_total(miss.expected) > 21 and miss.got == miss.expected[:-1]),
    ),
    Hint(
        "an ace drops to 1 when 11 would bust the hand, and the dealer plays on. hand_total knows that.",
        _every_hand(lambda miss: _stopped_early(miss) and sum(map(card_value, miss.got)) > 21),
    ),
    Hint(
        "the dealer must hit 16 too, and stands only from 17.",
        _every_hand(lambda miss: _stopped_early(miss) and hand_total(miss.got) == 16),
    ),
    Hint(
        "the dealer takes one card at most, but must go on hitting. An `if` asks only once, "
        "and so does a loop with a return inside it.",
        _every_hand(lambda miss: _stopped_early(miss) and len(miss.got) == 3),
    ),
    Hint(
        "the loop asks about the total of all the cards. It is the dealer's hand that matters.",
        lambda miss: _stopped_early(miss) and wrote(r"while hand_total\(cards\)")(miss),
    ),
    Hint(
        "the dealer starts with two cards, and goes on hitting for as long as the hand's total is 16 or less."
    ),
]
