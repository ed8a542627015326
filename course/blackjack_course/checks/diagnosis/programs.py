"""Beside the student's code: reads an answer as one program, and runs edited copies of it in its place."""

import ast
import copy
import difflib
import linecache
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout, suppress
from types import FunctionType
from typing import Any, NamedTuple

from blackjack_course import mode
from blackjack_course.checks.diagnosis.edits.source import UNREADABLE, names_in
from blackjack_course.checks.running import forbidden_calls
from blackjack_course.checks.running.calls import Call, CappedOutput, Outcome, replaced, run_one, unattended
from blackjack_course.checks.running.own_code import Definition, own_code, statements_in
from blackjack_course.checks.running.steps import OutOfSteps, StepLimit

FILE = "<edited answer>"
MOST_LINES, LONGEST_PROGRAM, MOST_NAMES = 200, 12_000, 400
# A program that has run out of steps in this many calls is not given the rest.
MOST_UNFINISHED = 2


class Program(NamedTuple):
    """The part of the notebook that an edit may change. It is empty if there is none, or if it is too long.

    For each line, `numbers` has its number in its cell, and `helpers` the function that it is part of if that
    cell is not the answer's. `names` are the notebook's and a class's inherited ones,
    and `functions` those that take one argument.
    """

    text: str = ""
    numbers: Sequence[int] = ()
    helpers: Sequence[str] = ()
    names: Sequence[str] = ()
    functions: Sequence[str] = ()


class Run(NamedTuple):
    """What one program did. An outcome is None if the steps ran out. They end early after a crash."""

    outcomes: Sequence[Outcome | None]
    steps: int
    lines: Sequence[int] = ()


def program_of(name: str, namespace: dict[str, Any], ignore: Collection[str] = ()) -> Program:
    """The answer, the student's helpers, and the values that their cells set for them. `ignore` names no helper."""
    code = own_code(namespace.get(name))
    definitions = [
        (file, node) for file, node in code.definitions() if node.name == name or node.name not in ignore
    ]
    own_cell = next((file for file, node in definitions if node.name == name), "")
    files = dict.fromkeys(
        file for file, _ in reversed(definitions) if file not in forbidden_calls.given_cells
    )
    rows = []
    for file in files:
        lines = linecache.getlines(file)
        kept: list[Any] = [node for each, node in definitions if each == file]
        kept += _values_set(statements_in(file), {*code.names, name})
        for node in sorted(kept, key=lambda node: node.lineno):
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            helper = "" if file == own_cell else getattr(node, "name", "")
            rows += [(lines[number - 1], number, helper) for number in range(first, node.end_lineno + 1)]
    program = from_rows(rows, namespace)
    bases = answer.__mro__ if isinstance(answer := namespace.get(name), type) else ()
    inherited = [f"self.{each}" for base in bases[1:-1] for each in vars(base) if not each.startswith("_")]
    return program._replace(names=[*inherited, *program.names][:MOST_NAMES])


def unreadable_program(
    name: str, error: BaseException, namespace: dict[str, Any], ignore: Collection[str]
) -> Program:
    """The definition that Python could not read: from its `def` to the next line that is not indented.

    If there is none of that name, it is the one whose name is spelled nearly so.
    """
    if not isinstance(error, SyntaxError):
        own = [
            each
            for each, value in namespace.items()
            if type(value) in (FunctionType, type) and each not in ignore
        ]
        misspelled = difflib.get_close_matches(name.lower(), {str(each).lower() for each in own}, 1, 0.8)
        found = [each for each in own if str(each).lower() in misspelled]
        return program_of(found[0], namespace, ignore) if found else Program()
    lines = linecache.getlines(error.filename or "")
    starts = [
        index
        for index, line in enumerate(lines)
        if line.replace("(", " ").replace(":", " ").split()[1:2] == [name]
    ]
    if not starts:
        return Program()
    start = starts[-1]
    end = next(
        (at for at in range(start + 1, len(lines)) if lines[at][0].isalpha() and at >= (error.lineno or 0)),
        len(lines),
    )
    return from_rows([(lines[at], at + 1, "") for at in range(start, end)], namespace)


def from_rows(rows: list[tuple[str, int, str]], namespace: dict[str, Any]) -> Program:
    text = "".join(line.rstrip("\r\n") + "\n" for line, _, _ in rows)
    if len(rows) > MOST_LINES or len(text) > LONGEST_PROGRAM:
        return Program()
    names = [name for name in namespace if type(name) is str and not name.startswith("_")][:MOST_NAMES]
    functions = [name for name in names if type(namespace[name]) is FunctionType]
    functions = [name for name in functions if name in text or _is_a_small_tool(namespace[name])]
    return Program(text, [row[1] for row in rows], [row[2] for row in rows], names, functions[:12])


def _is_a_small_tool(function: FunctionType) -> bool:
    """Not one of IPython's, such as its `open`, nor a widget: an edit that called those could do harm."""
    module = f"{function.__module__}."
    is_written = "NotImplementedError" not in function.__code__.co_names
    return (
        is_written
        and function.__code__.co_argcount == 1
        and module.startswith(("__main__.", "blackjack_course.game."))
    )


def _values_set(body: list[ast.stmt], names: set[str]) -> list[ast.stmt]:
    """The assignments that give one of `names` its whole value, so that running them again changes nothing."""

    loose = [node for node in body if not isinstance(node, Definition)]
    return [
        node
        for node in loose
        if isinstance(node, ast.Assign)
        and isinstance(target := node.targets[0], ast.Name)
        and target.id in names
        and not any(
            target.id in names_in(other)
            for other in loose
            if other is not node and other.lineno > node.lineno and not isinstance(other, ast.Expr)
        )
    ]


def try_programs(
    name: str, namespace: dict[str, Any], texts: Sequence[str], calls: Sequence[Call], limit: int
) -> list[Run]:
    """Put each program in the answer's place, and make the calls, each with `limit` steps."""
    used = own_code(namespace.get(name)).names
    with unattended(), restoring_state(texts[:1], calls):
        return [_try(name, namespace, used, text, calls, limit) for text in texts]


def _try(
    name: str, namespace: dict[str, Any], used: dict[str, Any], text: str, calls: Sequence[Call], limit: int
) -> Run:
    outcomes: list[Outcome | None] = []
    counters = [StepLimit(limit)]
    with swapped_in(text, namespace, used, counters[0]) as is_defined:
        if not is_defined or name not in namespace:
            return Run([Outcome(error=f"NameError: name {name!r} is not defined")], counters[0].steps)
        for call in calls:
            counters.append(counter := StepLimit(limit, FILE))
            outcome = None
            with suppress(OutOfSteps, MemoryError):
                outcome = run_one(namespace[name], call, counter)
            outcomes.append(None if counter.ran_out else outcome)
            if (outcomes[-1] and outcomes[-1].error) or outcomes.count(None) >= MOST_UNFINISHED:
                break
    lines = sorted(set[int]().union(*(counter.lines for counter in counters)))
    return Run(outcomes, sum(counter.steps for counter in counters), lines)


@contextmanager
def swapped_in(
    text: str, namespace: dict[str, Any], used: dict[str, Any], counter: StepLimit
) -> Iterator[bool]:
    """Run a program in the notebook, with copies of the `used` values, and undo it afterwards. False if it fails."""
    before = dict(namespace)
    _forget_results(used)
    random.seed(0)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(0)
    try:
        is_defined = False
        with suppress(Exception, OutOfSteps, *UNREADABLE):
            namespace.update({name: _copied(value) for name, value in used.items()})
            namespace["open"] = _open_by_name
            linecache.cache[FILE] = (len(text), None, text.splitlines(keepends=True), FILE)
            code = compile(text, FILE, "exec", dont_inherit=True)
            with counter:
                exec(code, namespace)
            is_defined = True
        yield is_defined
    finally:
        for name in namespace.keys() - before.keys():
            del namespace[name]
        namespace.update(before)
        _forget_results(used)


def _open_by_name(file: Any, *args: Any, **options: Any) -> Any:
    """With a number, `open` would take over one of the kernel's own files, and close it."""
    return open(os.fspath(file), *args, **options)


def _copied(value: Any) -> Any:
    if isinstance(value, list | dict | set):
        return copy.deepcopy(value) if len(value) <= 20 else copy.copy(value)
    return value.copy() if type(value).__name__ in ("ndarray", "DataFrame", "Series") else value


def _forget_results(used: dict[str, Any]) -> None:
    for value in used.values():
        if hasattr(type(value), "cache_clear") and value.__module__ == "__main__":
            value.cache_clear()


@contextmanager
def restoring_state(*code: object) -> Iterator[None]:
    """An edited program may write any file, draw random numbers or display things. None of that may last.

    A grader gives it a worker of its own. In a notebook it gets a new folder, with copies of the files
    that `code` names.
    """
    with ExitStack() as stack:
        if shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
            stack.enter_context(replaced(shell.display_pub, "publish", lambda *args, **options: None))
        if not mode.grading():
            stack.callback(random.setstate, random.getstate())
            if numpy_random := sys.modules.get("numpy.random"):
                stack.callback(numpy_random.set_state, numpy_random.get_state())
            text = repr(code)
            files = [file for file in os.listdir() if file in text and os.path.isfile(file)]
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            for file in files:
                shutil.copy(file, folder)
            stack.enter_context(chdir(folder))
        stack.enter_context(redirect_stdout(CappedOutput(0)))
        yield
