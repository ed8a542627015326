"""Inside the worker: turns cells into statements, and picks those that need to run."""

import __future__

import ast
import linecache
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
_POSTPONES = re.compile(r"^from[ \t]+__future__[ \t]+import\b.{0,200}\bannotations\b", re.MULTILINE)
# Magics that only wrap ordinary code.
_WRAPPERS = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|^([ \t]*)%time[ \t]+", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    code: CodeType
    binds: frozenset[str]
    changes: frozenset[str]
    uses: frozenset[str]
    is_definition: bool


@lru_cache(maxsize=512)
def split(source: str, filename: str, flags: int = 0) -> tuple[Statement, ...]:
    """A cell's top-level statements, compiled one by one so that a failure in one spares the others."""
    try:
        tree = ast.parse(source, filename)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        unwrapped = _WRAPPERS.sub(lambda match: match[1] or "", source)
        blank_lines = len(unwrapped) - len(unwrapped.lstrip("\n"))
        tree = ast.parse("\n" * blank_lines + TransformerManager().transform_cell(unwrapped), filename)
    return tuple(_statement(node, filename, flags) for node in tree.body)


def future_flags(source: str) -> int:
    """In a notebook, postponed annotations hold from the cell that asks for them onwards."""
    return __future__.annotations.compiler_flag if _POSTPONES.search(source) else 0


def remember(source: str, filename: str) -> None:
    """Lets a traceback, and inspect, find the cell's lines."""
    linecache.cache[filename] = (len(source), None, [line + "\n" for line in source.split("\n")], filename)


def _statement(node: ast.stmt, filename: str, flags: int) -> Statement:
    code = compile(
        ast.Module([node], []), filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | flags, dont_inherit=True
    )
    parts = list(ast.walk(node))
    binds, changes = set(), set()
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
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
    return Statement(
        code, frozenset(binds), frozenset(changes), frozenset(uses), isinstance(node, _DEFINITIONS)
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


class Shell:
    """Stands for IPython, whose magics and shell commands do nothing here."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **options: None
