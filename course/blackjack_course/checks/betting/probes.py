"""Drives lesson 10's answers: a counter on scripted cards, and a bankroll on scripted rounds."""

from typing import Any

SHUFFLE = "shuffle"


def counted(counter_class: Any, decks: int, events: list[str]) -> list[Any]:
    """The running and true count after these cards and shuffles. A second counter must not disturb them."""
    counter, neighbour = counter_class(decks), counter_class(1)
    for event in events:
        if event == SHUFFLE:
            counter.shuffle()
        else:
            counter.see(event)
        counter.true_count()
    neighbour.see("4")
    return [counter.running, counter.true_count()]


def played_out(
    answer: Any, wishes: list[float], bankroll: float, limit: float, rounds: list[Any]
) -> dict[str, Any]:
    """The path under a system that asks for these bets in turn, and what that system was told each time."""
    told: list[Any] = []

    def system(last_bet: float, last_result: float, true_count: float) -> float:
        # Asking the same thing twice in a row is still one question.
        if told[-1:] != [(last_bet, last_result, true_count)]:
            told.append((last_bet, last_result, true_count))
        return wishes[min(len(told), len(wishes)) - 1]

    return {"path": answer(system, bankroll, limit, rounds), "told": told}
