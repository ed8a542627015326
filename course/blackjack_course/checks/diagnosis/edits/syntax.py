"""Edits of code that Python cannot read, on the line that it blames or the one above."""

import ast
import re
from collections.abc import Iterator

from blackjack_course.checks.diagnosis.edits import slips
from blackjack_course.checks.diagnosis.edits.source import UNREADABLE, Edit

_MISTYPED = [
    (r"(?<![=!<>])=(?!=)", "==", "one `=` stores a value, and `==` asks a question."),
    (r"=<", "<=", "the `=` of a comparison comes second."),
    (r"=>", ">=", "the `=` of a comparison comes second."),
    (r"\belse +if\b|\belse(?= +[^:\s])|\belseif\b", "elif", "Python's word for another condition is `elif`."),
    (r"&&", " and ", "Python writes this as a word."),
    (r"\|\|", " or ", "Python writes this as a word."),
    (r"\+\+", " += 1", "Python has no `++`."),
    (
        r"\b(If|Elif|Else|For|While|Return|Def|AND|OR)\b",
        lambda word: word.lower(),
        "a keyword has no capitals.",
    ),
    (r"(?<=[^\s:])(?=\s*(#.*)?$)", ":", "a colon is missing at the end."),
    *((r"(?<=[\w\"')\]])(?![\w\"'])", sign, "a bracket is opened and not closed.") for sign in ")]"),
    (r"[)\]]", "", "a bracket is closed that was not opened."),
    (r"(?<=[\w\"')\]]) +(?=[\w\"'])", ", ", "a comma is missing."),
    (r"(?<=\w)\b|\b(?=\w)", '"', "a text needs a quote at each end."),
]


def syntax_edits(text: str) -> Iterator[Edit]:
    """Those that leave the code readable."""
    try:
        ast.parse(text)
        return
    except UNREADABLE as error:
        blamed = getattr(error, "lineno", None) or 1
    lines = text.split("\n")
    depths = dict.fromkeys(
        line[: len(line) - len(line.lstrip())] + more for line in lines for more in ("", "    ")
    )
    indents = [(r"^\s*", depth, "the indentation does not fit the lines around it.") for depth in depths]
    for number in range(min(blamed, len(lines)), max(blamed - 2, 0), -1):
        start = sum(len(line) + 1 for line in lines[: number - 1])
        for pattern, new, words in _MISTYPED + indents:
            for found in re.finditer(pattern, lines[number - 1][:200]):
                replacement = new(found[0]) if callable(new) else str(new)
                span = start + found.start(), start + found.end()
                edit = Edit(
                    1 + 2 * (number != blamed),
                    *span,
                    replacement,
                    number,
                    0,
                    slips.SYNTAX._replace(words=words),
                )
                try:
                    ast.parse(edit.applied(text))
                except UNREADABLE:
                    continue
                yield edit
