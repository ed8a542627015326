"""Lines that look like the slips which beginners make in any exercise.

A suspect is only a guess. It becomes a hint when a failing case runs its line, and `confirm` agrees.
"""

import ast
import linecache
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from blackjack_course.checks.diagnosis.edits.source import called, names_in
from blackjack_course.checks.running.own_code import Definition

Values = Mapping[str, Any]
_METHODS = {"strip", "lower", "upper", "isdigit", "isdecimal", "isnumeric", "pop", "copy", "shuffle"}
_METHODS |= {"sum", "mean", "std", "items", "keys", "tolist"}
_ONLY_RETURN = {"strip", "lower", "upper", "replace", "capitalize", "int", "float", "str", "round", "sorted"}
_RETURN_NONE = {"append", "extend", "sort", "shuffle", "reverse"}
_UNKNOWN = object()


@dataclass(frozen=True)
class Suspect:
    """`confirm` is given the variables as the line is about to run. `always` needs no line to run."""

    line: int
    advice: str
    confirm: Callable[[Values], Any] = lambda values: True
    always: bool = False


def suspects_in(file: str, definition: Definition, notebook: Values) -> Iterator[Suspect]:
    """`notebook` has the notebook's values for the names that the code uses."""
    classes = [each for each in notebook.values() if isinstance(each, type) and each.__module__ == "__main__"]
    own = {name for each in classes for name, value in vars(each).items() if isinstance(value, FunctionType)}
    if isinstance(definition, ast.ClassDef):
        own |= {
            each.name for each in definition.body if isinstance(each, ast.FunctionDef) and _is_plain(each)
        }
        yield from _class_slips(definition)
    # A value may be worked out only to see whether that fails.
    attempts = {line for node in ast.walk(definition) if isinstance(node, ast.Try) for line in node.body}
    for node in ast.walk(definition):
        if not (node in attempts and isinstance(node, ast.Expr)):
            yield from _statement_slips(node, linecache.getline(file, getattr(node, "lineno", 0)))
        yield from _comparison_slips(node)
        yield from _missing_brackets(node, own)
        if isinstance(node, ast.FunctionDef):
            yield from _kept_state(node, notebook)


def _is_plain(method: ast.FunctionDef) -> bool:
    return not method.decorator_list


def _value(node: ast.expr, values: Values) -> Any:
    """What a name, an attribute or an item means at this moment. None of the student's code is run."""
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name):
            return values.get(name, _UNKNOWN)
        case ast.Attribute(value=owner, attr=name):
            return getattr(_value(owner, values), "__dict__", {}).get(name, _UNKNOWN)
        case ast.Subscript(value=owner, slice=place):
            items, index = _value(owner, values), _value(place, values)
            if type(items) is list and type(index) is int and -len(items) <= index < len(items):
                return items[index]
    return _UNKNOWN


def _is_a(node: ast.expr, *kinds: type) -> Callable[[Values], bool]:
    return lambda values: type(_value(node, values)) in kinds


def _statement_slips(node: ast.AST, text: str) -> Iterator[Suspect]:
    match node:
        case ast.Assign(targets=[target]) if sign := re.search(r"\s=(\+)|=(\+(?!\d)|-(?=\s))", text):
            typed = sign[1] or sign[2]
            yield Suspect(
                node.lineno,
                f"`={typed}` replaces the old value. To change it, the sign comes first: `{typed}=`.",
                _is_a(target, int, float, list),
            )
        case ast.Assign(value=call) | ast.Return(value=call) if called(call) in _RETURN_NONE:
            advice = f"`{called(call)}` changes the list itself, and gives back None. Call it on a line of its own."
            yield Suspect(node.lineno, advice, _changes_in_place(call))
        case ast.Expr(value=call) if called(call) in _ONLY_RETURN:
            advice = (
                f"`{called(call)}` gives a new value and changes nothing, so keep the result in a variable."
            )
            yield Suspect(node.lineno, advice, _would_change(call))
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            advice = "`==` asks a question, and nothing uses the answer. One `=` stores a value; an assertion tests it."
            yield Suspect(node.lineno, advice)
        case ast.Call(func=ast.Attribute(attr="assertTrue" | "assertFalse" as method), args=[_, second]):
            if isinstance(second, ast.List) or re.fullmatch(r"-?[\d.]+", ast.unparse(second)):
                advice = (
                    f"`{method}` tests only its first argument. To compare two values, use `assertEqual`."
                )
                yield Suspect(node.lineno, advice)
        case ast.Expr(value=ast.BinOp()):
            yield Suspect(node.lineno, "this value is worked out and then lost. Store it, or return it.")
        case ast.BinOp(
            left=ast.BinOp(op=ast.Pow(), right=ast.Constant(1)), op=ast.Div(), right=ast.Constant(2)
        ):
            advice = "`** 1/2` raises to the power 1, and then halves. A square root is `** 0.5`."
            yield Suspect(node.lineno, advice)
        case ast.BinOp(op=ast.BitXor(), right=ast.Constant(2 | 0.5)):
            yield Suspect(node.lineno, "in Python a power is written `**`. `^` means something else.")
        case ast.For(body=body) | ast.While(body=body) if last := _return_that_ends(body):
            if not any(isinstance(each, ast.Continue) for each in ast.walk(node)):
                advice = "this return is inside the loop, so the function ends on the loop's first pass."
                yield Suspect(last.lineno, advice)


def _changes_in_place(call: ast.expr | None) -> Callable[[Values], bool]:
    """A library's function of the same name, such as `np.sort`, gives a new value."""

    def confirm(values: Values) -> bool:
        match call:
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name != "shuffle":
                kind = type(_value(owner, values))
                return kind is list or (kind.__name__, name) == ("ndarray", "sort")
            case ast.Call(func=ast.Attribute(value=owner)):
                return (
                    ast.unparse(owner).endswith("random")
                    or "random" in type(_value(owner, values)).__module__
                )
        return (
            getattr(_value(getattr(call, "func", ast.Constant(None)), values), "__module__", "") == "random"
        )

    return confirm


def _would_change(call: ast.expr) -> Callable[[Values], bool]:
    """Text with no spaces to strip fails for some other reason."""

    def confirm(values: Values) -> bool:
        match call:
            case ast.Call(
                func=ast.Attribute(value=owner, attr="strip" | "lower" | "upper" as method), args=[]
            ):
                text = _value(owner, values)
                return type(text) is not str or getattr(text, method)() != text
        return True

    return confirm


def _return_that_ends(body: list[ast.stmt]) -> ast.stmt | None:
    """The last return of a block that returns whichever way it goes."""
    match body[-1:]:
        case [ast.Return() as last]:
            return last
        case [ast.If(body=yes, orelse=no)] if _return_that_ends(yes):
            return _return_that_ends(no)
    return None


def _comparison_slips(node: ast.AST) -> Iterator[Suspect]:
    whole = "each side of `or` must be a whole comparison: a bare value after `or` always counts as true."
    match node:
        case ast.BoolOp(op=ast.Or(), values=[ast.Compare(), *rest]):
            if any(isinstance(each, ast.Constant) and each.value for each in rest):
                yield Suspect(node.lineno, whole)
        case ast.Compare(comparators=[ast.BoolOp(values=[ast.Constant(), *_])]):
            advice = (
                "`(a or b)` is just `a`. Write a whole comparison for each value, or use `in` with a list."
            )
            yield Suspect(node.lineno, advice)
        case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]) if (
            isinstance(right, ast.List | ast.Tuple | ast.Set) or called(right) == "range"
        ):
            advice = "one value never equals a whole list. To ask whether it is among them, use `in`."
            yield Suspect(node.lineno, advice, _is_a(left, str, int))
        case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()], comparators=[right]) if (
            called(right) == "range"
        ):
            advice = 'a range holds numbers, and this value is text: "7" is never in it. Use int() first.'
            yield Suspect(node.lineno, advice, _is_a(left, str))
        case ast.Compare(left=left, ops=[ast.Eq() | ast.In()], comparators=[right]):
            kinds = {type(getattr(each, "value", None)) for each in getattr(right, "elts", [right])}
            advice = 'text never equals a number: "10", with quotes, is not 10.'
            if kinds in ({int}, {str}):
                yield Suspect(node.lineno, advice, _is_a(left, *({int, str} - kinds)))


def _missing_brackets(node: ast.AST, own_methods: set[str]) -> Iterator[Suspect]:
    """A function that stands where a value is wanted."""
    wanted: list[ast.expr | None] = []
    match node:
        case ast.Compare(left=left, comparators=others):
            wanted = [left, *others]
        case ast.BinOp(left=left, right=right):
            wanted = [left, right]
        case ast.BoolOp(values=values):
            wanted = list(values)
        case ast.If(test=value) | ast.IfExp(test=value) | ast.While(test=value) | ast.UnaryOp(operand=value):
            wanted = [value]
        case ast.Expr(value=value) | ast.AugAssign(value=value):
            wanted = [value]
        case ast.Return(value=ast.Attribute() as value) | ast.Assign(value=ast.Attribute() as value):
            # A method may be kept on purpose, under its own name, to be called later.
            is_kept = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == value.attr
            wanted = [] if is_kept else [value]
        case ast.Call(func=ast.Attribute(attr="append" | "take"), args=[value]):
            wanted = [value]
    for each in wanted:
        if isinstance(each, ast.Attribute) and each.attr in _METHODS | own_methods:
            advice = f"`{each.attr}` is a method, and only runs with brackets after it: `{each.attr}()`."
            yield Suspect(each.lineno, advice, _is_no_attribute(each))
        elif isinstance(each, ast.Name) and not _compares_names(node):
            advice = f"`{each.id}` is a function, and only runs with brackets after it: `{each.id}(...)`."
            yield Suspect(each.lineno, advice, _is_function(each, by_own_name=True))
            advice = f"`{each.id}` holds a function, not its result. Where you set it, call the function with brackets."
            yield Suspect(each.lineno, advice, _is_function(each, by_own_name=False))


def _compares_names(node: ast.AST) -> bool:
    """Asking which strategy was passed, or whether one was, compares functions on purpose."""
    if not isinstance(node, ast.Compare):
        return False
    sides = (node.left, *node.comparators)
    return isinstance(node.ops[0], ast.Is | ast.IsNot | ast.In | ast.NotIn) or (
        isinstance(node.ops[0], ast.Eq) and not any(isinstance(side, ast.Constant) for side in sides)
    )


def _is_function(node: ast.Name, *, by_own_name: bool) -> Callable[[Values], bool]:
    def confirm(values: Values) -> bool:
        value = _value(node, values)
        # A parameter such as `strategy` is meant to hold a function, and is called by that name.
        is_own = isinstance(value, FunctionType) and (
            value.__name__ == node.id or value.__name__ not in values
        )
        return isinstance(value, FunctionType) and is_own == by_own_name

    return confirm


def _is_no_attribute(node: ast.Attribute) -> Callable[[Values], bool]:
    return lambda values: _value(node, values) is _UNKNOWN


def _class_slips(definition: ast.ClassDef) -> Iterator[Suspect]:
    methods = {each.name for each in definition.body if isinstance(each, ast.FunctionDef) and _is_plain(each)}
    stored = [node for node in ast.walk(definition) if isinstance(node, ast.Attribute)]
    stored = [node for node in stored if isinstance(node.ctx, ast.Store)]
    for node in stored:
        if node.attr in methods and ast.unparse(node.value) == "self":
            advice = f"`self.{node.attr}` hides the method `{node.attr}`. Give the attribute another name."
            yield Suspect(node.lineno, advice)
    for statement in definition.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.List(elts=[])):
                if name not in {node.attr for node in stored} and not definition.bases:
                    advice = "a list made in the class is shared by all its objects. Make it in `__init__`."
                    yield Suspect(statement.lineno, advice, always=True)
            case ast.FunctionDef(name="init" | "_init_" | "__init_" | "_init__" | "__int__"):
                advice = (
                    "Python only calls `__init__` if it is spelled so, with two underscores on each side."
                )
                yield Suspect(statement.lineno, advice, always=True)


def _kept_state(function: ast.FunctionDef, notebook: Values) -> Iterator[Suspect]:
    """A variable that grows in the function, but is never started there."""
    parts = list(ast.walk(function))
    arguments = [argument.arg for argument in function.args.args]
    defaults = dict(zip(reversed(arguments), reversed(function.args.defaults), strict=False))
    lasting = {name for name, default in defaults.items() if isinstance(default, ast.List | ast.Dict)}
    lasting |= {name for name in notebook if name not in arguments}
    for part in parts:
        if isinstance(part, ast.Assign | ast.AnnAssign | ast.For):
            targets = part.targets if isinstance(part, ast.Assign) else [part.target]
            started = {each.id for each in targets if isinstance(each, ast.Name)}
            lasting -= started - names_in(getattr(part, "value", None))
    for part in parts:
        match part:
            case (
                ast.AugAssign(target=ast.Name(id=name) | ast.Subscript(value=ast.Name(id=name)))
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="append" | "extend" | "pop"))
            ) if name in lasting and _outlives(name, parts):
                advice = f"`{name}` keeps its value from one call to the next. Start it inside the function."
                yield Suspect(part.lineno, advice, _is_a(ast.Name(name), int, float, list, dict))


def _outlives(name: str, parts: list[ast.AST]) -> bool:
    """Assigning to a name makes it local, unless it is declared global."""
    is_assigned = any(
        isinstance(each, ast.Name) and each.id == name and type(each.ctx) is ast.Store for each in parts
    )
    is_global = any(isinstance(each, ast.Global) and name in each.names for each in parts)
    return is_global or not is_assigned
