"""The mistakes that people make in lesson 05's exercises, and how each shows."""

import re
from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import code_of
from blackjack_course.checks.game import probes
from blackjack_course.game import card_value, hand_total

Evidence = Callable[[Miss], Any]
_METHODS = "shuffle|draw|cards_left|total|is_bust|has_natural|must_hit|stand"
_OWN_NAMES = f"cards|deck|player|dealer|finished|take|{_METHODS}"
_NOT_A_LIST = "is not (iterable|subscriptable)|has no (len|attribute '(append|pop|clear)')"
_ASKING = probes.ask, probes.ask_despite_slips


def _code_has(pattern: str, miss: Miss) -> bool:
    return bool(re.search(pattern, code_of(miss), re.MULTILINE))


def _needs_self(miss: Miss) -> bool:
    unknown = re.match(r"(?:NameError|UnboundLocalError).*?'(\w+)'", miss.error)
    if not unknown:
        return False
    name = unknown[1]
    return bool(re.fullmatch(_OWN_NAMES, name)) or _code_has(rf"self\.{name}\b|def {name}\(self", miss)


CLASS_HINTS = [
    Hint(
        "inside a class, attributes and methods are reached through `self.`; a bare name is something else.",
        _needs_self,
    ),
    Hint(
        "this function takes a list of cards, and was given a total.",
        lambda miss: re.search(
            r"'int' (object is not iterable|has no len)[^$]*(hand_total|is_natural)\(", miss.error
        ),
    ),
    Hint(
        "a class is the recipe, not an object. Call methods on an object: `self`, or one made with brackets.",
        lambda miss: (
            re.search("type object|missing 1 required positional", miss.error)
            and _code_has(r"= *(Player|Dealer|Deck) *$|\b(Player|Dealer|Deck)\.[a-z]", miss)
        ),
    ),
    Hint(
        "this is a plain list, and has none of your methods. A Player is an object that keeps its list in `cards`.",
        lambda miss: (
            re.search(f"'list' object has no attribute '(take|{_METHODS})'", miss.error)
            and _code_has(r"self\.(player|dealer)", miss)
        ),
    ),
    Hint(
        "this needs a list of cards, and was given the whole object. The list is its attribute `cards`.",
        lambda miss: re.search(f"'(Player|Dealer|Deck)' (object )?({_NOT_A_LIST})", miss.error),
    ),
    Hint(
        "an attribute exists once `self.name = ...` has run. Check the spelling, and the `self.` in front.",
        lambda miss: re.match("AttributeError: '[A-Z][a-z]+' object has no attribute", miss.error),
    ),
    Hint(
        "a method's def line starts with self, but a call leaves it out: Python fills it in.",
        lambda miss: re.search(r"\w\.\w+\(\) takes \d positional", miss.error),
    ),
    Hint(
        "a method's name alone is the method, not its answer. Add brackets to call it.",
        lambda miss: (
            re.search("'method'|<bound method", miss.error) or "<method object>" in miss.problem.text
        ),
    ),
    Hint(
        "this method has to return its answer.",
        lambda miss: miss.got is None and not miss.error and miss.case.probe in (*_ASKING, probes.cards_left),
    ),
]

OWN_LIST = "each object needs a list of its own, made in __init__. One made anywhere else is shared by all."
DECK = [
    *CLASS_HINTS,
    Hint(
        OWN_LIST,
        lambda miss: (
            miss.case.probe is probes.new_decks
            and "same order" in miss.problem.text
            and _code_has(r"^class Deck.*:\s+cards *=", miss)
        ),
    ),
    Hint(
        "the argument of shuffled_shoe is the number of decks, and you need one.",
        lambda miss: "shuffled_shoe(52)" in miss.error,
    ),
    Hint(
        "positions are counted from 0, so pop(1) takes the second card.",
        lambda miss: ".pop(1)" in miss.error,
    ),
    Hint(
        "count the list as it is now, with len, so that the answer is right however the list has changed.",
        lambda miss: miss.case.probe is probes.cards_left and miss.got == 52,
    ),
    Hint("make a Deck in a cell of your own, and print its `cards` before and after each method."),
]


def _asked(method: str, test: Callable[[list[str], Any], Any]) -> Evidence:
    """Whether this miss is about the method, and `test(cards, answer)` holds for every miss that is."""

    def about(miss: Miss) -> bool:
        return miss.case.probe in _ASKING and miss.args[1] == method and not miss.error

    return lambda miss: (
        about(miss) and all(test(other.args[0], other.got) for other in miss.everything if about(other))
    )


def _holds(test: Callable[[list[str], Any], Any]) -> Evidence:
    return lambda miss: miss.case.probe is probes.held and not miss.error and test(miss.args[0], miss.got)


PLAYER = [
    *CLASS_HINTS,
    Hint(OWN_LIST, lambda miss: miss.case.probe is probes.next_player and miss.got[-1] == miss.args[0][-1]),
    Hint(
        '`+=` and extend add each letter of a text to a list, so "10" becomes "1" and "0". Append the whole card.',
        _holds(lambda cards, got: got == list("".join(cards))),
    ),
    Hint(
        "take() replaces the hand. It must keep the cards that are there, and add one.",
        _holds(lambda cards, got: got in (cards[-1], cards[-1:])),
    ),
    Hint(
        "`cards` holds the ranks as they are given, and not their values.",
        _holds(lambda cards, got: got == [card_value(card) for card in cards]),
    ),
    Hint("a new card goes at the end of the list.", _holds(lambda cards, got: got == cards[::-1])),
    Hint(
        "an ace may drop from 11 to 1, so let hand_total work out the whole hand each time.",
        _asked("total", lambda cards, got: got == sum(map(card_value, cards))),
    ),
    Hint(
        "bust means over 21; 21 itself is the best total.",
        _asked("is_bust", lambda cards, got: got and hand_total(cards) == 21),
    ),
    Hint(
        "a natural is 21 with exactly two cards, and a longer 21 is not one.",
        _asked("has_natural", lambda cards, got: got and hand_total(cards) == 21),
    ),
    Hint(
        "two cards are a natural only if they also make 21.",
        _asked("has_natural", lambda cards, got: got and len(cards) == 2),
    ),
    Hint(
        "give a Player these cards in a cell of your own. Print its `cards`, and then what each method returns."
    ),
]

_rank_for_value = _asked("upcard", lambda cards, got: got == cards[0])
_play_for_boolean = _asked("must_hit", lambda cards, got: str(got).lower() in ("hit", "stand"))


def dealer_is_near(miss: Miss) -> bool:
    """The rank for its value, or the name of the play for a Boolean."""
    if _play_for_boolean(miss):
        return bool(miss.expected == (miss.got.lower() == "hit"))
    return bool(_rank_for_value(miss))


DEALER = [
    Hint(
        "a Dealer inherits from Player: keep Player in the class line, and add no __init__ of its own.",
        lambda miss: (
            re.search("no attribute '(take|cards)'", miss.error)
            and _code_has(r"class Dealer(\(\))?:|class Dealer.*:\s+def __init__", miss)
        ),
    ),
    *CLASS_HINTS,
    Hint(
        "this method only looks at the hand. It must leave the cards as they are.",
        lambda miss: miss.case.probe is probes.held_after and len(miss.got) < len(miss.expected),
    ),
    Hint(
        "card_value takes one rank, so index the list first.",
        lambda miss: "card_value(self.cards)" in miss.error,
    ),
    Hint(
        'int() cannot read "J", "Q", "K" or "A". card_value can.',
        lambda miss: "invalid literal for int" in miss.error,
    ),
    Hint("upcard() returns the card's value as a number, not its rank.", _rank_for_value),
    Hint("the upcard's value is 11 for an ace.", _asked("upcard", lambda cards, got: cards[0] == "A")),
    Hint(
        "the upcard is the dealer's first card, at index 0.",
        _asked("upcard", lambda cards, got: got in map(card_value, cards[1:])),
    ),
    Hint(
        "that is the whole hand's total. The upcard is the first card alone.",
        _asked("upcard", lambda cards, got: got == hand_total(cards)),
    ),
    Hint('must_hit() returns True or False, and not "Hit" or "Stand".', _play_for_boolean),
    Hint(
        "the dealer stands on every 17, even a soft one.",
        _asked("must_hit", lambda cards, got: hand_total(cards) == 17),
    ),
    Hint(
        "the dealer must hit every total up to and including 16.",
        _asked("must_hit", lambda cards, got: hand_total(cards) == 16),
    ),
    Hint(
        "the answer is the wrong way round: must_hit() is True for the low totals.",
        lambda miss: (
            _asked("must_hit", lambda cards, got: isinstance(got, bool))(miss)
            and {other.expected for other in miss.everything if other.args[1] == "must_hit"} >= {True, False}
        ),
    ),
    Hint(
        "the upcard is the first card, and the dealer hits on 16 or less. Try this hand in a cell of your own."
    ),
]

GAME = [
    *CLASS_HINTS,
    Hint(
        "a loop keeps drawing until the deck is empty. The cards must go to the hand that its condition asks about.",
        lambda miss: "the deck has no cards left" in miss.error,
        general=True,
    ),
]
