"""Probes for lesson 07."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks.core.stand_ins import standing_in, stands_on


def with_error(answer: Callable[..., Any], results: list[float], error: float) -> Any:
    """The answer's interval, when standard_error reports `error` for these results."""
    with standing_in(answer, standard_error=lambda results: error):
        return answer(results)


def paired(answer: Callable[..., Any], first: int, second: int, shoes: list[list[str]]) -> dict[str, Any]:
    """The answer's differences for players who stand on these totals, and the shoes afterwards."""
    return {"differences": answer(stands_on(first), stands_on(second), shoes), "shoes": shoes}
