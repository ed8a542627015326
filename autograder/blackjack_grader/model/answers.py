"""Recognises a lesson's model answers, rubrics and hidden tests in another file, with or without their markers."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode
from nbgrader import utils

from blackjack_grader.model.file_texts import MOST_BYTES, texts_in

MARKER = re.compile(r"(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)|blackjack_reference")
# A text is compared by its phrases: each run of this many words and signs.
PHRASE = 6
# A file holds an answer if it has this share of its phrases. With too few, chance could put them there.
SHARE, FEWEST_PHRASES = 0.7, 3
_PIECE = 1_000_000
# Quotes, commas and white space are left out, since JSON, CSV and Markdown change them.
_TOKEN = re.compile(r"[^\W_]+|[=<>()\[\]:+]")
_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|[nrt])")
_MARKER_LINE = re.compile(r"^.*(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS).*$|# *ANSWER *$", re.MULTILINE)

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """`phrases` are those that students do not get."""

    label: str
    phrases: frozenset[Phrase]


def answers_of(lesson: str, source: NotebookNode, public: Iterable[str] = ()) -> list[Answer]:
    """`public` is the text of the released cells."""
    known = {phrase for text in public for phrase in _phrases(text)}
    answers = []
    for cell in source.cells:
        if not (utils.is_solution(cell) or utils.is_grade(cell) or utils.is_task(cell)):
            continue
        kind = "the answer to" if utils.is_solution(cell) else "the hidden part of"
        label = f"{kind} {cell.metadata.nbgrader.get('grade_id')} in {lesson}"
        is_code = cell.cell_type == "code"
        for part in _MARKER_LINE.sub("", cell.source).split("BEGIN MARK SCHEME"):
            for text in {part, _without_comments(part)} if is_code else {part}:
                # In code, a run of words alone is a list of values, which a data file may have as well.
                own = {one for one in _phrases(text) if not (is_code and "".join(one).isalnum())} - known
                if len(own) >= FEWEST_PHRASES:
                    answers.append(Answer(label, frozenset(own)))
    return answers


def answer_in(data: bytes, answers: Sequence[Answer], most_bytes: int = MOST_BYTES) -> str:
    """What the file gives away, or "". Raises Sealed if it cannot be searched."""
    wanted = frozenset[Phrase]().union(*(answer.phrases for answer in answers))
    for text in texts_in(data, most_bytes):
        if marker := MARKER.search(text):
            return repr(marker[0])
        found = set[Phrase]()
        for start in range(0, len(text), _PIECE):
            found |= wanted.intersection(_phrases(text[start : start + _PIECE]))
        for answer in answers if found else ():
            if len(answer.phrases & found) >= SHARE * len(answer.phrases):
                return answer.label
    return ""


def _phrases(text: str) -> Iterator[Phrase]:
    unescaped = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else " ", text)
    tokens = _TOKEN.findall(unescaped.casefold())
    return zip(*(tokens[start:] for start in range(PHRASE)), strict=False)


def _without_comments(code: str) -> str:
    """Without comments and docstrings, as somebody might copy it."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):
        return code
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.unparse(tree)
