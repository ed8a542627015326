"""Reads answers that were typed into a table: a `student` column, and a column for each question."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.tables import read_sheets
from blackjack_grader.exams.making import find_paper
from blackjack_grader.exams.sheets import AnswerSheets, Reading, Sheet
from blackjack_grader.model.names import printable, short_list, words
from blackjack_grader.roster.roster import Roster

_STUDENT = (["student"], ["students"], ["student", "id"])
_QUESTION = re.compile(r"(?:q|question)?[\s_.#-]*(\d{1,4})(?:[.,]0*)?", re.IGNORECASE)
_NO_ANSWER = ("", "-", "–", "—", "NONE", "BLANK")


def read_typed(roster: Roster, pile: AnswerSheets, path: Path) -> list[Sheet]:
    """A sheet for each row that names a student. A row keeps its digest when the file is corrected."""
    tables = [(rows, top) for rows in read_sheets(path) if (top := _heading_row(rows)) is not None]
    if not tables:
        raise InputError(
            f"{path} has no column called student. Its headings should be: student,1,2,3 and so on."
        )
    sheets, seen = [], Counter[int]()
    for rows, top in tables:
        who = min(
            (_STUDENT.index(words(cell)), at) for at, cell in enumerate(rows[top]) if words(cell) in _STUDENT
        )[1]
        columns = _question_columns(rows[top], pile.exam.count, path)
        for number, row in enumerate(rows[top + 1 :], start=top + 2):
            if row == rows[top] or not any(row[at] for at in columns):
                continue
            try:
                paper = find_paper(roster, pile.exam, pile.owners, row[who])
            except InputError as error:
                raise InputError(f"{path}, row {number}: {error} Nothing was read.") from None
            seen[paper.number] += 1
            digest = f"{path_digest(path)}-{paper.number}-{seen[paper.number]}"
            readings = tuple(_reading(row[at], paper.letters(place)) for place, at in enumerate(columns))
            sheets.append(Sheet(f"{path.name}, row {number}", digest, paper.number, readings))
    return sheets


def path_digest(path: Path) -> str:
    """What the digests of a file's rows start with."""
    return hashlib.sha256(bytes(path.resolve())).hexdigest()[:20]


def _heading_row(rows: Sequence[Sequence[str]]) -> int | None:
    return next((at for at, row in enumerate(rows) if any(words(cell) in _STUDENT for cell in row)), None)


def _question_columns(headings: Sequence[str], count: int, path: Path) -> list[int]:
    numbers = {at: int(found[1]) for at, cell in enumerate(headings) if (found := _QUESTION.fullmatch(cell))}
    have, wanted = Counter(numbers.values()), Counter(range(1, count + 1))
    for fault, which in (("no column", wanted - have), ("a column too many", have - wanted)):
        if which:
            raise InputError(
                f"{path} has {fault} for question {short_list([str(number) for number in which], 5)}. "
                f"The exam has {count} questions: head their columns 1, 2, 3 or Q1, Q2, Q3."
            )
    return sorted(numbers, key=numbers.__getitem__)


def _reading(cell: str, letters: str) -> Reading:
    letter = cell.upper().strip("().' ")
    if letter in _NO_ANSWER:
        return Reading()
    if letter in list(letters):
        return Reading(letter)
    return Reading(doubt=f"“{printable(cell[:20])}” is not one of {letters[0]} to {letters[-1]}")
