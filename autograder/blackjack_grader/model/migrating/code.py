"""Rewrites the names and arguments that earlier versions took, and leaves every other character as it is.

No old name of a group is also a name of today. So code that is rewritten twice stays the same, and a name that
cannot be rewritten here is an error when its test runs.
"""

import ast
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

RENAMED_GROUPS = Path(__file__).with_name("renamed_groups.toml")
_GRADE = re.compile(r"blackjack_reference(\.\w+)*\.(grade|grader_for\(\))")
_GROUP = re.compile(r"blackjack_course\.checks(\.\w+)*\.Group")
_SHEETS = "blackjack_course.sheets"
_FROM_SHEETS = {"read_rows": "blackjack_course.files.tables", "decode_text": "blackjack_course.files.text"}
_MAY_BE_OLD = re.compile(r"points|drop|formerly|sheets")
# IPython's commands are not Python.
_MAGIC = re.compile(r"^([ \t]*)[%!][%a-zA-Z].*", re.MULTILINE)


@dataclass(frozen=True)
class Edit:
    """Puts `text` in the place of a range of the code's UTF-8 bytes, which are what `ast` counts."""

    start: int
    end: int
    text: str
    summary: str


@dataclass(frozen=True)
class Migrated:
    """`changes` says what was done, and `doubts` what a person must look at."""

    code: str
    changes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


def migrate_code(code: str) -> Migrated:
    tree = _parsed(code) if "blackjack_" in code and _MAY_BE_OLD.search(code) else None
    if tree is None:
        return Migrated(code)
    found = list(_Code(code, tree).findings())
    edits, data = {each for each in found if isinstance(each, Edit)}, code.encode()
    for edit in sorted(edits, key=lambda edit: edit.start, reverse=True):
        data = data[: edit.start] + edit.text.encode() + data[edit.end :]
    if _parsed(data.decode()) is None:
        return Migrated(code, doubts=("remove points= and formerly=, which are no longer taken.",))
    doubts = tuple(dict.fromkeys(each for each in found if isinstance(each, str)))
    return Migrated(data.decode(), tuple(sorted({edit.summary for edit in edits})), doubts)


@cache
def renamed_groups() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(RENAMED_GROUPS.read_text("utf-8"))


def _parsed(code: str) -> ast.Module | None:
    for attempt in (code, _MAGIC.sub(r"\1pass", code)):
        try:
            return ast.parse(attempt)
        except (SyntaxError, ValueError):
            continue
    return None


class _Code:
    """One cell or file. A test runs apart from the other cells, so it holds its own imports."""

    def __init__(self, code: str, tree: ast.Module) -> None:
        self.data, self.nodes = code.encode(), list(ast.walk(tree))
        self.line_starts = [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]
        self.imports = dict(pair for node in self.nodes for pair in _imported(node))
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self.reads = Counter(node.id for node in names if isinstance(node.ctx, ast.Load))
        bindings = Counter(node.id for node in names if not isinstance(node.ctx, ast.Load))
        bindings.update(node.arg for node in self.nodes if isinstance(node, ast.arg))
        # The variables that are given a value just once.
        self.values: dict[str, ast.expr] = {}
        for node in self.nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    if bindings[name] == 1:
                        self.values[name] = value

    def findings(self) -> Iterator[Edit | str]:
        """Edits, and doubts as text."""
        for node in self.nodes:
            if isinstance(node, ast.Call) and _GRADE.fullmatch(self._origin(node.func)):
                yield from self._without(node, "points")
                yield from self._drop(node)
            elif isinstance(node, ast.Call) and _GROUP.fullmatch(self._origin(node.func)):
                yield from self._without(node, "formerly")
            elif isinstance(node, ast.Import | ast.ImportFrom):
                yield from self._sheets(node)

    def _origin(self, node: ast.expr, seen: tuple[str, ...] = ()) -> str:
        """The full name of what an expression stands for, through imports and variables."""
        match node:
            case ast.Name(name) if name in self.imports:
                return self.imports[name]
            case ast.Name(name) if name in self.values and name not in seen:
                return self._origin(self.values[name], (*seen, name))
            case ast.Attribute(value, attribute):
                return f"{self._origin(value, seen)}.{attribute}"
            case ast.Call(function):
                return f"{self._origin(function, seen)}()"
        return ""

    def _range(self, node: ast.expr | ast.stmt | ast.keyword) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        starts = self.line_starts
        return starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset

    def _without(self, call: ast.Call, name: str) -> Iterator[Edit]:
        for keyword in (each for each in call.keywords if each.arg == name):
            start, end = self._range(keyword)
            # It takes along the comma before it or, if a comment is in the way, the comma after it.
            before = self.data[:start].rstrip()
            if before.endswith(b",") and b"#" not in before.rpartition(b"\n")[2]:
                start = len(before) - 1
            elif comma := re.match(rb"(\s|#.*\n)*,\s*", self.data[end:]):
                end += comma.end()
            yield Edit(start, end, "", f"removed {name}=, which is no longer needed")

    def _drop(self, call: ast.Call) -> Iterator[Edit | str]:
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        if "drop" not in keywords:
            return
        exercise = call.args[0] if call.args else keywords.get("name")
        if isinstance(exercise, ast.Name):
            exercise = self.values.get(exercise.id)
        names = self._listed(keywords["drop"])
        if not isinstance(exercise, ast.Constant) or names is None:
            yield f"its drop= is computed. If that names a group of {RENAMED_GROUPS}, put in the new names."
            return
        renamed = renamed_groups().get(str(exercise.value), {})
        for name in names:
            start, end = self._range(name)
            quote = "'" if self.data[start:end].startswith(b"'") else '"'
            if new := renamed.get(str(name.value)):
                text = ", ".join(f"{quote}{each}{quote}" for each in new)
                yield Edit(start, end, text, f"replaced {name.value!r} in drop= by {text}")

    def _listed(self, node: ast.expr) -> list[ast.Constant] | None:
        """The texts that a list is written with. None if it is computed, or if other code uses it too."""
        match node:
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                texts = [item for item in items if isinstance(item, ast.Constant)]
                return texts if len(texts) == len(items) else None
            case ast.Name(name) if name in self.values and self.reads[name] == 1:
                return self._listed(self.values[name])
        return None

    def _sheets(self, node: ast.Import | ast.ImportFrom) -> Iterator[Edit | str]:
        module = node.module if isinstance(node, ast.ImportFrom) else None
        if module == _SHEETS and all(alias.name in _FROM_SHEETS for alias in node.names):
            start, end = self._range(node)
            indent = self.data[start - node.col_offset : start].decode()
            lines = [f"from {_FROM_SHEETS[alias.name]} import {ast.unparse(alias)}" for alias in node.names]
            text = ("; " if indent.strip() else f"\n{indent}").join(lines)
            yield Edit(start, end, text, f"replaced the import of {_SHEETS}, which students' cells need too")
        elif any(_SHEETS in (module, alias.name, f"{module}.{alias.name}") for alias in node.names):
            homes = " and ".join(f"{name} from {home}" for name, home in _FROM_SHEETS.items())
            yield f"{_SHEETS} is gone. Import {homes}."


def _imported(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, with the full name of what it stands for."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            yield (alias.asname, alias.name) if alias.asname else (top, top)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            if alias.name != "*":
                yield alias.asname or alias.name, f"{node.module}.{alias.name}"
            elif str(node.module).startswith("blackjack_reference"):
                yield "grade", f"{node.module}.grade"
