"""Probes for lesson 07."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks.authoring.stand_ins import stands_on


def paired(answer: Callable[..., Any], first: int, second: int, shoes: list[list[str]]) -> Any:
    """The answer's differences for players who stand on these totals."""
    return answer(stands_on(first), stands_on(second), shoes)


def shoes_afterwards(answer: Callable[..., Any], shoes: list[list[str]]) -> dict[str, Any]:
    """The shoes after the call, and how often a strategy was asked for a play."""
    totals = []

    def strategy(total: int, upcard: int) -> str:
        totals.append(total)
        return "Stand"

    answer(strategy, strategy, shoes)
    return {"shoes": shoes, "questions": len(totals)}
