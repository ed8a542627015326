"""What became of each cell that was run, so that we can tell when Python holds code that the page no longer shows."""

import ast
import functools
import re
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from blackjack_course.checks.running.crashes import describe_crash
from blackjack_course.checks.running.own_code import own_code

Namespace = Mapping[str, Any]
# The runs are kept in the notebook's namespace, beside IPython's own history, so that they are reset with it.
_RUNS = "_blackjack_runs"


@dataclass(frozen=True)
class CellRun:
    """`cell_id` is empty if the page sent none. `line` is where `error` stopped the cell, or 0 for a syntax error."""

    text: str
    cell_id: str = ""
    error: str = ""
    line: int = 0

    def stopped_before(self, name: str) -> bool:
        """True if the error came before the cell's last definition of `name` was complete."""
        if not self.error:
            return False
        begun = [statement.lineno for statement in statements(self.text) if statement.lineno <= self.line]
        return _defines("\n".join(self.text.splitlines()[max(begun, default=1) - 1 :]), name)


@dataclass(frozen=True)
class StaleName:
    """Python's value of `name`, if it has one, is not what the page says now.

    `fate` follows "its cell", as in "has changed". `text` is that cell's, if it stopped with an error.
    """

    name: str
    fate: str
    reason: str
    advice: str
    text: str = ""

    @classmethod
    def stopped(cls, name: str, run: CellRun) -> "StaleName":
        return cls(name, "stopped with an error", run.error, "fix that cell, and run it again.", run.text)


@functools.cache
def start_recording(shell: Any) -> None:
    """Cached, so that an IPython shell is only asked once."""

    def before(info: Any) -> None:
        record(shell.user_ns, info.raw_cell, info.cell_id or "")

    def after(result: Any) -> None:
        if result and not result.success and result.info.store_history:
            error = result.error_before_exec or result.error_in_exec
            record(shell.user_ns, current_cell(shell.user_ns), result.info.cell_id or "", error)

    shell.events.register("pre_run_cell", before)
    shell.events.register("post_run_cell", after)


def current_cell(namespace: Namespace) -> str:
    """As IPython ran it: with its magic commands turned into Python, and with the lines that an error counts."""
    return str(namespace.get("_ih", [""])[-1])


def record(
    namespace: dict[str, Any], text: str, cell_id: str = "", error: BaseException | None = None
) -> None:
    run = CellRun(text, cell_id)
    if error is not None:
        frames = traceback.walk_tb(error.__traceback__)
        line = next((line for frame, line in frames if frame.f_globals is namespace), 0)
        if isinstance(error, SyntaxError) and not error.text:
            error.text = "".join(text.splitlines()[(error.lineno or 1) - 1 :][:1])
        run = CellRun(text, cell_id, describe_crash(error), line)
    namespace.setdefault(_RUNS, []).append(run)


def staleness(name: str, namespace: Namespace, *, whole_cell: bool = False) -> StaleName | None:
    """None if the last definition of `name` took hold, and is still in its cell.

    With `whole_cell`, an error after the definition counts too.
    """
    latest: dict[str, CellRun] = {}
    for run in reversed(namespace.get(_RUNS, ())):
        now = latest.setdefault(run.cell_id, run) if run.cell_id else run
        if not _defines(run.text, name):
            continue
        if now is run:
            failed = run.stopped_before(name) or (whole_cell and run.error)
            return StaleName.stopped(name, run) if failed else None
        if name not in namespace or (name in names_bound(now.text) and not now.error):
            return None
        if now.error and not now.line:
            return StaleName.stopped(name, now)
        reason = f"It no longer defines {name}, but Python still holds the old one."
        return StaleName(
            name, "has changed", reason, f"keep the name {name}, and run the cell that defines it."
        )
    return None


def first_stale(name: str, value: Any, namespace: Namespace) -> StaleName | None:
    """Of `name` itself, and the notebook's names that its code uses."""
    if stale := staleness(name, namespace, whole_cell=name in namespace and not callable(value)):
        return stale
    for used, held in own_code(value).names.items():
        if stale := staleness(used, namespace):
            return stale
        if isinstance(held, type) and code_of(held) != code_of(namespace.get(used, held)):
            reason = f"{name} still inherits from the old {used}."
            return StaleName(used, "has changed", reason, f"run the cell of {name} again.")
    return None


def code_of(value: Any) -> list[CodeType]:
    """Code objects compare by content, so running a cell again without a change gives an equal list."""
    return [function.__code__ for function in own_code(value).functions]


def _defines(text: str, name: str) -> bool:
    """A pattern and not a parser, since it must also find a definition that has a syntax error."""
    if name not in text:
        return False
    function = rf"(?!(?:assert|await|elif|if|print|raise|return|while|with) )\w+ +{name} *[(:]"
    variable = rf"(?:\w+ *, *)*{name} *(?:, *\w+ *)*=(?!=)"
    return re.search(rf"^ ?(?:{function}|{variable})", text, re.MULTILINE) is not None


@functools.lru_cache(maxsize=1000)
def statements(text: str) -> Sequence[ast.stmt]:
    """Empty if the text is not Python. Cached, since every check reads all the cells that were run."""
    try:
        # Python warned of that cell when it ran, and it may have been fixed since.
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError):
        return []


def names_bound(text: str) -> set[str]:
    found = set()
    for node in _nodes(text):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                found.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                found.add(name)
            case ast.alias():
                found.add(node.asname or node.name)
    return found


def names_needed(text: str) -> set[str]:
    """The names that a cell takes from other cells."""
    return {node.id for node in _nodes(text) if isinstance(node, ast.Name)} - names_bound(text)


def _nodes(text: str) -> Iterator[ast.AST]:
    return (node for statement in statements(text) for node in ast.walk(statement))
