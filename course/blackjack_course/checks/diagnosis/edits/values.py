"""Edits of constants, names and calls."""

import ast
import builtins
import difflib
import re
from collections.abc import Iterable, Iterator
from typing import Any

from blackjack_course.checks.diagnosis.edits import slips
from blackjack_course.checks.diagnosis.edits.expressions import swapped
from blackjack_course.checks.diagnosis.edits.source import Edit, Source, called

# Functions and methods that are taken for one another.
_FAMILIES = [
    family.split()
    for family in (
        "min max", "minimum maximum", "any all", "floor ceil round int float", "sum len", "sum mean cumsum",
        "std var", "append extend", "lower upper title capitalize", "strip lstrip rstrip", "keys values items",
        "argmax argmin", "pop remove", "count index", "choice choices sample", "isdigit isalpha isalnum",
        "xlabel ylabel", "set_xlabel set_ylabel", "bar barh plot", "sort reverse", "list tuple", "loc iloc",
        "assertEqual assertNotEqual assertTrue assertFalse", "assertIn assertNotIn",
    )
]  # fmt: skip
_BUILTINS = [name for name in dir(builtins) if name.islower() or name in ("True", "False", "None")]
_LIBRARIES = ("math.", "np.", "random.")
_HARMFUL = {"exit", "quit", "open", "eval", "exec", "help", "breakpoint", "get_ipython"}
_OPTIONS = {"sort": "reverse=True", "sorted": "reverse=True", "pop": "0", "std": "ddof=1", "var": "ddof=1"}
_OPTIONS |= dict.fromkeys(("sum", "cumsum", "max", "min", "mean", "any", "all", "argmax"), "axis=1")


def value_edits(source: Source, node: Any) -> Iterator[Edit]:
    match node:
        case ast.Constant(value=bool(value)):
            yield source.edit(node, str(not value), slips.TRUTH, 2, str(value))
        case ast.Constant(value=int(value) | float(value)) if abs(value) < 1e15:
            yield from _number(source, node, value)
        case ast.Constant(value=str(value)):
            yield from _text(source, node, value)
        case ast.List() | ast.Tuple() | ast.Set():
            yield from _items(source, node)
        case ast.Name():
            yield from _name(source, node)
        case ast.Attribute():
            yield from _attribute(source, node)
        case ast.Call():
            yield from _call(source, node)
        case ast.Subscript(ctx=ast.Load()):
            yield from _subscript(source, node)
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.BinOp) and _is_value(
        source, node
    ):
        yield from _missing_step(source, node)


def _is_value(source: Source, node: ast.AST) -> bool:
    """It is read, and is not merely the way to a function or an attribute."""
    parent = source.parent[node]
    is_owner = isinstance(parent, ast.Attribute) and source.of(node) not in source.variables(node)
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return not (
        is_stored or is_owner or getattr(parent, "func", None) is node or isinstance(parent, ast.Expr)
    )


def _spelled_like(word: str, known: Iterable[str]) -> list[str]:
    others = {other.lower(): other for other in known if other != word and other not in _HARMFUL}
    return [others[found] for found in difflib.get_close_matches(word.lower(), others, 2, 0.7)]


def _number(source: Source, node: ast.Constant, value: float) -> Iterator[Edit]:
    text, parent = source.of(node), source.parent[node]
    slip = slips.POSITION if isinstance(parent, ast.Subscript | ast.Slice) else slips.NUMBER
    if value and not isinstance(parent, ast.UnaryOp):
        is_position = slip is slips.POSITION
        yield source.edit(
            node, f"-{text}", slip if is_position else slips.SIGN, 3.5 if is_position else 2.5, text
        )
    mistyped = {text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(len(text) - 1)}
    others = [*(each for each in source.constants if not isinstance(each, str)), 0, 1, 2, -1]
    others += [
        value + 1,
        value - 1,
        value + 0.5,
        value - 0.5,
        value * 10,
        value / 10 if value % 10 else value // 10,
    ]
    others += [1 / value] if value in (0.25, 0.5, 2, 4) else []
    is_power = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Pow)
    for other in dict.fromkeys(others):
        if other != value and not (is_power and other > 4):
            yield source.edit(node, f"{other:.12g}", slip, 3.5 if other >= 0 else 4.5, text)
    if not is_power:
        yield from (source.edit(node, other, slip, 3, text) for other in sorted(mistyped))
        yield from (source.edit(node, name, slips.NUMBER, 4, text) for name in source.variables(node))
    yield source.edit(node, f'"{text}"', slips.TEXT_OR_NUMBER, 2, text)


def _text(source: Source, node: ast.Constant, value: str) -> Iterator[Edit]:
    text = source.of(node)
    if joined := re.search(r"""(?<=[^"'\\]["'])\s*(?=["'][^"'])""", text):
        at = source.start(node) + joined.start()
        yield source.splice(node, at, at, ",", slips.COMMA, 0.5)
    texts = [each for each in source.constants if isinstance(each, str)]
    forms = [value.capitalize(), value.lower(), value.upper(), value.title(), value.strip(" .!")]
    forms += [
        *_spelled_like(value, texts),
        *([value + "s", value.removesuffix("s")] if len(value) > 2 else []),
    ]
    is_argument = isinstance(source.parent[node], ast.Call | ast.keyword)
    for new in dict.fromkeys(forms):
        yield source.edit(
            node, repr(new), slips.SPELLING, 2.5 if is_argument and new not in texts else 1, text
        )
    if len(value) <= 20:
        yield from (source.edit(node, repr(new), slips.TEXT, 3.5, text) for new in texts)
    if re.fullmatch(r"-?\d+(\.\d+)?", value):
        yield source.edit(node, value, slips.TEXT_OR_NUMBER, 2, text)
    elif value in (*source.variables(node), "True", "False"):
        yield source.edit(node, value, slips.QUOTES, 0.8, text)
    if isinstance(source.parent[node], ast.Compare):
        numbers = (each for each in source.constants if type(each) is int)
        yield from (source.edit(node, str(new), slips.TEXT_OR_NUMBER, 4.5, text) for new in numbers)


def _items(source: Source, node: ast.List | ast.Tuple | ast.Set) -> Iterator[Edit]:
    if not node.elts or not all(isinstance(each, ast.Constant) for each in node.elts):
        return
    values = [each.value for each in node.elts]  # type: ignore[attr-defined]
    for left, right in zip(node.elts, node.elts[1:], strict=False):
        yield source.splice(
            right, source.end(left), source.end(right), "", slips.EXTRA_ITEM, 3.5, source.of(right)
        )
        yield swapped(source, left, right, 4)
    if re.fullmatch(r"\d+, ?\d+", text := source.of(node)):
        yield source.edit(node, re.sub(", ?", ".", text), slips.DECIMAL_COMMA, 0.5)
    first = node.elts[0]
    if len(values) > 1:
        yield source.splice(
            first,
            source.start(first),
            source.start(node.elts[1]),
            "",
            slips.EXTRA_ITEM,
            3.5,
            source.of(first),
        )
    others = [each for each in source.constants if type(each) is type(values[0])]
    others += [value + step for value in values if type(value) is int for step in (1, -1)]
    last = node.elts[-1]
    for other in dict.fromkeys(others):
        if other not in values or other == values[-1]:
            yield source.edit(last, f"{source.of(last)}, {other!r}", slips.MISSING_ITEM, 3)


def _relatives(name: str) -> list[str]:
    return [other for family in _FAMILIES if name in family for other in family if other != name]


def _name(source: Source, node: ast.Name) -> Iterator[Edit]:
    name, variables, known = node.id, source.variables(node), source.vocabulary.names
    is_called = getattr(source.parent[node], "func", None) is node
    if name == "self":
        return
    if name not in (*variables, *known, *_BUILTINS):
        for other in _spelled_like(name, (*variables, *known, *_BUILTINS)):
            yield source.edit(node, other, slips.SPELLING, 0.5, name)
        yield source.edit(node, f'"{name}"', slips.QUOTES, 1, name)
        for library in _LIBRARIES if is_called else ():
            yield source.edit(node, f"{library}{name}", slips.FUNCTION, 1, name)
    if source.around(node, ast.ClassDef):
        yield source.edit(node, f"self.{name}", slips.SELF, 1 if name in source.attributes else 4, name)
    if is_called and name not in variables:
        own = [each for each in dict.fromkeys((*source.helpers(node), *source.read)) if each in known]
        yield from (source.edit(node, other, slips.FUNCTION, 2.5, name) for other in _relatives(name))
        if name not in _BUILTINS:
            yield from (source.edit(node, other, slips.FUNCTION, 4, name) for other in own)
    if name in variables or not isinstance(source.parent[node], ast.Attribute):
        is_store = isinstance(node.ctx, ast.Store)
        for other in variables:
            # A variable that nothing reads is likely to be the one that was meant.
            cost = 4 if is_store or is_called else 3 if other in source.read else 1.2
            yield source.edit(node, other, slips.VARIABLE, cost, name)
    if name in known and name not in variables and not is_called:
        for other in (
            other for other in known if len(name) > 3 and (name in other or other in name) and len(other) > 3
        ):
            yield source.edit(node, other, slips.VARIABLE, 3, name)
        yield source.edit(node, f"{name}()", slips.NOT_CALLED, 2, name)
    elif name in variables and isinstance(source.parent[node], ast.Return):
        constants = (each for each in dict.fromkeys((0, 1, *source.constants)) if not isinstance(each, str))
        yield from (source.edit(node, str(other), slips.FORMULA, 5, name) for other in constants)


def _attribute(source: Source, node: ast.Attribute) -> Iterator[Edit]:
    owner, name = source.operand(node.value), node.attr
    if getattr(source.parent[node], "func", None) is not node and isinstance(node.ctx, ast.Load):
        yield source.edit(node, f"{owner}.{name}()", slips.NOT_CALLED, 1, name)
    for other in _spelled_like(
        name, (*source.attributes, *_quoted_in_the_error(source), *sum(_FAMILIES, []))
    ):
        yield source.edit(
            node, f"{owner}.{other}", slips.SPELLING, 2 if other in _relatives(name) else 1.5, name
        )
    # The same call on two lines in a row is often a copy that was not changed.
    is_repeated = f"{owner}.{name}(" in source.lines[node.lineno - 2]
    for other in _relatives(name):
        yield source.edit(node, f"{owner}.{other}", slips.FUNCTION, 0.9 if is_repeated else 1.4, name)
    if owner.startswith("self"):
        is_called = getattr(source.parent[node], "func", None) is node
        slip = slips.FUNCTION if is_called else slips.VARIABLE
        inherited = [each[5:] for each in source.vocabulary.names if each.startswith("self.")]
        yield from (
            source.edit(node, f"{owner}.{other}", slip, 3, name) for other in (*source.attributes, *inherited)
        )
        yield source.edit(node, name, slips.SELF, 3, source.of(node))
    if owner == "self" and source.attributes:
        for part in source.attributes:
            yield source.edit(node, f"self.{part}.{name}", slips.VARIABLE, 4.5, source.of(node))


def _quoted_in_the_error(source: Source) -> list[str]:
    return re.findall(r"'(\w+)'", source.vocabulary.error)


def _call(source: Source, node: ast.Call) -> Iterator[Edit]:
    function, name, text = source.of(node.func), called(node), source.of(node)
    arguments: list[Any] = [*node.args, *node.keywords]

    def with_arguments(texts: list[str], cost: float) -> Edit:
        return source.edit(node, f"{function}({', '.join(texts)})", slips.ARGUMENT, cost, name)

    if name == "print":
        return
    texts = list(map(source.of, arguments))
    for index, left in enumerate(node.args):
        yield from (swapped(source, left, right, 2) for right in node.args[index + 1 :])
    for index, keyword in enumerate(node.keywords):
        yield from (swapped(source, keyword.value, right.value, 3) for right in node.keywords[index + 1 :])
    for index in range(len(arguments)):
        yield with_arguments(texts[:index] + texts[index + 1 :], 3.5)
    if name == "sqrt" and node.args:
        yield source.edit(node, f"({texts[0]}) ** 2", slips.FUNCTION, 3, name)
    # A step that belongs outside the call is done inside it, or the other way round.
    parent = source.parent[node]
    if isinstance(parent, ast.BinOp) and parent.left is node and len(texts) > 1:
        inside = source.operand(arguments[0]) + source.text[source.end(node) : source.end(parent)]
        yield source.edit(parent, f"{function}({', '.join([inside, *texts[1:]])})", slips.BRACKETS, 2.5)
    if len(texts) > 1 and isinstance(first := arguments[0], ast.BinOp):
        outside = source.text[source.end(first.left) : source.end(first)]
        new = f"({function}({', '.join([source.of(first.left), *texts[1:]])}){outside})"
        yield source.edit(node, new, slips.BRACKETS, 2.5)
    if name in _OPTIONS:
        yield with_arguments([*texts, _OPTIONS[name]], 2.5)
    if name == "range" and len(texts) == 1:
        yield source.edit(node, f"range(1, {texts[0]})", slips.STARTS_WRONG, 2.5, "range")
    if "argument" in source.vocabulary.error:
        for index in range(len(texts) + 1):
            yield from (
                with_arguments([*texts[:index], other, *texts[index:]], 2) for other in source.variables(node)
            )
    for inner in [*node.args[:2], *([node.func.value] if isinstance(node.func, ast.Attribute) else [])]:
        yield source.edit(node, source.operand(inner), slips.EXTRA_STEP, 3.5, text)
    if isinstance(node.func, ast.Attribute) and f"attribute '{name}'" in source.vocabulary.error:
        rest = ", ".join([source.of(node.func.value), *texts])
        for library in ("", *_LIBRARIES):
            yield source.edit(node, f"{library}{name}({rest})", slips.NO_METHOD, 1.5, name)
    elif node.args and f"name '{name}'" in source.vocabulary.error:
        new = f"{source.operand(node.args[0])}.{name}({', '.join(texts[1:])})"
        yield source.edit(node, new, slips.IS_A_METHOD, 1.5, name)
    if len(texts) == 1:
        yield source.edit(node, f"{function}[{texts[0]}]", slips.CALLED, 2, function)
    elif not texts:
        yield source.edit(node, function, slips.CALLED, 2, function)


def _subscript(source: Source, node: ast.Subscript) -> Iterator[Edit]:
    owner, place = source.operand(node.value), source.of(node.slice)
    yield source.edit(node, f"{owner}({place})", slips.CALLED, 2, owner)
    yield source.edit(node, owner, slips.EXTRA_STEP, 3.5, source.of(node))
    yield source.edit(node, place, slips.EXTRA_STEP, 4, source.of(node))
    for part in getattr(node.slice, "elts", [node.slice]):
        bounds = [part.lower, part.upper] if isinstance(part, ast.Slice) else [part]
        places = [":", "1:", ":-1"] if isinstance(part, ast.Slice) else []
        for bound in (source.of(each) for each in bounds if each):
            places += [f"{bound}:", f":{bound}", bound]
        yield from (source.edit(part, new, slips.POSITION, 3.5) for new in places)


def _missing_step(source: Source, node: ast.expr) -> Iterator[Edit]:
    text, tight, parent = source.of(node), source.operand(node), source.parent[node]
    if called(parent) == "print" or not source.around(node, ast.FunctionDef):
        return

    def edit(new: str, cost: float, slip: slips.Slip = slips.MISSING_STEP) -> Edit:
        return source.edit(node, new, slip, cost, text)

    if isinstance(node, ast.BinOp):
        yield from (
            edit(f"{function}({text})", 4.5) for function in ("int", "abs", "round", "math.ceil", "math.sqrt")
        )
        return
    yield from (edit(f"{function}({text})", 3.5, slips.TEXT_OR_NUMBER) for function in ("int", "str"))
    if isinstance(parent, ast.Call | ast.Assign | ast.For | ast.Return):
        yield edit(f"list({text})", 3, slips.NO_COPY)
        yield edit(f"{tight}.copy()", 3.5, slips.NO_COPY)
    if isinstance(parent, ast.For | ast.comprehension):
        yield from (edit(new, 3) for new in (f"range({text})", f"range(len({text}))", f"enumerate({text})"))
        yield from (edit(f"{tight}.{method}()", 3) for method in ("items", "values"))
    yield edit(f"len({text})", 4)
    yield from (edit(f"{function}({text})", 4.5) for function in source.helpers(node))
    yield from (edit(new, 4.5) for new in (f"{tight}[0]", f"{tight}[1]", f"{tight}[-1]", f"{tight}.strip()"))
    yield from (edit(new, 5) for new in (f"[{text}]", f"({text},)", f"abs({text})", f"sum({text})"))
    if text in source.variables(node):
        # A position in place of the item that stands there.
        owners = dict.fromkeys(
            source.of(each.value) for each in source.nodes if isinstance(each, ast.Subscript)
        )
        yield from (edit(f"{owner}[{text}]", 4.5) for owner in owners)
