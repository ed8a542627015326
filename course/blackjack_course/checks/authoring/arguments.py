"""Sees what an answer does to a list that it is handed."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks.running.cases import Case, Hint
from blackjack_course.checks.running.comparing import show

_WHY = "the list belongs to the caller, who needs it again. Work on a copy, or build a new list."


def call_ignoring_crash(answer: Any, *args: Any) -> None:
    """A crash is for the exercise's other cases to report, and must not cost a penalty as well."""
    try:
        answer(*args)
    except NotImplementedError:
        raise
    except Exception:
        pass


def first_afterwards(answer: Any, *args: Any) -> Any:
    """A probe: the first argument after the call."""
    call_ignoring_crash(answer, *args)
    return args[0]


def last_afterwards(answer: Any, *args: Any) -> Any:
    """A probe: the last argument after the call."""
    call_ignoring_crash(answer, *args)
    return args[-1]


def left_unchanged(
    name: str, items: list[Any], *others: Any, probe: Callable[..., Any] = first_afterwards
) -> Case:
    """An answer that damages its list would make a right answer to a later exercise fail."""
    call = f"{name} was given the list {show(items)}" if others else f"{name}({show(items)})"
    says = f"After {call}, a look at that list"
    return Case((items, *others), items, probe=probe, says=says, hint=Hint(_WHY, lambda miss: True))
