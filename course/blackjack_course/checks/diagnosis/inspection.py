"""Beside the student's code, once a case has failed: reads the answer, and watches it fail."""

import itertools
import linecache
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from blackjack_course.checks.diagnosis.programs import Program, program_of
from blackjack_course.checks.diagnosis.suspects import Suspect, suspects_in
from blackjack_course.checks.diagnosis.traces import Step, trace
from blackjack_course.checks.running import forbidden_calls
from blackjack_course.checks.running.crashes import shorten
from blackjack_course.checks.running.own_code import own_code, source_of
from blackjack_course.checks.running.tracing import LineTracer

# A slip shows itself early, and a simulation need not be followed to its end.
MOST_LINES = 10_000


class Inspection(NamedTuple):
    """Of the code alone: its `source`, with all that it uses, and the `program` that a repair may change.

    Of a failing call: its `trace`, and a `clue` if a suspect is confirmed. That is advice on `line`, which is `quoted`.
    """

    source: str = ""
    program: Program = Program()
    trace: Sequence[Step] = ()
    clue: str = ""
    line: int = 0
    quoted: str = ""


class _SeenEnough(BaseException):
    pass


def inspect_answer(
    answer: Any,
    name: str,
    namespace: dict[str, Any],
    call: Callable[[], object] | None,
    lent: Collection[str],
    siblings: Collection[str],
) -> Inspection:
    """`call` runs a failing case again."""
    code = own_code(answer)
    definitions = [(file, node) for file, node in code.definitions() if node.name not in lent]
    if not call:
        return Inspection(source_of(definitions), program_of(name, namespace, siblings))

    def again() -> None:
        # A remembered result would keep the lines from running.
        for function in (answer, *code.names.values()):
            if hasattr(type(function), "cache_clear"):
                function.cache_clear()
        call()

    places: dict[tuple[str, int], list[Suspect]] = {}
    for file, definition in definitions:
        for suspect in suspects_in(file, definition, code.names):
            places.setdefault((file, suspect.line), []).append(suspect)
    found = [(file, each) for (file, _), suspects in places.items() for each in suspects if each.always]
    if places and not found:
        found = _confirmed(places, again)
    steps = trace(again, {file for file, _ in definitions} - forbidden_calls.given_cells, siblings)
    for file, suspect in found:
        return Inspection(
            trace=steps, clue=suspect.advice, line=suspect.line, quoted=_quoted(file, suspect.line)
        )
    return Inspection(trace=steps)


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
