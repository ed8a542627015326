"""Sees what an answer does to a list that it is handed."""

from typing import Any

from blackjack_course.checks.running.cases import Case, Hint
from blackjack_course.checks.running.comparing import show

_WHY = "the list belongs to the caller, who needs it again. Work on a copy, or build a new list."


def last_afterwards(answer: Any, *args: Any) -> Any:
    """A probe: the last argument after the call. A crash is for the exercise's other cases to report."""
    try:
        answer(*args)
    except NotImplementedError:
        raise
    except Exception:
        pass
    return args[-1]


def left_unchanged(name: str, items: list[Any]) -> Case:
    """An answer that damages its list would make a right answer to a later exercise fail."""
    says = f"After {name}({show(items)}), a look at that list"
    return Case((items,), items, probe=last_afterwards, says=says, hint=Hint(_WHY, lambda miss: True))
