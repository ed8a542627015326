"""Finds the names that a notebook's cells filled from a barred function, before any check could refuse it.

Grading runs the cells again with the function refused. A check can only read them, so it keeps to plain cases.
"""

import ast
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import Any

from blackjack_course.checks.notebook.cell_runs import statements
from blackjack_course.checks.running.forbidden_calls import (
    OUTSIDE_A_TEST,
    PACKAGE,
    ForbiddenCalls,
    guarded_name,
)

_FILLING = ("add", "append", "extend", "insert", "setdefault", "update")


class BorrowedNames:
    """`names` has, for each such name, the barred function. It follows the cells in the order that they ran."""

    def __init__(self, forbidden: ForbiddenCalls, namespace: Mapping[str, Any]) -> None:
        self.names: dict[str, str] = {}
        self._forbidden, self._namespace = forbidden, namespace
        self._functions: dict[str, ast.FunctionDef] = {}
        for cell in namespace.get("_ih", ()):
            for statement in statements(cell):
                self._follow(statement)

    def _follow(self, statement: ast.stmt) -> None:
        nodes = list(_run_at_once(statement))
        bound, changed = _bound(nodes), _changed(nodes)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            bound = {statement.name}
        barred = self._barred_in(nodes, bound if isinstance(statement, ast.For) else set())
        for function in self._called(nodes):
            inside = [node for line in function.body for node in ast.walk(line)]
            shared = {name for node in inside if isinstance(node, ast.Global) for name in node.names}
            local = (_bound(inside) - shared) | _parameters(function)
            if found := self.names.get(function.name) or self._barred_in(inside, local):
                barred = barred or found
                changed |= (_bound(inside) | _changed(inside)) - local
        if barred:
            self.names |= dict.fromkeys(bound | changed, barred)
        else:
            self.names = {name: function for name, function in self.names.items() if name not in bound}
        if isinstance(statement, ast.FunctionDef):
            self._functions[statement.name] = statement

    def _called(self, nodes: list[ast.AST]) -> list[ast.FunctionDef]:
        names = [getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)]
        return [self._functions[name] for name in names if name in self._functions]

    def _barred_in(self, nodes: list[ast.AST], local: set[str]) -> str:
        """The barred function that these nodes call, or whose result they read."""
        local = local | _private(nodes)
        for node in nodes:
            match node:
                case ast.Name(id=name, ctx=ast.Load()) if name in self.names and name not in local:
                    return self.names[name]
                case ast.AugAssign(target=ast.Name(id=name)) if name in self.names and name not in local:
                    return self.names[name]
                case ast.Call(func=callee) if name := guarded_name(self._value(callee)):
                    if self._forbidden.covers(name):
                        return name
                    if name + OUTSIDE_A_TEST in self._forbidden.forbid:
                        return name + OUTSIDE_A_TEST
        return ""

    def _value(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Attribute):
            owner = self._value(node.value)
            is_ours = isinstance(owner, ModuleType) and f"{owner.__name__}.".startswith(PACKAGE)
            return getattr(owner, node.attr, None) if is_ours else None
        return self._namespace.get(node.id) if isinstance(node, ast.Name) else None


def _run_at_once(statement: ast.stmt) -> Iterator[ast.AST]:
    """All its nodes but the bodies of its functions."""
    waiting: list[ast.AST] = [statement]
    while waiting:
        yield (node := waiting.pop())
        waiting += (
            [node.args] if isinstance(node, ast.FunctionDef | ast.Lambda) else ast.iter_child_nodes(node)
        )


def _private(nodes: list[ast.AST]) -> set[str]:
    targets = [node.target for node in nodes if isinstance(node, ast.comprehension)]
    return {name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)}


def _bound(nodes: list[ast.AST]) -> set[str]:
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return (stored | imported) - _private(nodes)


def _changed(nodes: list[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        is_filling = isinstance(node, ast.Attribute) and node.attr in _FILLING
        if is_filling or (isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)):
            while isinstance(node, ast.Attribute | ast.Subscript):
                node = node.value
            if isinstance(node, ast.Name):
                names.add(node.id)
    return names


def _parameters(function: ast.FunctionDef) -> set[str]:
    return {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
