"""Edits of whole statements: their keyword, their indentation, their place, and whether they are there."""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from blackjack_course.checks.diagnosis.edits import slips
from blackjack_course.checks.diagnosis.edits.expressions import OPERATORS
from blackjack_course.checks.diagnosis.edits.source import Edit, Slip, Source, called

_IN_PLACE = ("sort", "shuffle", "reverse", "append", "extend", "remove", "insert", "update")
_LOOPS = (ast.For, ast.While)
_BLOCKS = (ast.If, *_LOOPS)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr)


def statement_edits(source: Source, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.FunctionDef):
        yield from _definition(source, node)
        yield from _missing_lines(source, node)
    elif source.around(node, ast.FunctionDef):
        yield from _in_place(source, node)
        if _starts_its_line(source, node) and not _is_elif(source, node):
            yield from _moved(source, node)


def _is_elif(source: Source, node: ast.AST) -> bool:
    return isinstance(node, ast.If) and source.text.startswith("elif", source.start(node))


def _starts_its_line(source: Source, node: ast.stmt) -> bool:
    return not source.lines[node.lineno - 1][: node.col_offset].strip()


def _indent(source: Source, node: ast.stmt) -> str:
    line = source.lines[node.lineno - 1]
    return line[: len(line) - len(line.lstrip())]


def _keyword(source: Source, node: ast.stmt) -> str:
    return re.split(r"\W", source.of(node))[0]


def _block_of(source: Source, node: ast.stmt) -> list[ast.stmt]:
    parent = source.parent[node]
    return next(block for _, block in ast.iter_fields(parent) if isinstance(block, list) and node in block)


def _in_place(source: Source, node: ast.stmt) -> Iterator[Edit]:
    text, start = source.of(node), source.start(node)

    def keyword(old: str, new: str, slip: Slip, cost: float) -> Edit:
        edit = source.splice(node, start, start + len(old), new, slip, cost, old)
        return edit._replace(needs=0) if old == "elif" else edit

    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=values)) if values:
            yield source.edit(node, f"return {source.of(values[-1])}", slips.PRINTS, 1.5)
        case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            yield source.between(left, right, "=", slips.EQUALS, 0.5)
        case ast.Expr(value=value):
            yield source.edit(node, f"return {text}", slips.LOST, 3 if isinstance(value, ast.Call) else 1)
            used = (each for each in ast.walk(value) if isinstance(each, ast.Name | ast.Attribute))
            for name in dict.fromkeys(map(source.of, used)):
                if name in source.variables(node) or name.startswith("self."):
                    yield source.edit(node, f"{name} = {text}", slips.LOST, 1.5)
        case ast.AugAssign(target=target, op=operator, value=value):
            for rank, new in enumerate(OPERATORS.get(type(operator), ())):
                yield source.between(target, value, f"{new}=", slips.OPERATOR, 2 + rank / 2)
            yield source.between(target, value, "=", slips.ADDS, 2.5)._replace(about=source.of(target))
            if isinstance(operator, ast.Add):
                new = f"{source.of(target)}.append({source.of(value)})"
                yield source.edit(node, new, slips.OPERATOR, 2.5, "+=")
        case ast.Assign(targets=[target], value=value):
            name = source.of(target)
            typed = re.match(r" *=([+-])", source.text[source.end(target) :])
            if typed and isinstance(value, ast.UnaryOp):
                new = f"{name} {typed[1]}= {source.of(value.operand)}"
                yield source.edit(node, new, slips.REPLACES, 0.5, name)
            # Adding nothing, or a truth value, could only help by accident.
            is_idle = isinstance(value, ast.Constant) and (not value.value or value.value is True)
            for sign in "" if is_idle else "+-":
                yield source.edit(node, f"{name} {sign}= {source.of(value)}", slips.REPLACES, 2.5, name)
            if called(value) in _IN_PLACE:
                yield source.edit(node, source.of(value), slips.IN_PLACE, 2, called(value))
        case ast.Return(value=ast.Call() as call) if called(call) in _IN_PLACE:
            for name in source.variables(node):
                yield source.edit(
                    node, f"{source.of(call)}; return {name}", slips.IN_PLACE, 1.5, called(call)
                )
        case ast.Return(value=value):
            yield from (source.edit(node, new, slips.KEYWORD, 4, "return") for new in ("break", "continue"))
            yield source.edit(node, "pass", slips.EXTRA_LINE, 4.5)
            if value:
                yield source.edit(node, f"print({source.of(value)})", slips.KEYWORD, 3, "return")
            else:
                yield from (
                    source.edit(node, f"return {name}", slips.NO_RETURN, 2) for name in source.variables(node)
                )
        case ast.Break() | ast.Continue() | ast.Pass():
            for new in ("break", "continue", "pass", "return"):
                yield source.edit(node, new, slips.KEYWORD, 2.5, text)
        case ast.While():
            yield keyword("while", "if", slips.IF_WHILE, 3)
        case ast.If() if _is_elif(source, node):
            yield keyword("elif", "if", slips.IF_ELIF, 2)
            if not node.orelse:
                yield source.edit(node.test, "True", slips.CONDITION, 4.5)
        case ast.If():
            yield keyword("if", "elif", slips.IF_ELIF, 1.5)
            yield keyword("if", "while", slips.IF_WHILE, 2.5)
    if isinstance(node, ast.If):
        yield from _branches(source, node)
    # Without its assertion a test passes whatever happens.
    if isinstance(node, (*_SIMPLE, ast.If)) and "assert" not in text and not _is_elif(source, node):
        yield source.edit(node, "pass", slips.EXTRA_LINE, 4.5 if isinstance(node, ast.If) else 4)


def _branches(source: Source, node: ast.If) -> Iterator[Edit]:
    if not node.orelse:
        return
    other, end = node.orelse[0], source.end(node.body[-1])
    if isinstance(other, ast.If) and _is_elif(source, other):
        first, second = (
            source.text[source.start(each.test) : source.end(each.body[-1])] for each in (node, other)
        )
        start = source.start(node.test)
        new = second + source.text[end : source.start(other.test)] + first
        yield source.splice(node, start, source.end(other.body[-1]), new, slips.BRANCH_ORDER, 3)
        yield source.splice(other, end, source.end(other.body[-1]), "", slips.EXTRA_LINE, 4.5)._replace(
            line=other.lineno
        )
    elif found := re.search(r"^[ \t]*else\b", source.text[end : source.start(other)], re.MULTILINE):
        line = source.text.count("\n", 0, end + found.end()) + 1
        edit = source.splice(other, end, source.end(node), "", slips.EXTRA_LINE, 3.5)
        yield edit._replace(line=other.lineno if len(node.orelse) == 1 else line)
        # What stands under `else` belongs after the loop.
        loop = source.around(node, *_LOOPS)
        if loop and loop.end_lineno == node.end_lineno:
            new = "\n" + _shifted(source, node.orelse, _indent(source, loop))
            moved = edit._replace(new=new, cost=2, slip=slips.TOO_FAR_IN, about=_keyword(source, loop))
            yield moved._replace(line=other.lineno, needs=0)


def _shifted(source: Source, nodes: Sequence[Any], indent: str) -> str:
    """The statements' text, at another depth."""
    text = _indent(source, nodes[0]) + source.text[source.start(nodes[0]) : source.end(nodes[-1])]
    old = _indent(source, nodes[0])
    return "\n".join(indent + line.removeprefix(old) for line in text.split("\n"))


def _ends(source: Source, node: ast.stmt) -> Iterator[tuple[ast.stmt, ast.stmt]]:
    """Each block that is still open where the statement ends: its owner, and its last statement."""
    while isinstance(node, _BLOCKS):
        last = (node.orelse or node.body)[-1]
        if not _is_elif(source, last):
            yield node, last
        node = last


def _moved(source: Source, node: ast.stmt) -> Iterator[Edit]:
    block = _block_of(source, node)
    index, start = block.index(node), source.line_start(node.lineno)
    for last in dict.fromkeys((node, block[-1])):
        nodes = block[index : block.index(last) + 1]

        def at_depth(indent: str, slip: Slip, owner: ast.stmt, nodes: list[ast.stmt] = nodes) -> Edit:
            is_in_else = isinstance(owner, ast.If) and owner.orelse and not _is_elif(source, owner.orelse[0])
            word = "else" if is_in_else else _keyword(source, owner)
            new, cost = _shifted(source, nodes, indent), 1.5 if len(nodes) == 1 else 2.5
            return Edit(cost, start, source.end(nodes[-1]), new, node.lineno, 0, slip, word)

        for owner, inner in _ends(source, block[index - 1]) if index else ():
            yield at_depth(_indent(source, inner), slips.NOT_FAR_ENOUGH, owner)
        outer = source.parent[node]
        while index and isinstance(outer, _BLOCKS) and outer.end_lineno == last.end_lineno:
            yield at_depth(_indent(source, outer), slips.TOO_FAR_IN, outer)
            outer = source.parent[outer]
    if not isinstance(node, (*_SIMPLE, ast.If)):
        return
    function = source.around(node, ast.FunctionDef)
    for at, indent, neighbour in places(source, function):
        if start <= at <= source.end(node) + 1:
            continue
        is_sibling = neighbour in block
        if isinstance(node, ast.If) and not is_sibling:
            continue
        line, rest = _shifted(source, [node], indent) + "\n", _indent(source, node) + "pass"
        cost = (
            3
            if is_sibling or isinstance(neighbour, _LOOPS) or isinstance(source.parent[neighbour], _LOOPS)
            else 4.5
        )
        slip = slips.BRANCH_ORDER if isinstance(node, ast.If) and at > start else slips.MISPLACED
        if at < start:
            new = line + source.text[at:start] + rest
            yield Edit(cost, at, source.end(node), new, node.lineno, 0, slip, "late")
        else:
            new = rest + source.text[source.end(node) : at] + line
            yield Edit(cost, start, at, new, node.lineno, 0, slip, "early")


@lru_cache(maxsize=4)
def places(source: Source, function: ast.FunctionDef) -> list[tuple[int, str, ast.stmt]]:
    """Where a line can be put in: the offset, the indentation, and the statement that it stands beside."""
    found = []
    for node in ast.walk(function):
        is_inside = node is not function and node in source.parent
        if (
            is_inside
            and isinstance(node, ast.stmt)
            and _starts_its_line(source, node)
            and not _is_elif(source, node)
        ):
            found.append((source.line_start(node.lineno), _indent(source, node), node))
            if _block_of(source, node)[-1] is node and not isinstance(node, ast.Return):
                found.append((source.line_start((node.end_lineno or 0) + 1), _indent(source, node), node))
    return found


def inserted(source: Source, place: tuple[int, str, ast.stmt], text: str, cost: float) -> Edit:
    at, indent, neighbour = place
    is_before = at <= source.start(neighbour)
    slip = slips.NO_RETURN if text.startswith("return") and not is_before else slips.MISSING_LINE
    new, about = textwrap.indent(text, indent) + "\n", "before this line" if is_before else "after it"
    line = neighbour.lineno if is_before else neighbour.end_lineno or 0
    return Edit(cost, at, at, new, line, neighbour.lineno * (not is_before), slip, about)


def _missing_lines(source: Source, function: ast.FunctionDef) -> Iterator[Edit]:
    variables, everywhere = source.variables(function), places(source, function)
    arguments = [argument.arg for argument in function.args.args]
    changed = [each for each in ast.walk(source.tree) if isinstance(each, _SIMPLE) and each in source.parent]
    own_lines = dict.fromkeys(source.of(each) for each in changed if called(each.value) != "print")
    for place in everywhere:
        at, _, neighbour = place
        parent, is_last = source.parent[neighbour], at > source.start(neighbour)
        if is_last:
            results = [*variables, *(f"len({name})" for name in arguments), "True", "False", "0", ""]
            for result in results:
                yield inserted(source, place, f"return {result}", 2.5 if parent is function else 4)
            yield from (
                inserted(source, place, word, 3.5)
                for word in ("break", "continue")
                if source.around(parent, *_LOOPS)
            )
            if isinstance(parent, ast.While):
                yield from (inserted(source, place, f"{name} += 1", 2.5) for name in variables)
        elif place is everywhere[0]:
            for name in dict.fromkeys((*variables, *source.read)):
                is_unset = f"'{name}'" in source.vocabulary.error
                if is_unset or (name in source.vocabulary.names and name in variables):
                    yield from (
                        inserted(source, place, f"{name} = {first}", 2.5)
                        for first in ("0", "[]", "{}", "False")
                    )
            yield from (
                inserted(source, place, f"{name} = {name}.copy()", 3.5)._replace(
                    slip=slips.NO_COPY, about=name
                )
                for name in arguments
                if name != "self"
            )
        if len(own_lines) * len(everywhere) <= 300:
            yield from (inserted(source, place, line, 5.5) for line in own_lines if "\n" not in line)


def _definition(source: Source, node: ast.FunctionDef) -> Iterator[Edit]:
    found = re.compile(r"def\s+(\w+)\s*\(").search(source.text, source.start(node))
    if not found:
        return

    def renamed(name: str, slip: Slip) -> Edit:
        return source.splice(node, *found.span(1), name, slip, 1, node.name)

    unknown = re.findall(r"(?:name|variable) '(\w+)'", source.vocabulary.error)
    for name in unknown:
        if name not in source.read and not source.is_method(node):
            yield renamed(name, slips.SPELLING)
        for argument in node.args.args:
            if argument.arg not in source.read:
                yield source.edit(argument, name, slips.UNUSED_ARGUMENT, 0.5, argument.arg)
    for statement in ast.walk(node):
        if isinstance(statement, ast.Raise) and "NotImplementedError" in source.of(statement):
            span = source.start(statement), source.end(statement)
            yield Edit(0.5, *span, "pass", statement.lineno, 0, slips.PLACEHOLDER)
    earlier = _block_of(source, node)
    if any(getattr(each, "name", "") == node.name for each in earlier[: earlier.index(node)]):
        yield renamed(f"{node.name}_again", slips.SAME_NAME)
    if source.is_method(node):
        wanted = [*re.findall(r"attribute '(\w+)'", source.vocabulary.error), *source.attributes, "__init__"]
        for name in dict.fromkeys(wanted):
            if name != node.name and len(set(name.lower()) ^ set(node.name.lower())) <= 2:
                yield renamed(name, slips.SPELLING)
        if not node.name.startswith(("test", "__")) and "assert" in source.of(node):
            yield renamed(f"test_{node.name}", slips.SPELLING)
        if [argument.arg for argument in node.args.args[:1]] != ["self"]:
            yield source.splice(node, found.end(), found.end(), "self, ", slips.SELF, 0.5, node.name)
    for left, right in zip(node.args.args, node.args.args[1:], strict=False):
        new = f"{source.of(right)}, {source.of(left)}"
        yield source.splice(left, source.start(left), source.end(right), new, slips.ORDER, 3)
