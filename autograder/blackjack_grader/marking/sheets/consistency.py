"""Finds rows whose parts belong to different answers, as after a sort of only some of the columns."""

import re
from collections.abc import Mapping, Sequence

from blackjack_grader.marking.sheets.layout import NOT_ALL_SHOWN
from blackjack_grader.marking.sheets.rows import Row
from blackjack_grader.marking.work import ADDED_CODE
from blackjack_grader.model.safe_html import INLINE_PICTURE

# A cell holds only the start of a very long answer.
COMPARED = 5000
_NOT_COMPARED = re.compile(
    rf"^\[{re.escape(NOT_ALL_SHOWN)}.*?\.html\.\]|{re.escape(ADDED_CODE)}.*|_x[0-9A-F]{{4}}_|[\W_]", re.DOTALL
)


def mismatched_rows(rows: Sequence[Row], texts: Mapping[str, str]) -> list[Row]:
    """`rows` are one question's. `texts` has what the students wrote, by the answer that a reference names."""
    # Answers are numbered in the order of their references, so sorting whole rows keeps the two in step.
    numbered = {row.reference.answer: _number(row) for row in rows if _number(row)}
    expected = dict(zip(sorted(numbered), sorted(numbered.values()), strict=True))
    gists = {answer: _comparable_text(text) for answer, text in texts.items()}
    known = set(gists.values()) - {""}

    def shows_another_answer(row: Row) -> bool:
        """Text that is nobody's proves nothing: a marker or a spreadsheet may have changed it."""
        shown = _comparable_text(row.answer)
        return shown in known and shown != gists.get(row.reference.answer, shown)

    return [
        row
        for row in rows
        if _number(row) not in (0, expected.get(row.reference.answer)) or shows_another_answer(row)
    ]


def _number(row: Row) -> int:
    found = re.match(r"\d{1,9}", row.number)
    return int(found[0]) if found else 0


def _comparable_text(text: str) -> str:
    """The letters and digits of the student's text, without what a workbook adds to it."""
    return _NOT_COMPARED.sub("", INLINE_PICTURE.sub("picture", text))[:COMPARED]
