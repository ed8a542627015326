"""Every edit of a program, the likeliest first."""

import ast
from collections.abc import Iterable, Iterator

from blackjack_course.checks.diagnosis.edits.borrowed import borrowed_edits
from blackjack_course.checks.diagnosis.edits.expressions import expression_edits
from blackjack_course.checks.diagnosis.edits.source import UNREADABLE, Edit, Source, Vocabulary
from blackjack_course.checks.diagnosis.edits.statements import statement_edits
from blackjack_course.checks.diagnosis.edits.syntax import syntax_edits
from blackjack_course.checks.diagnosis.edits.values import value_edits


def own_edits(text: str, vocabulary: Vocabulary) -> list[Edit]:
    """Those that need nothing but the student's own code."""
    try:
        return _ranked(text, _edits_of(Source(text, vocabulary)))
    except UNREADABLE:
        return _ranked(text, syntax_edits(text))


def model_edits(text: str, model: str) -> list[Edit]:
    try:
        return _ranked(text, borrowed_edits(Source(text), Source(model)))
    except UNREADABLE:
        return []


def _edits_of(source: Source) -> Iterator[Edit]:
    for node in source.nodes:
        if isinstance(node, ast.stmt):
            yield from statement_edits(source, node)
        elif isinstance(node, ast.expr):
            yield from expression_edits(source, node)
            yield from value_edits(source, node)


def _ranked(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """Of several edits that give the same code, the likeliest is kept."""
    kept: dict[tuple[int, int, str], Edit] = {}
    for edit in sorted(edits, key=lambda edit: edit.cost):
        if edit.new.replace("'", '"') != text[edit.start : edit.end].replace("'", '"'):
            kept.setdefault((edit.start, edit.end, edit.new), edit)
    return list(kept.values())
