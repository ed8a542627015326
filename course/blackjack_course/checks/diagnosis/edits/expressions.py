"""Edits of operators and brackets."""

import ast
from collections.abc import Iterator
from itertools import product
from typing import Any

from blackjack_course.checks.diagnosis.edits import slips
from blackjack_course.checks.diagnosis.edits.source import Edit, Source, called

# For each operator, those that may have been meant, the likeliest first.
_COMPARISONS = {
    ast.Lt: ["<=", ">", ">=", "==", "!="],
    ast.LtE: ["<", ">=", ">", "=="],
    ast.Gt: [">=", "<", "<=", "==", "!="],
    ast.GtE: [">", "<=", "<", "=="],
    ast.Eq: ["!=", ">=", "<=", ">", "<", "in"],
    ast.NotEq: ["==", ">", "<", "not in"],
    ast.In: ["not in", "=="],
    ast.NotIn: ["in", "!="],
    ast.Is: ["=="],
    ast.IsNot: ["!="],
}
OPERATORS = {
    ast.Add: ["-", "*"],
    ast.Sub: ["+", "/"],
    ast.Mult: ["/", "+", "-"],
    ast.Div: ["*", "//", "-"],
    ast.FloorDiv: ["/", "%"],
    ast.Mod: ["//", "/"],
    ast.Pow: ["*"],
    ast.BitAnd: ["|"],
    ast.BitOr: ["&"],
}


def expression_edits(source: Source, node: Any) -> Iterator[Edit]:
    match node:
        case ast.Compare():
            yield from _comparison(source, node)
        case ast.BoolOp():
            yield from _and_or(source, node)
        case ast.BinOp():
            yield from _arithmetic(source, node)
        case ast.UnaryOp(op=ast.Not() | ast.Invert(), operand=operand):
            yield source.edit(node, source.operand(operand), slips.REVERSED, 2)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield source.edit(node, source.operand(operand), slips.SIGN, 2, source.of(node))
        case ast.Tuple(elts=[left, right]) | ast.IfExp(body=left, orelse=right):
            yield swapped(source, left, right, 2.5)
    parent = source.parent[node]
    is_condition = getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp)
    if is_condition and not isinstance(node, ast.Compare | ast.UnaryOp):
        yield source.edit(node, f"not {source.operand(node)}", slips.REVERSED, 3)
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare | ast.UnaryOp) and type(parent) is not type(
        node
    ):
        yield from _brackets(source, node)
    is_result = isinstance(parent, ast.Return | ast.Assign) and node not in getattr(parent, "targets", ())
    if is_result and not isinstance(node, ast.Constant):
        text = source.operand(node)
        yield source.edit(node, f"-{text}", slips.SIGN, 3, source.of(node))
        yield from (source.edit(node, f"{text} {sign} 100", slips.SCALE, 4) for sign in "*/")
        if isinstance(node, ast.BinOp | ast.Name | ast.Call):
            for name, sign in product(source.variables(node), "+-*/"):
                cost = 4.5 if isinstance(node, ast.BinOp) else 5.5
                yield source.edit(node, f"{text} {sign} {name}", slips.MISSING_TERM, cost)
    yield from _one_off(source, node)


def swapped(source: Source, left: ast.AST, right: ast.AST, cost: float) -> Edit:
    new = source.of(right) + source.text[source.end(left) : source.start(right)] + source.of(left)
    return source.splice(left, source.start(left), source.end(right), new, slips.ORDER, cost)


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _comparison(source: Source, node: ast.Compare) -> Iterator[Edit]:
    for left, operator, right in zip(
        [node.left, *node.comparators], node.ops, node.comparators, strict=False
    ):
        is_order = isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        for rank, new in enumerate(_COMPARISONS[type(operator)]):
            # Text has an order too, so such an edit can pass by accident.
            if new[0] in "<>" and (_is_text(left) or _is_text(right)):
                continue
            if is_order and rank == 0:
                yield source.between(left, right, new, slips.BOUNDARY, 1)
            else:
                yield source.between(left, right, new, slips.COMPARISON, 2 + min(rank, 2) / 2)
    if len(node.ops) == 1 and not isinstance(other_side := node.comparators[0], ast.Constant):
        between = source.text[source.end(node.left) : source.start(other_side)]
        for function in ("int", "len", *source.helpers(node)):
            new = f"{function}({source.of(node.left)}){between}{function}({source.of(other_side)})"
            yield source.edit(node, new, slips.MISSING_STEP, 4, source.of(node.left))
    if isinstance(node.ops[0], ast.Eq) and len(node.ops) == 1:
        match node.comparators[0]:
            case ast.BoolOp(values=values):
                new = f"{source.operand(node.left)} in ({', '.join(map(source.of, values))})"
                yield source.edit(node, new, slips.HALF_A_COMPARISON, 1, "or")
            case ast.Constant(value=value):
                for other in source.constants:
                    if type(other) is type(value) and other != value:
                        new = f"({source.of(node)} or {source.operand(node.left)} == {other!r})"
                        is_chain = isinstance(source.parent[node], ast.BoolOp)
                        yield source.edit(
                            node, new, slips.MISSING_ITEM if is_chain else slips.CONDITION, 5 - is_chain
                        )


def _and_or(source: Source, node: ast.BoolOp) -> Iterator[Edit]:
    word, other = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
    parts = [source.operand(value) for value in node.values]
    for left, right in zip(node.values, node.values[1:], strict=False):
        yield source.between(left, right, other, slips.AND_OR, 2)
    if len(parts) > 2:
        yield source.edit(node, f" {other} ".join(parts), slips.AND_OR, 2, word)
    yield source.edit(node, f" {word} ".join(reversed(parts)), slips.ORDER, 3.5)
    for index, value in enumerate(node.values):
        rest = f" {word} ".join(parts[:index] + parts[index + 1 :])
        yield source.edit(node, rest, slips.EXTRA_CONDITION, 4, source.of(value))
    if isinstance(node.op, ast.And) or any(isinstance(value, ast.Compare) for value in node.values):
        sign = "&" if word == "and" else "|"
        yield source.edit(node, f" {sign} ".join(parts), slips.OPERATOR, 3.5, word)
    # `rank == "J" or "Q"`, and `low and high < 0`.
    first, last = node.values[0], node.values[-1]
    for whole, shares_left in ((first, True), (last, False)):
        if isinstance(whole, ast.Compare) and not all(isinstance(each, ast.Compare) for each in node.values):
            before = source.text[source.start(whole) : source.start(whole.comparators[0])] * shares_left
            after = source.text[source.end(whole.left) : source.end(whole)] * (not shares_left)
            filled = [
                part if isinstance(value, ast.Compare) else before + part + after
                for value, part in zip(node.values, parts, strict=True)
            ]
            yield source.edit(node, f" {word} ".join(filled), slips.HALF_A_COMPARISON, 1, word)


def _arithmetic(source: Source, node: ast.BinOp) -> Iterator[Edit]:
    left, right = node.left, node.right
    for rank, new in enumerate(OPERATORS.get(type(node.op), ())):
        yield source.between(left, right, new, slips.OPERATOR, 2 + min(rank, 2) / 2)
    # Only a small power: a large one would take longer than any limit on steps can notice.
    if isinstance(node.op, ast.Mult | ast.BitXor) and getattr(right, "value", None) in (2, 3, 0.5):
        yield source.between(left, right, "**", slips.OPERATOR, 2)
    if isinstance(node.op, ast.Sub | ast.Div | ast.FloorDiv | ast.Add):
        sign = {ast.Sub: "-", ast.Div: "/", ast.FloorDiv: "//", ast.Add: "+"}[type(node.op)]
        new = f"{source.operand(right)} {sign} {source.operand(left)}"
        yield source.edit(node, new, slips.ORDER, 4 if sign == "+" else 2.5)
    for kept, dropped in ((left, right), (right, left)):
        value = getattr(dropped, "value", None)
        if value == 1 and isinstance(node.op, ast.Add | ast.Sub):
            slip, about = _off_by_one(source, node, larger=isinstance(node.op, ast.Sub))
            yield source.edit(node, source.operand(kept), slip, 1.5, about)
        else:
            slip = slips.SCALE if value == 100 else slips.EXTRA_TERM
            yield source.edit(node, source.operand(kept), slip, 2 if value == 100 else 4, source.of(dropped))


def _operands(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.BinOp(left=left, right=right):
            return _operands(left) + _operands(right)
        case ast.BoolOp(values=values):
            return [each for value in values for each in _operands(value)]
        case ast.Compare(left=left, comparators=others):
            return [each for value in (left, *others) for each in _operands(value)]
        case ast.UnaryOp(operand=operand):
            return _operands(operand)
    return [node]


def _brackets(source: Source, node: ast.expr) -> Iterator[Edit]:
    """Brackets put around any run of operands, taken away, or with one of the pair moved."""
    start, end, operands = source.start(node), source.end(node), _operands(node)[:10]
    if (
        isinstance(source.parent[node], ast.BinOp | ast.BoolOp | ast.Compare | ast.UnaryOp)
        or len(operands) < 2
    ):
        return
    starts, ends = [source.start(each) for each in operands], [source.end(each) for each in operands]

    def with_pair(opening: int, closing: int, without: tuple[int, ...] = ()) -> str:
        signs = {opening: "(", closing: ")"}
        letters = (signs.get(at, "") + source.text[at] * (at not in without) for at in range(start, end))
        return "".join(letters) + signs.get(end, "")

    def edit(new: str, cost: float) -> Edit:
        return source.edit(node, new, slips.BRACKETS, cost)

    for index, opening in enumerate(starts):
        yield from (edit(with_pair(opening, closing), 2) for closing in ends[index + 1 :])
    if starts[0] != start:
        yield from (edit(with_pair(start, closing), 2) for closing in ends[1:])
    inside = {at for first, last in zip(starts, ends, strict=True) for at in range(first, last)}
    opened = []
    for at in sorted(set(range(start, end)) - inside):
        if source.text[at] == "(":
            opened.append(at)
        elif source.text[at] == ")" and opened:
            opening = opened.pop()
            yield edit(with_pair(-1, -1, (opening, at)), 2.5)
            yield from (edit(with_pair(-1, other, (at,)), 2.5) for other in ends if other > opening)
            yield from (edit(with_pair(other, -1, (opening,)), 2.5) for other in starts if other < at)
    # `sqrt(a) / b` for `sqrt(a / b)`.
    for index, operand in enumerate(operands):
        if isinstance(operand, ast.Call):
            yield from (edit(with_pair(-1, other, (ends[index] - 1,)), 2.5) for other in ends[index + 1 :])
    # `len(cards - 1)` for `len(cards) - 1`.
    call = source.parent[node]
    if isinstance(call, ast.Call) and call.args[-1:] == [node] and not call.keywords:
        for closing in ends[:-1]:
            new = ")" + source.text[closing:end]
            yield source.splice(node, closing, source.end(call), new, slips.BRACKETS, 2.5)


def _off_by_one(source: Source, node: ast.AST, *, larger: bool) -> tuple[slips.Slip, str]:
    """What to call it, if the node's value should be one larger or one smaller."""
    parent = source.parent[node]
    if isinstance(parent, ast.Slice) and node is not parent.step:
        what, is_end = "slice", node is parent.upper
    elif isinstance(parent, ast.Call) and called(parent) in ("range", "arange") and node in parent.args[:2]:
        what, is_end = "range", node is parent.args[:2][-1]
    else:
        return slips.ONE_OFF, source.of(node)
    return (slips.STARTS_WRONG if not is_end else slips.STOPS_SHORT if larger else slips.GOES_TOO_FAR), what


def _one_off(source: Source, node: ast.expr) -> Iterator[Edit]:
    parent = source.parent[node]
    is_limit = isinstance(parent, ast.Slice) or (called(parent) == "range" and node is not parent.func)  # type: ignore[attr-defined]
    is_position = isinstance(parent, ast.Subscript) and node is parent.slice
    for step in (1, -1):
        slip, about = _off_by_one(source, node, larger=step == 1)
        if isinstance(node, ast.Constant) and type(node.value) is int:
            # A range from -1, and the like, is seldom what was meant.
            is_odd = node.value + step < 0 and not isinstance(parent, ast.Return | ast.Assign)
            # Nor is a count that goes up or down by anything but 1.
            is_counting = node.value == 1 and isinstance(parent, ast.AugAssign | ast.BinOp)
            cost = 4.5 if is_odd else 2.5 if is_counting else 1.5
            yield source.edit(node, str(node.value + step), slip, cost, about)
        elif isinstance(node, ast.Name | ast.Call | ast.BinOp | ast.Attribute | ast.Subscript):
            is_value = isinstance(parent, ast.Return | ast.Assign | ast.BinOp | ast.Compare)
            if (is_limit or is_position or is_value) and not isinstance(
                getattr(node, "ctx", None), ast.Store
            ):
                cost = 2.5 if is_limit else 3 if is_position else 4.5
                yield source.edit(node, f"({source.operand(node)} {step:+})", slip, cost, about)
