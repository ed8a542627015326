"""Edits that bring in a piece of the model answer, written in the student's own variables."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, permutations
from typing import Any

from blackjack_course.checks.diagnosis.edits import slips
from blackjack_course.checks.diagnosis.edits.source import Edit, Source, called, tokens
from blackjack_course.checks.diagnosis.edits.statements import inserted, places

# A larger piece would be the answer itself, and would show nothing about where the student's went wrong.
MOST_TOKENS, MOST_OF_THE_MODEL = 14, 0.6
MOST_RENAMINGS = 30
_SHORT_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.If)


@lru_cache(maxsize=1024)
def changed_tokens(old: str, new: str) -> int:
    before, after = _counted(old), _counted(new)
    kept = sum(min(count, after[token]) for token, count in before.items() if token in after)
    return max(before.total() - kept, after.total() - kept, 1)


@lru_cache(maxsize=256)
def _counted(text: str) -> Counter[str]:
    return Counter(tokens(text))


def borrowed_edits(source: Source, model: Source) -> Iterator[Edit]:
    most = min(MOST_TOKENS, MOST_OF_THE_MODEL * logic_size(model), max(3, logic_size(source) / 2))
    theirs = [node for node in model.nodes if isinstance(node, ast.FunctionDef)]
    for function in (node for node in source.nodes if isinstance(node, ast.FunctionDef)):
        for other in [each for each in theirs if each.name == function.name] or theirs:
            for edit in _from_function(source, function, model, other):
                size = changed_tokens(source.text[edit.start : edit.end], edit.new)
                if size <= most:
                    yield edit._replace(cost=edit.cost + size)


def logic_size(source: Source) -> int:
    """The number of tokens in the bodies of the functions."""
    bodies = [node.body for node in source.nodes if isinstance(node, ast.FunctionDef)]
    return sum(len(tokens(source.of(node))) for body in bodies for node in body if node in source.parent)


def _role(source: Source, node: Any) -> str:
    parent = source.parent[node]
    if getattr(parent, "test", None) is node or isinstance(node, ast.Compare | ast.BoolOp):
        return "condition"
    if isinstance(getattr(node, "ctx", None), ast.Store) or isinstance(parent, ast.Attribute | ast.Expr):
        return ""
    if isinstance(node, ast.Constant):
        return "constant"
    if getattr(parent, "func", None) is node or called(parent) == "print":
        return ""
    return "items" if getattr(parent, "iter", None) is node else "value"


def _from_function(
    source: Source, function: ast.FunctionDef, model: Source, other: ast.FunctionDef
) -> Iterator[Edit]:
    own = [node for node in ast.walk(function) if node in source.parent and isinstance(node, ast.expr)]
    arguments = {
        theirs.arg: ours.arg for theirs, ours in zip(other.args.args, function.args.args, strict=False)
    }
    roles, everywhere = {node: _role(source, node) for node in own}, places(source, function)
    free = [name for name in model.variables(other) if name not in arguments]
    variables = [name for name in source.variables(function) if name not in arguments.values()]

    def renamed(text: str) -> Iterator[str]:
        word = r"""(?<![\w."'])[A-Za-z_]\w*(?![\w"'=])"""
        used = [name for name in free if name in re.findall(word, text)]
        for chosen in islice(permutations(variables, len(used)), MOST_RENAMINGS):
            names = arguments | dict(zip(used, chosen, strict=True))
            yield re.sub(word, lambda found, names=names: names.get(found[0], found[0]), text)  # type: ignore[misc]

    for piece in (node for node in ast.walk(other) if node in model.parent and node is not other):
        text = model.of(piece) if hasattr(piece, "lineno") else ""
        if isinstance(piece, ast.keyword):
            for call in own:
                if isinstance(call, ast.Call) and called(call) == called(model.parent[piece]):
                    end, comma = source.end(call) - 1, ", " * bool(call.args or call.keywords)
                    for new in renamed(text):
                        yield source.splice(call, end, end, comma + new, slips.ARGUMENT, 0, called(call))
        elif isinstance(piece, ast.expr) and (role := _role(model, piece)):
            for new in renamed(text):
                for node in own:
                    if roles[node] == role or (role, roles[node]) == ("value", "constant"):
                        yield from _replacing(source, node, new, role)
        elif isinstance(piece, _SHORT_STATEMENTS) and not text.startswith("elif") and text.count("\n") <= 2:
            for new in renamed(textwrap.dedent(" " * piece.col_offset + text)):
                for place in everywhere:
                    # A return above another line would pass only by putting the student's code out of action.
                    if not isinstance(piece, ast.Return) or place[0] > source.start(place[2]):
                        yield inserted(source, place, new, 1)


def _replacing(source: Source, node: ast.expr, new: str, role: str) -> Iterator[Edit]:
    old = source.of(node)
    if role == "constant":
        is_number = new[0].isdigit()
        yield source.edit(node, new, slips.NUMBER if is_number else slips.TEXT, 0, old)
    elif role == "condition":
        yield source.edit(node, f"({new})", slips.CONDITION, 0)
        yield from (
            source.edit(node, f"(({old}) {word} ({new}))", slips.CONDITION, 0) for word in ("and", "or")
        )
    elif set(tokens(old)) & set(tokens(new)) or isinstance(source.parent[node], ast.stmt):
        yield source.edit(node, f"({new})", slips.FORMULA, 1, old)
    if role == "value" and isinstance(source.parent[node], ast.stmt) and len(tokens(new)) <= 3:
        for sign in "+-*/":
            yield source.edit(node, f"({old}) {sign} ({new})", slips.FORMULA, 1, old)
