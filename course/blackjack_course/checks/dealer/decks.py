"""Cases for `shuffled_deck`, which the visible check and the hidden test share.

No text holds a figure that depends on luck, so that one mistake gives one text.
"""

from collections import Counter
from typing import Any

from blackjack_course.checks import Case
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.dealer.probes import decks
from blackjack_course.checks.running.comparing import show
from blackjack_course.game.cards import RANKS

Run = dict[str, Any]


def _form_problem(deck: Any) -> str | None:
    is_ranks = hasattr(deck, "__len__") and not isinstance(deck, str) and all(rank in RANKS for rank in deck)
    return None if is_ranks else f"gave {show(deck)}, which is not a list of ranks."


def _deck_problem(deck: Any) -> str | None:
    if problem := _form_problem(deck):
        return problem
    if len(deck) != 52:
        return f"gave {len(deck)} cards, not 52."
    return "gave a deck with more than four cards of one rank." if max(Counter(deck).values()) > 4 else None


def _order_problem(run: Run) -> str | None:
    is_fixed = len(set(run["orders"])) == 1
    return _form_problem(run["deck"]) or ("gave the same order every time." if is_fixed else None)


def _fairness_problem(run: Run) -> str | None:
    orders = [line.split() for line in run["orders"]]
    if problem := _order_problem(run) or next(filter(None, map(_deck_problem, orders)), None):
        return problem
    events = [
        (
            f"had one rank at both index 0 and index {index}",
            sum(deck[0] == deck[index] for deck in orders),
            3 / 51,
        )
        for index in (1, 4, 13, 26)
    ]
    events += [
        (f"had {show(rank)} at index {index}", sum(deck[index] == rank for deck in orders), 1 / 13)
        for index in (0, 1, 25, 51)
        for rank in RANKS
    ]
    for event, count, chance in events:
        if not plausible_count(count, len(orders), chance):
            return f"{event} far {'more' if count > chance * len(orders) else 'less'} often than a fair shuffle does."
    return None


def _list_problem(run: Run) -> str | None:
    return _order_problem(run) or ("gave the very same list both times." if run["same list"] else None)


TWICE = "shuffled_deck(), called twice,"
WHOLE_DECK = Case((2,), lambda run: _deck_problem(run["deck"]), probe=decks, says=TWICE)
NEW_LIST = Case((2,), _list_problem, probe=decks, says=TWICE)
FAIR_SHUFFLE = Case((800,), _fairness_problem, probe=decks, says="shuffled_deck(), called 800 times,")
