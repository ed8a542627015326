"""Pieces for a hint's `when`, and for an exercise's `near`."""

import re
from collections.abc import Callable
from typing import Any

from blackjack_course.checks.running.cases import Miss

Test = Callable[[Miss], Any]
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


def always(test: Test) -> Test:
    """Every wrong result fits one mistake. A single result may fit it by accident."""
    return lambda miss: all(test(other) for other in miss.everything if not other.error)


def raised(*words: str) -> Test:
    """The error, or the student's line that it quotes, holds all these words."""
    return lambda miss: all(word in miss.error for word in words)


def code_of(miss: Miss) -> str:
    """The student's code without its comments."""
    return re.sub("#.*", "", miss.source)


def wrote(pattern: str) -> Test:
    return lambda miss: re.search(pattern, code_of(miss))


def range_ends(miss: Miss) -> set[int]:
    """The numbers before which the student's ranges stop, where they are written out."""
    return {int(end) for end in re.findall(r"\brange\((?:\s*\d+\s*,)?\s*(\d{1,9})\s*\)", code_of(miss))}


def boolean_in_other_words(**words: bool) -> Test:
    """The right Boolean was meant: as "yes" or "no", as one of these words, or as None for False."""

    def test(miss: Miss) -> bool:
        if miss.got is None:
            return not miss.error and miss.expected is False
        return (_YES_OR_NO | words).get(str(miss.got).strip().lower()) is miss.expected

    return test
