"""Probes for lesson 03. They run beside the student's code, and report what it did."""

import inspect
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import accumulate
from typing import Any

from blackjack_course.checks.core.running import replaced
from blackjack_course.checks.core.stand_ins import standing_in
from blackjack_course.game.cards import DEALER_DRAWS, card_value, next_state, shuffled_shoe

Answer = Callable[..., Any]
# The notebook's functions that deal or count cards, and how many arguments those that we lend take.
_ARGUMENTS = {"shuffled_deck": 0, "dealer_turn": 1, "hand_total": None, "card_value": None}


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
    return {"hand": answer(cards), "cards": cards}


def one_deck(answer: Answer) -> Any:
    with _seeded():
        return answer()


def two_decks(answer: Answer) -> dict[str, bool]:
    with _seeded():
        first = answer()
        order = list(first)
        second = answer()
    return {"same order": order == list(second), "same list": first is second}


def many_decks(answer: Answer, count: int) -> list[str]:
    with _seeded():
        return [" ".join(map(str, answer())) for _ in range(count)]


class _Lender:
    """Stands in for the two earlier exercises, so that a slip there costs once, and notes how they are used."""

    def __init__(self) -> None:
        self.calls = self.shuffles = self.hands = self.seeds = self.most_of_a_rank = 0
        self.orders: set[tuple[str, ...]] = set()

    def shuffled_deck(self) -> list[str]:
        deck = shuffled_shoe(1, random)
        self.shuffles += 1
        self.orders.add(tuple(deck))
        return deck

    def dealer_turn(self, cards: Any) -> list[str]:
        self.hands += 1
        self.most_of_a_rank = max(self.most_of_a_rank, *Counter(cards).values(), 0)
        states = accumulate(map(card_value, cards), next_state, initial=0)
        for taken, state in enumerate(states):
            if state not in DEALER_DRAWS[False]:
                return list(cards[:taken])
        raise IndexError("dealer_turn was given too few cards to finish the hand")

    @contextmanager
    def lending(self, answer: Answer) -> Iterator[None]:
        notebook = getattr(inspect.unwrap(answer), "__globals__", {})
        own = {name: notebook[name] for name in _ARGUMENTS if name in notebook}
        seed = random.seed

        def counted_seed(*args: Any, **options: Any) -> None:
            self.seeds += 1
            seed(*args, **options)

        def stand_in(name: str, arguments: int | None) -> Answer:
            def call(*args: Any, **options: Any) -> Any:
                self.calls += 1
                # Students may give their versions further arguments, which only their own code understands.
                as_set = len(args) == arguments and not options
                return (getattr(self, name) if as_set else own[name])(*args, **options)

            return call

        stand_ins = {name: stand_in(name, _ARGUMENTS[name]) for name in own}
        with standing_in(answer, **stand_ins), replaced(random, "seed", counted_seed):
            yield


def experiments(answer: Answer, trials: int, repeats: int) -> dict[str, Any]:
    """The results of `repeats` calls of `answer(trials)`, and how they were reached."""
    lender = _Lender()
    with _seeded(), lender.lending(answer):
        rates = [answer(trials) for _ in range(repeats)]
    return {
        "rates": rates,
        "used cards": lender.calls > 0,
        "hands": lender.hands,
        "reseeded": lender.seeds > repeats or lender.shuffles > len(lender.orders) * repeats,
        "most of a rank": lender.most_of_a_rank,
    }
