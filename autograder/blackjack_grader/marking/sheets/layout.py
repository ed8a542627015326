"""What writing and reading a workbook agree on: its headings, and the reference in each row."""

import hashlib
import re
from dataclasses import dataclass

from blackjack_grader.marking.store import Answer
from blackjack_grader.marking.work import WrittenAnswer
from blackjack_grader.model.rubric import Item

NUMBER, ANSWER, COMMENT, FLAG, REFERENCE = "No.", "Answer", "Comment", "Flag", "Reference"
NOT_ALL_SHOWN = "Not all of this answer shows here."
_MARK = re.compile(r"mark \(out of ([\d.]+)\)", re.IGNORECASE)
_ITEM = re.compile(r"\d\. (.+) \(([\d.]+) points?\)", re.IGNORECASE)
# It starts with a letter, so that no spreadsheet takes it for a number.
_REFERENCE = re.compile(r"r([0-9a-f]{12})-([0-9a-f]{8})-([0-9a-f]{4})-([0-9a-f]{6})")


def mark_heading(points: float) -> str:
    return f"Mark (out of {points:g})"


def points_in(heading: str) -> float | None:
    found = _MARK.fullmatch(heading)
    return float(found[1]) if found else None


def item_heading(number: int, item: Item) -> str:
    return f"{number}. {item.text} ({item.points:g} point{'s' * (item.points != 1)})"


def item_in(heading: str) -> Item | None:
    found = _ITEM.fullmatch(heading)
    return Item(found[1], float(found[2])) if found else None


def digest(text: str, length: int) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:length]


@dataclass(frozen=True)
class Reference:
    """Which answer a row is for, and digests of its work and comment as they went out, and of the marker's name.

    So rows may be sorted or moved, and the course keeps no list of what it gave out.
    """

    answer: str
    work: str
    comment: str
    marker: str

    @classmethod
    def of(cls, answer: Answer, written: WrittenAnswer, marker: str = "") -> "Reference":
        return cls(cls.short(answer), written.digest[:8], digest(answer.given.comment, 4), digest(marker, 6))

    @staticmethod
    def short(answer: Answer) -> str:
        return answer.id[:12]

    @classmethod
    def read(cls, text: str) -> "Reference | None":
        found = _REFERENCE.fullmatch(text.lower())
        return cls(*found.groups()) if found else None

    def __str__(self) -> str:
        return f"r{self.answer}-{self.work}-{self.comment}-{self.marker}"
