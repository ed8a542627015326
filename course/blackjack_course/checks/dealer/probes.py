"""Probes for lesson 03. They run beside the student's code, and report what it did."""

import inspect
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any

from blackjack_course.checks.authoring.stand_ins import standing_in
from blackjack_course.checks.running.calls import Printed, replaced
from blackjack_course.game.cards import RANKS, hand_total

Answer = Callable[..., Any]
# The notebook's functions that deal or count cards.
_WATCHED = ("shuffled_deck", "dealer_turn", "hand_total", "card_value")
_RANKS = frozenset(RANKS)


@contextmanager
def _seeded() -> Iterator[None]:
    """The shared generators give the same verdict on every run, and are left as they were found."""
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(3)
        if numpy_random := sys.modules.get("numpy.random"):
            stack.callback(numpy_random.set_state, numpy_random.get_state())
            numpy_random.seed(3)
        yield


def cards_afterwards(answer: Answer, cards: list[str]) -> dict[str, Any]:
    with _seeded():
        return {"hand": answer(cards), "cards": cards}


def seeded_result(answer: Answer, *args: Any) -> Any:
    with _seeded():
        return answer(*args)


def decks(answer: Answer, count: int) -> dict[str, Any]:
    """What `count` calls gave. A call that gave None is taken to have meant the list that it shuffled."""
    shuffle = random.shuffle
    shuffled: list[Any] = []

    def noted_shuffle(x: Any) -> None:
        shuffled.append(x)
        shuffle(x)

    made, orders, lost = [], [], False
    with _seeded(), replaced(random, "shuffle", noted_shuffle):
        for _ in range(count):
            deck = answer()
            if deck is None and shuffled:
                deck, lost = shuffled[-1], True
            made.append(deck)
            orders.append(" ".join(map(str, deck)) if hasattr(deck, "__len__") else "")
    return {
        "deck": made[-1],
        "orders": orders,
        "same list": made[0] is made[-1],
        "shuffled": bool(shuffled),
        "lost": lost,
    }


def _are_cards(value: Any) -> bool:
    return isinstance(value, list | tuple) and _RANKS.issuperset(map(str, value))


class _Watcher:
    """Notes how an answer uses the notebook's other functions, and changes nothing."""

    def __init__(self) -> None:
        self.calls = self.seeds = self.most_of_a_rank = self.longest_totalled = self.hands = 0
        self.totals: Counter[int] = Counter()
        self.orders: set[tuple[str, ...]] = set()
        self._inside = False

    def _watched(self, name: str, function: Answer) -> Answer:
        def call(*args: Any, **options: Any) -> Any:
            # What the watched functions ask of each other, or of themselves, is not the answer's doing.
            if self._inside:
                return function(*args, **options)
            self._note_call(name, next(iter([*args, *options.values()]), None))
            self._inside = True
            try:
                result = function(*args, **options)
            finally:
                self._inside = False
            if name == "dealer_turn" and _are_cards(result):
                self.hands += 1
                self.totals[hand_total(result)] += 1
            return result

        return call

    def _note_call(self, name: str, cards: Any) -> None:
        self.calls += 1
        if name == "hand_total" and isinstance(cards, list):
            self.longest_totalled = max(self.longest_totalled, len(cards))
        if name == "dealer_turn" and _are_cards(cards):
            self.orders.add(tuple(cards))
            self.most_of_a_rank = max([self.most_of_a_rank, *Counter(cards).values()])

    @contextmanager
    def watching(self, answer: Answer) -> Iterator[None]:
        notebook = getattr(inspect.unwrap(answer), "__globals__", {})
        seed = random.seed

        def counted_seed(*args: Any, **options: Any) -> None:
            self.seeds += 1
            seed(*args, **options)

        watched = {name: self._watched(name, notebook[name]) for name in _WATCHED if name in notebook}
        with standing_in(answer, **watched), replaced(random, "seed", counted_seed):
            yield


def experiments(answer: Answer, trials: int, repeats: int) -> dict[str, Any]:
    """The results of `repeats` calls of `answer(trials)`, and how they were reached."""
    watcher, rates, printed = _Watcher(), [], []
    with _seeded(), watcher.watching(answer):
        for _ in range(repeats):
            with redirect_stdout(Printed()) as screen:
                rates.append(answer(trials))
            printed.append(screen.text.strip())
            # An answer that ignores `trials` would otherwise run out of time, and be told of that instead.
            if watcher.hands > 10 * trials * repeats:
                break
    return {
        "rates": rates,
        "printed": printed,
        "used cards": watcher.calls > 0,
        "hands": watcher.hands,
        "totals": dict(watcher.totals),
        "orders": len(watcher.orders),
        "seeds": watcher.seeds,
        "most of a rank": watcher.most_of_a_rank,
        "longest totalled": watcher.longest_totalled,
    }
