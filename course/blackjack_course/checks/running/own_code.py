"""The student's own code behind an answer: its functions, and the notebook's names that they use."""

import ast
import dis
import inspect
import linecache
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

Definition = ast.FunctionDef | ast.ClassDef
LONGEST_SOURCE = 20_000


@dataclass
class OwnCode:
    """`names` has the notebook's value for each name that the functions use, however indirectly."""

    functions: list[FunctionType] = field(default_factory=list)
    names: dict[str, Any] = field(default_factory=dict)

    def names_read(self) -> set[str]:
        """`names`, and those that the functions use but the notebook does not have."""
        return set(self.names).union(*(_globals_read(each.__code__) for each in self.functions))

    def definitions(self) -> list[tuple[str, Definition]]:
        """The top-level definitions that hold the functions, each with the file name of its cell."""
        found: list[tuple[str, Definition]] = []
        for file in dict.fromkeys(function.__code__.co_filename for function in self.functions):
            lines = [each.__code__.co_firstlineno for each in self.functions if _is_in(each, file)]
            for node in (node for node in statements_in(file) if isinstance(node, Definition)):
                first = min(each.lineno for each in (node, *node.decorator_list))
                if any(first <= line <= (node.end_lineno or 0) for line in lines):
                    found.append((file, node))
        return found


def own_code(answer: Any) -> OwnCode:
    found, waiting = OwnCode(), [answer]
    while waiting:
        for function in _functions(waiting.pop(0)):
            if function not in found.functions and function.__globals__.get("__name__") == "__main__":
                found.functions.append(function)
                waiting += function.__defaults__ or ()
                for name in _globals_read(function.__code__):
                    if name in function.__globals__ and name not in found.names:
                        found.names[name] = function.__globals__[name]
                        waiting.append(found.names[name])
    for base in getattr(answer, "__mro__", ())[1:-1]:
        found.names.setdefault(base.__name__, base)
    return found


def source_of(definitions: list[tuple[str, Definition]]) -> str:
    texts = (
        "".join(linecache.getlines(file)[node.lineno - 1 : node.end_lineno]) for file, node in definitions
    )
    return "\n".join(map(textwrap.dedent, texts))[:LONGEST_SOURCE]


@lru_cache(maxsize=256)
def _globals_read(code: CodeType) -> list[str]:
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    return names + [
        name for each in code.co_consts if isinstance(each, CodeType) for name in _globals_read(each)
    ]


def _functions(thing: Any) -> Iterator[FunctionType]:
    members = [thing]
    if isinstance(thing, type):
        members = [member for base in thing.__mro__ for member in vars(base).values()]
    for member in members:
        if isinstance(member, property):
            member = member.fget
        # Not getattr, which would run the code of an object that claims to have everything.
        wrapped = inspect.getattr_static(member, "__wrapped__", None) if callable(member) else None
        yield from (each for each in (member, wrapped) if isinstance(each, FunctionType))


def _is_in(function: FunctionType, file: str) -> bool:
    return function.__code__.co_filename == file


def statements_in(file: str) -> list[ast.stmt]:
    """Those of a cell's top level, or none if it is not Python. They must not be changed."""
    return _parsed("".join(linecache.getlines(file)))


@lru_cache(maxsize=32)
def _parsed(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError):
        return []
