"""What a notebook records of the edition that it came from. With that, an edit can be told from a correction."""

import hashlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from functools import lru_cache
from urllib.parse import quote

from blackjack_course.editions.notebook import Cell, Notebook, attachments, cell_id, grade_id, label, text

KEY = "blackjack_edition"
# An instructor's notebook has another key, or the grader would take its solutions for text that was handed out.
SOURCE_KEY = "blackjack_origin"


def without_whitespace(source: str) -> str:
    """The text without its white space."""
    return _remembered(source) if len(source) < 20_000 else "".join(source.split())


# A class hands in the same given cells again and again.
@lru_cache(maxsize=512)
def _remembered(source: str) -> str:
    return "".join(source.split())


def text_digest(source: str) -> str:
    return f"{zlib.crc32(without_whitespace(source).encode(errors='replace')):08x}"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12] if value else ""


@dataclass(frozen=True)
class Fingerprint:
    """Which cell it is, and a digest of each of the three parts that are merged separately."""

    id: str
    grade_id: str
    text: str
    grading: str
    tags: str

    @classmethod
    def of(cls, cell: Cell) -> "Fingerprint":
        # Editors add and drop empty values, and write 5.0 as 5.
        grading = {
            key: float(value) if isinstance(value, int) else value
            for key in ("grade_id", "grade", "solution", "task", "locked", "points")
            if (value := label(cell).get(key))
        }
        metadata = cell.get("metadata", {})
        return cls(
            quote(cell_id(cell), errors="replace"),
            quote(grade_id(cell), errors="replace"),
            digest([cell["cell_type"], text(cell), attachments(cell)]),
            digest(grading),
            digest({key: metadata[key] for key in ("tags", "slideshow") if metadata.get(key)}),
        )


@dataclass(frozen=True)
class Edition:
    """A notebook as it was handed out. Format 1 recorded nothing, and format 2 no fingerprints.

    `cells` has a `text_digest` of each cell, and `labels` the grade ids: the grader goes by those.
    """

    cells: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    fingerprints: tuple[Fingerprint, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, notebook: Notebook) -> "Edition":
        cells: Sequence[Cell] = notebook["cells"]
        return cls(
            tuple(text_digest(text(cell)) for cell in cells),
            tuple(filter(None, map(grade_id, cells))),
            tuple(map(Fingerprint.of, cells)),
        )

    @classmethod
    def read(cls, stored: object) -> "Edition | None":
        match stored:
            case {"cells": str(cells), "labels": str(labels), **more}:
                entries = [entry.split(":") for entry in str(more.get("fingerprints", "")).split()]
                fingerprints = tuple(Fingerprint(*entry) for entry in entries if len(entry) == 5)
                return cls(tuple(cells.split()), tuple(labels.split()), fingerprints)
        return None

    def stored(self) -> dict[str, str]:
        return {
            "cells": " ".join(self.cells),
            "labels": " ".join(self.labels),
            "fingerprints": " ".join(":".join(astuple(each)) for each in self.fingerprints),
        }


def recorded(notebook: Notebook) -> Edition | None:
    metadata = notebook.get("metadata", {})
    return Edition.read(metadata.get(SOURCE_KEY) or metadata.get(KEY))


def with_record(notebook: Notebook, edition: Edition, key: str = KEY) -> Notebook:
    return {**notebook, "metadata": {**notebook.get("metadata", {}), key: edition.stored()}}
