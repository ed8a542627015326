"""A student's program as text and as a syntax tree, and one edit of it."""

import ast
import re
from bisect import bisect
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import Any, NamedTuple

TOKEN = re.compile(r"""#.*|("[^"\n]*"|'[^'\n]*'|[\w.]+|[<>=!+*/-]=|\*\*|//|[^\s(),:])""")
# What Python raises for text that it cannot make a tree of.
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Slip(NamedTuple):
    """A kind of slip. `words` complete "in line 3, `code`, ...". Each `{}` in them is a piece of that code.

    A `typing` slip is one of the fingers or the eye: it says nothing of what the student has understood.
    """

    heading: str
    words: str
    typing: bool = False


class Edit(NamedTuple):
    """`new` takes the place of the text from `start` to `end`. The higher its `cost`, the less likely the slip.

    It can only help if the line `needs` runs. That is 0 for an edit that changes which lines run.
    """

    cost: float
    start: int
    end: int
    new: str
    line: int
    needs: int
    slip: Slip
    about: str = ""

    def applied(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.end :]

    @property
    def words(self) -> str:
        return self.slip.words.format(self.about[:40].replace("`", "'").replace("\n", " "))


@dataclass(frozen=True)
class Vocabulary:
    """What an edit may bring in from outside the code. It holds no expected result.

    `names` are the notebook's, `functions` those of them that take one argument, `inputs` the texts and numbers
    among a failing case's arguments, and `error` is what that case raised.
    """

    names: Collection[str] = ()
    functions: Collection[str] = ()
    inputs: Collection[Any] = ()
    error: str = ""


def tokens(text: str) -> list[str]:
    """The words, numbers and operators of some code. Brackets and commas do not count."""
    return [token.replace("'", '"') for token in TOKEN.findall(text) if token]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def called(node: ast.AST | None) -> str:
    match node:
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
            return name
    return ""


def names_in(node: ast.AST | None) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)} if node else set()


class Source:
    """Raises one of UNREADABLE if the text is not Python."""

    def __init__(self, text: str, vocabulary: Vocabulary | None = None) -> None:
        self.text, self.tree, self.vocabulary = text, ast.parse(text), vocabulary or Vocabulary()
        self.lines = text.split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in self.lines), initial=0))
        self.parent: dict[ast.AST, ast.AST] = {}
        self.nodes: list[Any] = list(self._walk(self.tree))
        # Each node has dozens of edits, and they all ask for these.
        self.start: Callable[[Any], int] = cache(lambda node: self._offset(node.lineno, node.col_offset))
        self.end: Callable[[Any], int] = cache(
            lambda node: self._offset(node.end_lineno, node.end_col_offset)
        )
        self._line_needed = cache(self._find_line_needed)

    def _walk(self, node: ast.AST) -> Iterator[ast.AST]:
        """In the order of the text, without what cannot change a result."""
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                is_prompt = field == "args" and isinstance(child, ast.Constant) and called(node) == "input"
                is_idle = is_prompt or field in ("annotation", "returns") or isinstance(child, ast.Raise)
                if isinstance(child, ast.AST) and child._fields and not is_idle and not is_docstring(child):
                    self.parent[child] = node
                    yield child
                    if not isinstance(child, ast.JoinedStr):
                        yield from self._walk(child)

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        # The tree counts columns in bytes.
        return self._starts[line - 1] + (column if text.isascii() else len(text.encode()[:column].decode()))

    def line_start(self, line: int) -> int:
        return min(self._starts[line - 1], len(self.text))

    def of(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def operand(self, node: ast.AST) -> str:
        """The node's text, in brackets unless it binds tightly."""
        is_tight = isinstance(
            node, ast.Name | ast.Constant | ast.Call | ast.Attribute | ast.Subscript | ast.List
        )
        return self.of(node) if is_tight else f"({self.of(node)})"

    def around(self, node: ast.AST, *kinds: type) -> Any:
        """The node, or the nearest one around it, that is of one of these kinds. None if there is none."""
        found: ast.AST | None = node
        while found and not isinstance(found, kinds):
            found = self.parent.get(found)
        return found

    def edit(self, node: Any, new: str, slip: Slip, cost: float, about: str = "") -> Edit:
        return self.splice(node, self.start(node), self.end(node), new, slip, cost, about)

    def splice(
        self, node: Any, start: int, end: int, new: str, slip: Slip, cost: float, about: str = ""
    ) -> Edit:
        """An edit of a part of `node`."""
        return Edit(cost, start, end, new, bisect(self._starts, start), self._line_needed(node), slip, about)

    def _find_line_needed(self, node: ast.AST) -> int:
        statement = self.around(node, ast.stmt)
        is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        return statement.lineno if self.around(node, ast.FunctionDef) and not is_definition else 0

    def between(self, left: ast.AST, right: ast.AST, new: str, slip: Slip, cost: float) -> Edit:
        """An edit of the operator that stands between two nodes."""
        start, end = self.end(left), self.start(right)
        found = re.search(
            r"[^\s()\\#]+( +(in|not)\b)?", re.sub("#.*", lambda x: " " * len(x[0]), self.text[start:end])
        )
        assert found
        return self.splice(left, start + found.start(), start + found.end(), f" {new} ", slip, cost, found[0])

    def helpers(self, node: ast.AST) -> list[str]:
        """The functions that an edit may call here. Calling the one that it is in would only start a recursion."""
        inside = getattr(self.around(node, ast.FunctionDef), "name", "")
        return [name for name in self.vocabulary.functions if name != inside]

    def variables(self, node: ast.AST) -> list[str]:
        """Those of the function that the node is in."""
        return self._variables.get(self.around(node, ast.FunctionDef), [])

    @cached_property
    def _variables(self) -> dict[ast.AST | None, list[str]]:
        found: dict[ast.AST | None, dict[str, None]] = {}
        for node in self.nodes:
            if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)):
                name = node.arg if isinstance(node, ast.arg) else node.id
                found.setdefault(self.around(node, ast.FunctionDef), {})[name] = None
        shared = found.get(None, {})
        return {scope: [name for name in names | shared if name != "self"] for scope, names in found.items()}

    @cached_property
    def read(self) -> list[str]:
        """Each name, as often as it is read."""
        return [
            node.id for node in self.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        ]

    @cached_property
    def attributes(self) -> list[str]:
        names = [node.attr for node in self.nodes if isinstance(node, ast.Attribute)]
        methods = [
            node.name for node in self.nodes if isinstance(node, ast.FunctionDef) and self.is_method(node)
        ]
        return [name for name in dict.fromkeys(names + methods) if not name.startswith("__")]

    def is_method(self, node: ast.AST) -> bool:
        return isinstance(self.parent.get(node), ast.ClassDef)

    @cached_property
    def constants(self) -> list[Any]:
        """The numbers and the short texts of the code, of its docstrings, and of the failing case's arguments."""
        found = [node.value for node in self.nodes if isinstance(node, ast.Constant)]
        for docstring in (str(node.value.value) for node in ast.walk(self.tree) if is_docstring(node)):  # type: ignore[attr-defined]
            found += re.findall(r'"([^"\n]+)"', docstring)
            found += [
                float(x) if "." in x else int(x) for x in re.findall(r"\b\d{1,6}(?:\.\d+)?\b", docstring)
            ]
        kept = (each for each in (*found, *self.vocabulary.inputs) if type(each) in (int, float, str))
        return [each for each in dict.fromkeys(kept) if len(str(each)) <= 20][:40]
