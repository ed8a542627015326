"""What a repair means for the student: the hint that it gives, and whether it shows a mere slip."""

import ast
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from blackjack_course.checks.diagnosis.edits.borrowed import logic_size
from blackjack_course.checks.diagnosis.edits.source import UNREADABLE, Source, called, is_docstring
from blackjack_course.checks.diagnosis.programs import Program
from blackjack_course.checks.diagnosis.search import Repair, size_of
from blackjack_course.checks.running.crashes import shorten

# An edit is small if it changes at most this many tokens, and this share of the answer's. Two are always few.
MOST_TOKENS, LARGEST_SHARE, FEW_TOKENS = 12, 1 / 3, 2


class Finding(NamedTuple):
    """`hint` quotes the student's line, and `heading` is the same for everyone who made this kind of slip."""

    hint: str
    line: int
    heading: str


def describe(repair: Repair, program: Program, *, briefly: bool = False) -> Finding:
    """Told `briefly`, it only points to the line."""
    lines = program.text.split("\n")

    def place(line: int) -> str:
        index = min(line, len(program.numbers)) - 1
        cell = f" of the cell of `{program.helpers[index]}`" if program.helpers[index] else ""
        code = shorten(lines[index].strip().replace("`", "'"), 90)
        return f"line {program.numbers[index]}{cell}, `{code}`"

    edits = sorted(repair.edits, key=lambda edit: edit.line)
    sentences = (
        f"look at {place(edit.line)}." if briefly else f"in {place(edit.line)}, {edit.words}"
        for edit in edits
    )
    hint = " And ".join(dict.fromkeys(sentences))
    if repair.rival:
        hint += f" Or the slip is in {place(repair.rival)}: a change there would do as well."
    return Finding(hint, program.numbers[min(edits[0].line, len(program.numbers)) - 1], edits[0].slip.heading)


def is_a_slip(repair: Repair, program: Program, name: str, model: str, given: Sequence[str]) -> bool:
    """One small edit of the student's own work. `given` is the code of the released notebook's cells."""
    try:
        repaired = Source(repair.text)
        logic = (
            min(logic_size(repaired), logic_size(Source(model)))
            if repair.is_borrowed
            else logic_size(repaired)
        )
    except UNREADABLE:
        return False
    size = size_of(repair.edits[0], program.text)
    is_small = size <= MOST_TOKENS and size <= max(
        LARGEST_SHARE * logic, FEW_TOKENS * (logic > 2 * FEW_TOKENS)
    )
    if len(repair.edits) > 1 or not is_small or ignores_its_arguments(program.text, name):
        return False
    return _shapes(program.text).isdisjoint(shape for cell in given for shape in _shapes(cell))


@lru_cache(maxsize=16)
def ignores_its_arguments(text: str, name: str) -> bool:
    """The function takes arguments and reads none of them, so it gives the same whatever it is asked."""
    for node in _definitions(text):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            arguments = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
            names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
            results = (each.value for each in ast.walk(node) if isinstance(each, ast.Return))
            # One that works on a variable of the notebook, in its argument's place, is no constant.
            is_literal = not any(
                isinstance(part, ast.Name) for each in results if each for part in ast.walk(each)
            )
            return bool(arguments) and arguments.isdisjoint(names) and is_literal and names <= {"print"}
    return False


def has_a_leftover_placeholder(text: str) -> bool:
    """The student has written code beside the one line that they were to replace."""
    try:
        return text.count("raise NotImplementedError") == 1 and logic_size(Source(text)) > 0
    except UNREADABLE:
        return False


def _definitions(text: str) -> list[ast.FunctionDef | ast.ClassDef]:
    try:
        body = ast.parse(text).body
    except UNREADABLE:
        return []
    return [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]


class _Anonymiser(ast.NodeTransformer):
    """Takes away what a copy may differ in and still be a copy: its names, docstring, annotations and prints."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self._names.setdefault(node.id, str(len(self._names))), node.ctx)

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if is_docstring(node) or called(node.value) == "print" else self.generic_visit(node)

    def visit_Pass(self, node: ast.Pass) -> None:
        return None


@lru_cache(maxsize=256)
def _shapes(text: str) -> set[str]:
    return {
        "".join(map(ast.dump, _Anonymiser().visit(ast.Module(node.body, [])).body))
        for node in _definitions(text)
    }
