"""What a released notebook says of itself, so that it can be read after the lesson has been edited."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

from nbformat import NotebookNode

KEY = "blackjack_edition"


def squeezed(source: str) -> str:
    """The text without its white space."""
    return _remembered(source) if len(source) < 20_000 else "".join(source.split())


# A class hands in the same given cells again and again.
@lru_cache(maxsize=512)
def _remembered(source: str) -> str:
    return "".join(source.split())


def text_digest(source: str) -> str:
    return f"{zlib.crc32(squeezed(source).encode()):08x}"


@dataclass(frozen=True)
class Edition:
    """A digest of each cell's text, and the grade ids, as they were handed out."""

    cells: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()

    @classmethod
    def of(cls, release: NotebookNode) -> "Edition":
        labels = (cell.metadata.get("nbgrader", {}).get("grade_id") for cell in release.cells)
        return cls(tuple(text_digest(cell.source) for cell in release.cells), tuple(filter(None, labels)))

    @classmethod
    def read(cls, stored: object) -> "Edition | None":
        match stored:
            case {"cells": str(cells), "labels": str(labels)}:
                return cls(tuple(cells.split()), tuple(labels.split()))
        return None

    def stored(self) -> dict[str, str]:
        return {"cells": " ".join(self.cells), "labels": " ".join(self.labels)}
