"""Drives lesson 10's answers: a counter on scripted cards, and a bankroll on scripted rounds."""

from typing import Any

SHUFFLE = "shuffle"


def _counter_after(counter_class: Any, decks: int, events: list[str]) -> Any:
    """A counter that has met these cards and shuffles. A second counter must not disturb it."""
    counter, neighbour = counter_class(decks), counter_class(1)
    for event in events:
        if event == SHUFFLE:
            counter.shuffle()
        else:
            counter.see(event)
    neighbour.see("4")
    return counter


def running_after(counter_class: Any, decks: int, events: list[str]) -> Any:
    return _counter_after(counter_class, decks, events).running


def true_count_after(counter_class: Any, decks: int, events: list[str]) -> Any:
    counter = _counter_after(counter_class, decks, events)
    # Asking must not change the counter, so the second answer is the one that is judged.
    counter.true_count()
    return counter.true_count()


def shuffled_and_new(counter_class: Any, decks: int, events: list[str]) -> list[Any]:
    """The true count after these events, and that of a new counter that has met only the last shoe's cards."""
    since = events[len(events) - events[::-1].index(SHUFFLE) :]
    return [true_count_after(counter_class, decks, each) for each in (events, since)]


def left_after(flask_class: Any, size: int, pours: list[int | None]) -> Any:
    """What a flask holds after these amounts are poured. None is a refill."""
    flask = flask_class(size)
    for amount in pours:
        if amount is None:
            flask.refill()
        else:
            flask.pour(amount)
    return flask.left


def _played_out(answer: Any, wishes: list[float], *evening: Any) -> tuple[Any, list[Any]]:
    """The path under a system that asks for these bets in turn, and what that system was told each time."""
    told: list[Any] = []

    def system(last_bet: float, last_result: float, true_count: float) -> float:
        # Asking the same thing twice in a row is still one question.
        if told[-1:] != [(last_bet, last_result, true_count)]:
            told.append((last_bet, last_result, true_count))
        return wishes[min(len(told), len(wishes)) - 1]

    return answer(system, *evening), told


def bankroll_path(answer: Any, *args: Any) -> Any:
    return _played_out(answer, *args)[0]


def system_calls(answer: Any, *args: Any) -> list[Any]:
    return _played_out(answer, *args)[1]
