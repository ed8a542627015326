"""One version of a question, as plain data."""

import base64
import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any


class UnsuitableQuestion(Exception):
    """These inputs, or this code, make no fair question. The text says why."""


@dataclass(frozen=True)
class Question:
    """`kind` is the id that all versions share, and `right` is an index into `choices`.

    `text`, `choices` and `worked` are prose with `code` spans, and a blank line starts a paragraph. `code` is
    shown after the text, with lines numbered from 1. `picture` is a PNG file in base64. `exercise` is the homework
    that the question is on, and `is_own` says that the code is this student's answer to it.
    """

    kind: str
    title: str
    lesson: str
    text: str
    choices: tuple[str, ...]
    right: int
    worked: str
    code: str = ""
    picture: str = ""
    picture_alt: str = ""
    exercise: str = ""
    is_own: bool = False

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Question":
        return replace(cls(**stored), choices=tuple(stored["choices"]))

    @property
    def picture_png(self) -> bytes:
        return base64.b64decode(self.picture)

    def shuffled(self, rng: random.Random) -> "Question":
        order = rng.sample(range(len(self.choices)), len(self.choices))
        return replace(self, choices=tuple(self.choices[at] for at in order), right=order.index(self.right))
