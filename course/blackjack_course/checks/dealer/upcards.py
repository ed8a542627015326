"""Hints for `bust_rate_by_upcard`, each with its evidence."""

from collections.abc import Callable

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, always, raised, wrote
from blackjack_course.checks.running.comparing import same
from blackjack_course.game.cards import card_value, hand_total


def _showing(miss: Miss, upcard: int) -> list[list[str]]:
    return [hand for hand in miss.args[0] if card_value(hand[0]) == upcard]


def _gives(mistake: Callable[[Miss, int, float], float]) -> Test:
    """Each rate is what `mistake(miss, upcard, right rate)` makes of it."""
    return lambda miss: same(miss.got, {up: mistake(miss, up, rate) for up, rate in miss.expected.items()})


def _is_rounded(miss: Miss) -> bool:
    return any(
        same(miss.got, {upcard: round(rate, digits) for upcard, rate in miss.expected.items()})
        for digits in range(1, 10)
    )


def _lacks_only_zeros(miss: Miss) -> bool:
    return same(miss.got, {upcard: rate for upcard, rate in miss.expected.items() if rate})


def _has_empty_extras(miss: Miss) -> bool:
    return same({up: rate for up, rate in miss.got.items() if up in miss.expected or rate}, miss.expected)


def _is_by_rank(miss: Miss) -> bool:
    """The keys are ranks. The four ranks worth 10 then have rates on both sides of the one that they share."""
    if not all(isinstance(key, str) for key in miss.got):
        return False
    for upcard, rate in miss.expected.items():
        rates = [miss.got[rank] for rank in {hand[0] for hand in _showing(miss, upcard)}]
        if not min(rates) - 1e-9 <= rate <= max(rates) + 1e-9:
            return False
    return True


def _keys_from(index: int) -> Test:
    return always(lambda miss: set(miss.got) == {card_value(hand[index]) for hand in miss.args[0]})


def _with_21s(miss: Miss, upcard: int, rate: float) -> float:
    totals = list(map(hand_total, _showing(miss, upcard)))
    return rate + totals.count(21) / len(totals)


_names_one_dictionary_twice = wrote(r"(?s)= *\w+ *= *\{\}|\b(\w+) *= *\{\}.*\w *= *\1 *\n")
_is_percent = _gives(lambda miss, upcard, rate: 100 * rate)


def right_rates_in_another_form(miss: Miss) -> bool:
    forms = (_is_percent, _is_rounded, _lacks_only_zeros, _has_empty_extras, _is_by_rank)
    return isinstance(miss.got, dict) and any(form(miss) for form in forms)


HINTS = [
    Hint(
        "an upcard that never occurs has no rate. Loop over the keys that you have counted, and not over a range.",
        lambda miss: raised("KeyError")(miss) and wrote(r"range\(2, *12\)")(miss),
    ),
    Hint("not every rank spells a number. card_value gives each one's value.", raised("ValueError", "int()")),
    Hint(
        "give an upcard its 0, in every dictionary that counts it, before you add to it or look it up.",
        raised("KeyError"),
    ),
    Hint(
        "you divide by a count that is 0. Divide by all the hands with that upcard, bust or not, "
        "and leave out an upcard that never occurs.",
        raised("ZeroDivisionError"),
    ),
    Hint(
        "`hands` is a list of hands, and each hand is a list of ranks. card_value takes one rank, "
        "and hand_total one hand.",
        raised("is not a card"),
    ),
    Hint("return one dictionary, from upcard to rate.", lambda miss: not isinstance(miss.got, dict)),
    Hint(
        "the keys are numbers, not ranks, so that a 10 and a king share one. card_value gives the number.",
        lambda miss: any(isinstance(key, str) for key in miss.got),
    ),
    Hint("an upcard that never occurs has no rate, so leave it out.", always(_has_empty_extras)),
    Hint("every upcard that occurs gets a key, even if its rate is 0.", always(_lacks_only_zeros)),
    Hint(
        "only one upcard came back. Make the dictionaries before the loop, and return after it.",
        lambda miss: len(miss.expected) > 1 and always(lambda one: len(one.got) == 1)(miss),
    ),
    Hint(
        "the upcard is the first card of the hand, at index 0.",
        lambda miss: (
            miss.got.keys() != miss.expected.keys() and (_keys_from(1)(miss) or _keys_from(-1)(miss))
        ),
    ),
    Hint(
        "your two dictionaries are one dictionary with two names, so every rate is 1. Give each its own `{}`.",
        lambda miss: (
            always(_gives(lambda miss, upcard, rate: 1.0))(miss) and _names_one_dictionary_twice(miss)
        ),
    ),
    Hint("as an upcard, an ace is 11.", lambda miss: 1 in miss.got and 11 in miss.expected),
    Hint("a rate is a fraction from 0 to 1, not a percentage.", always(_is_percent)),
    Hint("do not round: that is for showing a number, not for returning it.", always(_is_rounded)),
    Hint("a hand is bust only when hand_total is over 21, and 21 itself is not.", always(_gives(_with_21s))),
    Hint("that is how often the dealer does not bust.", always(_gives(lambda miss, upcard, rate: 1 - rate))),
    Hint(
        "divide each upcard's busts by the number of hands with that upcard, not by all the hands.",
        always(_gives(lambda miss, upcard, rate: rate * len(_showing(miss, upcard)) / len(miss.args[0]))),
    ),
    Hint(
        "these are the numbers of busts. Either they are never divided, or each upcard's count of hands "
        "stays at 1: it must grow for every hand, and not only for the first.",
        always(_gives(lambda miss, upcard, rate: rate * len(_showing(miss, upcard)))),
    ),
    Hint(
        "only the last hand of each upcard counts. Give a key its 0 only when you first meet it, "
        "and add to it after that.",
        always(_gives(lambda miss, upcard, rate: float(hand_total(_showing(miss, upcard)[-1]) > 21))),
    ),
    Hint(
        "each upcard has one hand too many. If a count starts at 1, its first hand must not be added again.",
        always(_gives(lambda miss, upcard, rate: rate - rate / (len(_showing(miss, upcard)) + 1))),
    ),
    Hint(
        "`//` throws away the part after the point. Divide with one /.",
        always(_gives(lambda miss, upcard, rate: rate // 1)),
    ),
    Hint("for each upcard, count its hands and count its busts. Print both dictionaries before you divide."),
]
