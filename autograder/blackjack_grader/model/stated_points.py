"""Makes the points that a lesson's text states follow the points of its cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode
from nbgrader import preprocessors, utils

_NUMBER = r"(?P<number>\d+(?:\.\d+)?)"
_POINTS = rf"{_NUMBER}(?P<unit> (?:points?|marks?|pts?))\b"
_FENCED = re.compile(r"^ *(```|~~~).*?^ *\1", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(#{1,6}) .*", re.MULTILINE)
_BRACKETED = re.compile(rf"(?<=[(\[]){_POINTS}(?=[)\]])", re.IGNORECASE)
# A blackjack lesson also says that an ace "is worth 11 points", so the subject counts.
_LESSON = re.compile(
    rf"\b(?:lesson|project|assignment|homework|lab|notebook) is worth \**{_POINTS}", re.IGNORECASE
)
_EXERCISE = re.compile(
    rf"(?:\b(?:exercise|question|problem|task) is worth \**"
    rf"|^[*_]*(?:exercise|question|problem|task|part)\b[^\n(\[]*[(\[]){_POINTS}(?! each)",
    re.IGNORECASE | re.MULTILINE,
)
# These two follow the lesson's total: "100 points: 90 for five exercises and 10 for a written answer".
_AUTOGRADED = re.compile(rf"\**: {_NUMBER} for [\w ]*exercises?\b")
_WRITTEN = re.compile(rf"\**: [^.\n]* and {_NUMBER} for [\w ]*written\b")
_SHARE = re.compile(rf"(?<![\w.,]){_NUMBER} of the points\b")
_EARNS = re.compile(rf"\b(?:earns|costs) {_POINTS}")
_BELOW_HEADINGS = 7

# A number in a cell's text, and what it should be.
Correction = tuple[re.Match[str], float]


@dataclass(frozen=True)
class _Start:
    """Where a section or an exercise starts. `claim` is the points that it states, if it states any."""

    cell: int
    level: int
    claim: re.Match[str] | None


class StatePoints(preprocessors.NbGraderPreprocessor):
    """Corrects "(35 points)" in a heading and "The lesson is worth 100 points". source/ stays as it is."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        texts = [_prose(cell) for cell in nb.cells]
        corrections = [list(_totals(text, nb.cells)) for text in texts]
        starts = [start for index, text in enumerate(texts) for start in _starts(index, text)]
        for place, start in enumerate(starts):
            if start.claim and (graded := _graded_under(starts, place, nb.cells)):
                corrections[start.cell] += _section(start.claim, _points(graded))
        for cell, found in zip(nb.cells, corrections, strict=True):
            cell.source = _corrected(cell.source, found)
        return nb, resources


def _prose(cell: NotebookNode) -> str:
    """The text that the instructor wrote, with its code blocks blanked out."""
    if cell.cell_type != "markdown" or utils.is_solution(cell):
        return ""
    return _FENCED.sub(lambda block: " " * len(block[0]), cell.source)


def _points(cells: Sequence[NotebookNode]) -> float:
    return sum(float(cell.metadata.nbgrader.get("points") or 0) for cell in cells)


def _graded(cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if utils.is_grade(cell) or utils.is_task(cell)]


def _totals(text: str, cells: Sequence[NotebookNode]) -> Iterator[Correction]:
    if (total := _LESSON.search(text)) and (graded := _graded(cells)):
        written = _points([cell for cell in graded if utils.is_solution(cell) or utils.is_task(cell)])
        yield total, _points(graded)
        for pattern, points in ((_AUTOGRADED, _points(graded) - written), (_WRITTEN, written)):
            if part := pattern.match(text, total.end()):
                yield part, points


def _starts(cell: int, text: str) -> list[_Start]:
    found = {
        line.start(): _Start(cell, len(line[1]), _BRACKETED.search(text, *line.span()))
        for line in _HEADING.finditer(text)
    }
    found |= {claim.end(): _Start(cell, _BELOW_HEADINGS, claim) for claim in _EXERCISE.finditer(text)}
    return [found[position] for position in sorted(found)]


def _graded_under(starts: Sequence[_Start], place: int, cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    """Empty if parts such as (a) and (b) share one cell, since nothing says how its points are divided."""
    start = starts[place]
    before = starts[place - 1] if place else None
    if (
        before
        and before.claim
        and before.level == start.level
        and not _graded(cells[before.cell : start.cell])
    ):
        return []
    end = next((later.cell for later in starts[place + 1 :] if later.level <= start.level), len(cells))
    return _graded(cells[start.cell : end])


def _section(claim: re.Match[str], points: float) -> Iterator[Correction]:
    """The claim, and the shares of it that the same cell states: "each bug earns 4 points"."""
    yield claim, points
    if (stated := float(claim["number"])) not in (0, points):
        for pattern in (_SHARE, _EARNS):
            for share in pattern.finditer(claim.string, claim.end()):
                yield share, round(float(share["number"]) * points / stated, 2)


def _corrected(text: str, corrections: Sequence[Correction]) -> str:
    by_position = {found.start("number"): (found, round(points, 6)) for found, points in corrections}
    for start, (found, points) in sorted(by_position.items(), reverse=True):
        if points != float(found["number"]):
            unit = found.groupdict().get("unit", "")
            new_unit = unit and unit.rstrip("sS") + "s" * (points != 1)
            text = f"{text[:start]}{points:g}{new_unit}{text[found.end('number') + len(unit) :]}"
    return text
