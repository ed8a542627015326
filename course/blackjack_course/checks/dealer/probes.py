"""Probes for lesson 03. They run beside the student's code, and report what it did."""

import inspect
from collections.abc import Callable
from typing import Any

from blackjack_course.checks.authoring.chance import seeded
from blackjack_course.checks.authoring.stand_ins import patch_globals
from blackjack_course.game.cards import RANKS, hand_total, shuffled_shoe

Answer = Callable[..., Any]
# The notebook's functions that deal or count cards.
_WATCHED = ("shuffled_deck", "dealer_turn", "hand_total", "card_value")
_RANKS = frozenset(RANKS)
_SEED = 3


def seeded_result(answer: Answer, *args: Any) -> Any:
    with seeded(_SEED):
        return answer(*args)


def _are_cards(value: Any) -> bool:
    return isinstance(value, list | tuple) and _RANKS.issuperset(map(str, value))


def decks(answer: Answer, count: int) -> dict[str, Any]:
    """What `count` calls gave. Each order is noted at once, since a later call may change the list."""
    made, orders = [], []
    with seeded(_SEED):
        for _ in range(count):
            made.append(answer())
            orders.append(" ".join(map(str, made[-1])) if hasattr(made[-1], "__len__") else "")
    return {
        "deck": made[-1],
        "orders": orders,
        "same list": made[0] is made[-1],
    }


class _Watcher:
    """Notes how an answer uses the notebook's other functions."""

    def __init__(self) -> None:
        self.calls = self.hands = self.busts = 0
        self.orders: set[tuple[str, ...]] = set()
        self._inside = False

    def watched(self, name: str, function: Answer) -> Answer:
        def call(*args: Any, **options: Any) -> Any:
            # What the watched functions ask of each other, or of themselves, is not the answer's doing.
            if self._inside:
                return function(*args, **options)
            self.calls += 1
            given = [*args, *options.values()]
            if name == "shuffled_deck" and not given:
                # Everyone gets the same decks, so that one mistake gives one result.
                return shuffled_shoe()
            if name == "dealer_turn" and given and _are_cards(given[0]):
                self.orders.add(tuple(given[0]))
            self._inside = True
            try:
                result = function(*args, **options)
            finally:
                self._inside = False
            if name == "dealer_turn" and _are_cards(result):
                self.hands += 1
                self.busts += hand_total(result) > 21
            return result

        return call


def experiments(answer: Answer, trials: int, repeats: int) -> dict[str, Any]:
    """The results of `repeats` calls of `answer(trials)`, and how they were reached."""
    watcher, rates = _Watcher(), []
    notebook = getattr(inspect.unwrap(answer), "__globals__", {})
    watched = {name: watcher.watched(name, notebook[name]) for name in _WATCHED if name in notebook}
    with seeded(_SEED), patch_globals(answer, **watched):
        for _ in range(repeats):
            rates.append(answer(trials))
            # An answer that ignores `trials` would otherwise run out of time, and be told of that instead.
            if watcher.hands > 10 * trials * repeats and len(set(map(repr, rates))) > 1:
                break
    return {
        "rates": rates,
        "used cards": watcher.calls > 0,
        "hands": watcher.hands,
        "busts": watcher.busts,
        "orders": len(watcher.orders),
        "replaced": any(cards.count(rank) > 4 for cards in watcher.orders for rank in RANKS),
    }
