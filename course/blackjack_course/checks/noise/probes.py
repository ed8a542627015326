"""Probes for lesson 07."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks.authoring.stand_ins import stands_on


def paired(answer: Callable[..., Any], first: int, second: int, shoes: list[list[str]]) -> dict[str, Any]:
    """The answer's differences for players who stand on these totals, and the shoes afterwards."""
    return {"differences": answer(stands_on(first), stands_on(second), shoes), "shoes": shoes}


def shoe_afterwards(answer: Callable[..., Any], shoe: list[str]) -> list[str]:
    answer(shoe)
    return shoe
