"""Crashes with classes whose messages tell their cause."""

import re

from blackjack_course.checks import Hint

_METHODS = "take|total|is_bust|has_natural|is_natural|must_hit|upcard|draw|cards_left|cards"
_CRASHES = {
    rf"(NameError|UnboundLocalError)[^']*'({_METHODS}|deck|player|dealer|finished|shuffle|stand)'": (
        "inside a class, attributes and methods are reached through `self.`; a bare name is something else."
    ),
    r"(?s)'int' (object is not iterable|has no len).*(hand_total|is_natural)\(": (
        "this function takes a list of cards, and was given a total."
    ),
    r"type object '\w+' has no|missing 1 required positional argument: 'self'": (
        "a class is the recipe, not an object. Call methods on an object: `self`, or one made with brackets."
    ),
    rf"'list' object has no attribute '({_METHODS})'": (
        "this is a plain list, and has none of your methods. A Player keeps such a list in its `cards`."
    ),
    r"'(Player|Dealer|Deck)' (object )?(is not (iterable|subscriptable)|has no (len|attribute '(append|pop|clear)'))": (
        "this needs a list of cards, and was given the whole object. The list is its attribute `cards`."
    ),
    r"'Dealer' object has no attribute '(take|cards)'": (
        "a Dealer inherits from Player: keep Player in the class line, and add no __init__ of its own."
    ),
    r"AttributeError: '[A-Z][a-z]+' object has no attribute": (
        "an attribute exists once `self.name = ...` has run. Check the spelling, and the `self.` in front."
    ),
    r"\w\.\w+\(\) takes [1-9] positional": (
        "a method's def line starts with self, but a call leaves it out: Python fills it in."
    ),
    "invalid literal for int": 'int() cannot read "J", "Q", "K" or "A". card_value can.',
}


def _on_error(pattern: str, text: str) -> Hint:
    return Hint(text, lambda miss: re.search(pattern, miss.error))


CRASHES = [_on_error(pattern, text) for pattern, text in _CRASHES.items()]
