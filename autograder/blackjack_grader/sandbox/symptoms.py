"""Inside the worker: says what a failed check shows, from the values where it crashed or from its two results.

The words name kinds of value and never a value, since the check may be hidden.
"""

import ast
import builtins
import linecache
import numbers
from collections import Counter
from collections.abc import Sized
from contextlib import suppress
from itertools import islice
from types import TracebackType
from typing import Any, NamedTuple

from blackjack_course.checks.diagnosis import hints
from blackjack_course.checks.running.cases import Case, Hint, Miss, Problem
from blackjack_course.checks.running.crashes import describe_crash, shorten

_KINDS = {
    bool: "True or False",
    int: "a whole number",
    float: "a decimal number",
    str: "text",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
    set: "a set",
}


class Symptom(NamedTuple):
    """A `general` hint is only advice. `mistake` is the hint without the student's own words."""

    hint: str = ""
    general: bool = True
    line: int = 0
    mistake: str = ""


def _first_that_holds(candidates: tuple[Hint, ...], miss: Miss) -> Symptom:
    for hint in candidates:
        with suppress(Exception):
            if hint.when(miss):
                return Symptom(hint.text, hint.is_general)
    return Symptom()


def of_result(got: Any, expected: Any, printed: str) -> Symptom:
    """Of an assertion that the two are equal."""
    if expected is None or repr(got) == repr(expected):
        return Symptom()
    miss = Miss(Case((), expected), got, printed, "", Problem(""), ())
    if (known := _first_that_holds(hints.FIRST, miss)).hint:
        return known
    are_numbers = isinstance(got, numbers.Number) and isinstance(expected, numbers.Number)
    if type(got) is not type(expected) and {type(got), type(expected)} <= _KINDS.keys() and not are_numbers:
        return Symptom(f"the result is {_KINDS[type(got)]}, where {_KINDS[type(expected)]} is needed.", False)
    if isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        ours, theirs = Counter(map(repr, got)), Counter(map(repr, expected))
        if ours == theirs:
            order = "in reverse order" if got[::-1] == expected else "not in the right order"
            return Symptom(f"the result has the right items, but {order}.", False)
        if ours < theirs:
            return Symptom("every item in the result belongs there, but one or more are missing.", False)
        if ours > theirs:
            return Symptom("the result has all the items that it needs, and one or more too many.", False)
    return Symptom()


def of_crash(error: BaseException, file: str, source: str) -> Symptom:
    """`file` is the answer's cell, and `source` its text."""
    miss = Miss(Case((), None), None, "", describe_crash(error), Problem(""), (), source)
    known = _first_that_holds((*hints.about_names(miss), *hints.CRASHES), miss)
    place, entry = None, error.__traceback__
    while entry:
        place, entry = entry if entry.tb_frame.f_code.co_filename == file else place, entry.tb_next
    if not place or isinstance(error, RecursionError):
        return known
    words, mistake = known.hint, known.hint
    if known.general:
        words, mistake = "", f"The code stops with {type(error).__name__}"
        with suppress(Exception):
            words = _cause(error, place)
    if not words:
        return known
    line = shorten(linecache.getline(file, place.tb_lineno).strip().replace("`", "'"), 90)
    return Symptom(f"in line {place.tb_lineno}, `{line}`, {words}", False, place.tb_lineno, mistake)


def _cause(error: BaseException, place: TracebackType) -> str:
    operands = _operands(place)
    for code, value in operands.items():
        if callable(value) and getattr(builtins, code, None) is value:
            return f"`{code}` is one of Python's own names, and not a variable of yours."
    holders = {code: value for code, value in operands.items() if isinstance(value, Sized)}
    for code, value in holders.items():
        if isinstance(error, IndexError | ValueError | ZeroDivisionError) and len(value) == 0:
            return f"`{code}` is empty at some point in the test, and this line needs it to hold something."
    for code in holders:
        if isinstance(error, IndexError):
            return f"the position lies outside `{code}`. The last one is one less than its length."
        if isinstance(error, KeyError) or (isinstance(error, ValueError) and " not in " in str(error)):
            return f"what is looked for is not in `{code}`."
    kinds = [
        f"`{code}` is {_KINDS[type(value)]}" for code, value in operands.items() if type(value) in _KINDS
    ]
    if isinstance(error, AttributeError) and kinds:
        return f"{kinds[0]}, which has nothing called `{error.name}`."
    if isinstance(error, TypeError) and kinds and len(kinds) == len(operands):
        return f"a value is of the wrong kind for this step: {' and '.join(kinds)}."
    return ""


def _operands(place: TracebackType) -> dict[str, Any]:
    """By their code, the values in the very operation that failed. One that a method made is `...`."""
    frame = place.tb_frame
    span = next(islice(frame.f_code.co_positions(), place.tb_lasti // 2, None))
    tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.expr | ast.stmt)]
    *_, node = (
        each for each in nodes if (each.lineno, each.end_lineno, each.col_offset, each.end_col_offset) == span
    )
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    if isinstance(node, ast.Call):
        parts = [node.func.value, *node.args] if isinstance(node.func, ast.Attribute) else node.args
    elif isinstance(node, ast.For):
        parts = [node.iter]
    values = {}
    for part in parts:
        if isinstance(part, ast.Constant | ast.Slice):
            continue
        code = ast.unparse(part)
        calls_a_method = any(
            isinstance(getattr(each, "func", None), ast.Attribute) for each in ast.walk(part)
        )
        values[shorten(code, 60)] = (
            ... if calls_a_method else eval(code, {**frame.f_globals, **frame.f_locals})
        )
    return values
