"""Pieces for a hint's `when`, and for an exercise's `near`."""

import re
from collections.abc import Callable
from typing import Any

from blackjack_course.checks.running.cases import Miss

Test = Callable[[Miss], Any]


def always(test: Test) -> Test:
    """Every wrong result fits one mistake. A single result may fit it by accident."""
    return lambda miss: all(test(other) for other in miss.everything if not other.error)


def both(first: Test, second: Test) -> Test:
    return lambda miss: first(miss) and second(miss)


def raised(*words: str) -> Test:
    """The error, or the student's line that it quotes, holds all these words."""
    return lambda miss: all(word in miss.error for word in words)


def code_of(miss: Miss) -> str:
    """The student's code without its comments."""
    return re.sub("#.*", "", miss.source)


def wrote(pattern: str) -> Test:
    return lambda miss: re.search(pattern, code_of(miss))
