"""Inside the worker: turns cells into statements, and picks those that need to run."""

import __future__

import ast
import linecache
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from types import CodeType
from typing import Any

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, *_FUNCTIONS)
_POSTPONES = re.compile(r"^from[ \t]+__future__[ \t]+import\b.{0,200}\bannotations\b", re.MULTILINE)
# Magics that only wrap ordinary code.
_WRAPPERS = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|^([ \t]*)%time[ \t]+", re.MULTILINE)
_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
MOST_SYNTAX_ERRORS = 10


@dataclass(frozen=True)
class Statement:
    """One that is not Python has an `error`, and empty code. `function` is the name after its `def`.

    An `inert` one runs no other code: it is a plain `def`, or names a constant.
    """

    code: CodeType
    binds: frozenset[str]
    changes: frozenset[str]
    uses: frozenset[str]
    is_definition: bool
    error: SyntaxError | None = None
    function: str = ""
    is_inert: bool = False
    is_import: bool = False


@lru_cache(maxsize=512)
def split(source: str, filename: str, flags: int = 0) -> tuple[Statement, ...]:
    """A cell's top-level statements, compiled one by one so that a failure in one spares the others."""
    lines = source.split("\n")
    parse = cache(lambda text: _parse(text, filename))
    rest, errors = without_syntax_errors(source, parse)
    for error, _ in errors.values():
        error.filename = filename
    found = {(line, 0): _broken(error, text) for line, (error, text) in errors.items()}
    for node in parse(rest).body:
        try:
            found[node.lineno, node.col_offset] = compiled(node, filename, flags)
        except SyntaxError as error:
            error.text = error.text or "".join(lines[(error.lineno or 1) - 1 :][:1])
            found[node.lineno, node.col_offset] = _broken(error, lines[node.lineno - 1])
    return tuple(found[place] for place in sorted(found))


def without_syntax_errors(
    source: str, parse: Callable[[str], object]
) -> tuple[str, dict[int, tuple[SyntaxError, str]]]:
    """The cell with blank lines for the statements that are not Python; and by line, their errors and text."""
    lines = source.split("\n")
    errors: dict[int, tuple[SyntaxError, str]] = {}
    for _ in range(MOST_SYNTAX_ERRORS):
        try:
            parse(rest := "\n".join(lines))
            return rest, errors
        except SyntaxError as error:
            start, end = _statement_around(lines, error)
            errors.setdefault(start + 1, (error, "\n".join(lines[start:end])))
            lines[start:end] = [""] * (end - start)
    return "", errors


def _parse(source: str, filename: str) -> ast.Module:
    try:
        return ast.parse(source, filename)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        unwrapped = _WRAPPERS.sub(lambda match: match[1] or "", source)
        blank_lines = len(unwrapped) - len(unwrapped.lstrip("\n"))
        return ast.parse("\n" * blank_lines + TransformerManager().transform_cell(unwrapped), filename)


def _statement_around(lines: list[str], error: SyntaxError) -> tuple[int, int]:
    """Where the top-level statement that holds the error starts and ends."""
    at = min((error.lineno or 1), len(lines)) - 1
    if blamed := re.search(r"on line (\d+)$", error.msg):
        at = min(at, int(blamed[1]) - 1)
    starts = [
        index
        for index, line in enumerate(lines)
        if _STARTS_STATEMENT.match(line) and not (index and lines[index - 1].startswith("@"))
    ]
    # A stray space or two, after an empty line, starts something new.
    if "unindent" in error.msg and not lines[at - 1].strip() and not lines[at].startswith("   "):
        starts.append(at)
    start = max((index for index in starts if index <= at), default=0)
    return start, min((index for index in starts if index > at), default=len(lines))


def _broken(error: SyntaxError, text: str) -> Statement:
    names = frozenset(re.findall(r"^(?:def|class) +(\w+)", text, re.MULTILINE))
    return Statement(
        compile("", "", "exec"), names, frozenset(), frozenset(), True, error.with_traceback(None)
    )


def future_flags(source: str) -> int:
    """In a notebook, postponed annotations hold from the cell that asks for them onwards."""
    return __future__.annotations.compiler_flag if _POSTPONES.search(source) else 0


def remember(source: str, filename: str) -> None:
    """Lets a traceback, and inspect, find the cell's lines."""
    linecache.cache[filename] = (len(source), None, [line + "\n" for line in source.split("\n")], filename)


def compiled(node: ast.stmt, filename: str, flags: int = 0) -> Statement:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    parts = list(ast.walk(node))
    binds, changes = set(), set()
    if isinstance(node, (ast.ClassDef, *_FUNCTIONS)):
        binds.add(node.name)
    else:
        private = {
            id(name)
            for loop in parts
            if isinstance(loop, ast.comprehension)
            for name in ast.walk(loop.target)
        }
        for part in parts:
            match part:
                case ast.Name(id=name, ctx=ast.Store()) if id(part) not in private:
                    binds.add(name)
                case ast.alias(name=name, asname=alias):
                    binds.add(alias or name.split(".")[0])
                case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                    changes.add(name)
                case ast.Attribute(value=ast.Name(id=name), ctx=ast.Store()):
                    changes.add(name)
                case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))):
                    changes.add(name)
    # The code's names leave out local variables, and the tree's leave out attributes.
    uses = frozenset(_names(code)) & {part.id for part in parts if isinstance(part, ast.Name)}
    function = node.name if isinstance(node, _FUNCTIONS) else ""
    is_definition = isinstance(node, DEFINITIONS)
    return Statement(
        code,
        frozenset(binds),
        frozenset(changes),
        uses,
        is_definition,
        None,
        function,
        _is_inert(node),
        isinstance(node, ast.Import | ast.ImportFrom),
    )


def _is_inert(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
        return all(isinstance(target, ast.Name) for target in node.targets)
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    parts = [*ast.walk(node.args), *ast.walk(node.returns or node.args)]
    return all(
        isinstance(part, ast.arguments | ast.arg | ast.Constant | ast.Name | ast.Load) for part in parts
    )


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def needed(optional: list[Statement], certain: list[Statement], names: Iterable[str] = ()) -> set[int]:
    """The ids of the `optional` statements to run: definitions, and what makes `names` or values for `certain`."""
    defined = {name for statement in optional if statement.is_definition for name in statement.binds}
    wanted = {*names, *(name for statement in certain for name in statement.uses)}
    chosen: set[int] = set()
    while fresh := [
        statement
        for statement in optional
        if id(statement) not in chosen and (statement.binds | (statement.changes - defined)) & wanted
    ]:
        chosen.update(map(id, fresh))
        wanted.update(*(statement.uses for statement in fresh))
    return chosen | {id(statement) for statement in optional if statement.is_definition}


def reached(name: str, statements: list[Statement]) -> set[str]:
    """The names that the value of `name` may depend on."""
    names = {name}
    while (
        fresh := {used for each in statements if (each.binds | each.changes) & names for used in each.uses}
        - names
    ):
        names |= fresh
    return names - {name}


class Shell:
    """Stands for IPython, whose magics and shell commands do nothing here."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **options: None
