"""Beside the student's code, once a case has failed: reads the answer, and looks for evidence of a slip."""

import itertools
import linecache
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from blackjack_course.checks.diagnosis.suspects import Suspect, suspects_in
from blackjack_course.checks.running.crashes import shorten
from blackjack_course.checks.running.own_code import own_code, source_of
from blackjack_course.checks.running.tracing import LineTracer

# A slip shows itself early, and a simulation need not be followed to its end.
MOST_LINES = 10_000


class Inspection(NamedTuple):
    """`clue` is a hint that quotes the student's line. Without `suspects`, no call would give one."""

    source: str = ""
    clue: str = ""
    suspects: bool = False


class _SeenEnough(BaseException):
    pass


def inspect_answer(answer: Any, call: Callable[[], object] | None, ignore: Sequence[str]) -> Inspection:
    """`call` runs a failing case again. `ignore` names the functions whose slips are told elsewhere."""
    code = own_code(answer)
    definitions = [(file, node) for file, node in code.definitions() if node.name not in ignore]
    places: dict[tuple[str, int], list[Suspect]] = {}
    for file, definition in definitions:
        for suspect in suspects_in(file, definition, code.names):
            places.setdefault((file, suspect.line), []).append(suspect)
    found = [(file, each) for (file, _), suspects in places.items() for each in suspects if each.always]
    if places and call and not found:
        # A remembered result would keep the lines from running.
        for function in (answer, *code.names.values()):
            if hasattr(type(function), "cache_clear"):
                function.cache_clear()
        found = _confirmed(places, call)
    clue = "".join(f"in `{_quoted(file, suspect.line)}`, {suspect.advice}" for file, suspect in found[:1])
    return Inspection(source_of(definitions), clue, bool(places))


def _quoted(file: str, line: int) -> str:
    return shorten(linecache.getline(file, line).strip().replace("`", "'"), 90)


def _confirmed(
    places: dict[tuple[str, int], list[Suspect]], call: Callable[[], object]
) -> list[tuple[str, Suspect]]:
    found: list[tuple[str, Suspect]] = []
    lines = itertools.count()

    def has_seen_enough(frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        if here := places.get((file, frame.f_lineno)):
            values = {**frame.f_globals, **frame.f_locals}
            found.extend((file, suspect) for suspect in here if suspect.confirm(values))
        return bool(found) or next(lines) > MOST_LINES

    with suppress(_SeenEnough), LineTracer(has_seen_enough, _SeenEnough):
        call()
    return found
