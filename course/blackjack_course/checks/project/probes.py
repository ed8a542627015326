"""Drives the project's answers. Nothing here knows a casino's rules."""

import inspect
from collections.abc import Callable
from typing import Any

from blackjack_course.checks.authoring.chance import seeded


def one_round(answer: Any, size: int, shoe: list[str]) -> dict[str, Any]:
    """Plays with a strategy that hits until it holds `size` cards."""
    asked: list[Any] = []
    return {"won": answer(_hitting_until(size, asked), shoe), "asked": asked}


def interval(answer: Any, size: int, rounds: int) -> dict[str, Any]:
    asked: list[Any] = []
    ends = answer(_hitting_until(size, asked), rounds)
    hands = {(*cards, upcard) for cards, upcard in asked if len(cards) == 2}
    return {"ends": ends, "ranks": {rank for hand in hands for rank in hand}, "hands": len(hands)}


def both_ways(answer: Any, rounds: int) -> dict[str, Any]:
    """The student's exact edge, and their own simulation of the same play."""
    exact, notebook = answer(), inspect.unwrap(answer).__globals__
    with seeded(0):
        return {"exact": exact, "ends": notebook["simulate_edge"](notebook["best_play"], rounds)}


def _hitting_until(size: int, asked: list[Any]) -> Callable[[list[str], str], str]:
    def strategy(cards: list[str], upcard: str) -> str:
        asked.append((list(cards), upcard))
        return "Hit" if len(cards) < size else "Stand"

    return strategy
