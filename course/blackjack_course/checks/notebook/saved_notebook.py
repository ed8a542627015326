"""What a saved notebook says that a running one does not know: its points, and its written answers."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blackjack_course.files.lessons import released_notebooks

TEST_SUFFIX = "_test"
_BLANK = ("", "YOUR ANSWER HERE")


@dataclass(frozen=True)
class SavedNotebook:
    """`points` is for each autograded exercise, and `by_hand` for each answer that an instructor marks."""

    points: dict[str, float]
    by_hand: dict[str, float]
    written: set[str]
    checks: str

    @classmethod
    def of(cls, notebook: Any) -> "SavedNotebook":
        points, by_hand, written, checks = {}, {}, set(), ""
        for cell in notebook["cells"]:
            label, text = cell["metadata"].get("nbgrader", {}), "".join(cell["source"])
            name = label.get("grade_id", "")
            if label.get("grade") and label.get("solution"):
                by_hand[name] = float(label.get("points") or 0)
                if text.strip() not in _BLANK:
                    written.add(name)
            elif label.get("grade"):
                points[name.removesuffix(TEST_SUFFIX)] = float(label.get("points") or 0)
            if found := re.search(r"^from (blackjack_course\.checks\.\w+) import .*\bcheck\b", text, re.M):
                checks = checks or found[1]
        return cls(points, by_hand, written, checks)

    def completed(self) -> "SavedNotebook":
        """With the points of any cell that was lost, from the lesson as it was handed out."""
        released = next(
            (each for each in _read_all(released_notebooks()) if each.checks == self.checks), None
        )
        if not (released and self.checks):
            return self
        points, by_hand = released.points | self.points, released.by_hand | self.by_hand
        return SavedNotebook(points, by_hand, self.written, self.checks)


def nearby(session: str = "") -> list[SavedNotebook]:
    """The notebooks in this folder: the one that Jupyter names as running, and then the newest first."""
    name = Path(session or os.environ.get("JPY_SESSION_NAME", "")).name
    paths = sorted(Path().glob("*.ipynb"), key=lambda path: (path.name != name, -path.stat().st_mtime))
    return _read_all(paths)


def running(session: str, checks: str) -> tuple[SavedNotebook, bool]:
    """The lesson that imports these checks, and whether its file was found in this folder."""
    saved = next((each for each in nearby(session) if each.checks == checks), None)
    return (saved or SavedNotebook({}, {}, set(), checks)).completed(), saved is not None


def _read_all(paths: list[Path]) -> list[SavedNotebook]:
    found = []
    for path in paths:
        try:
            found.append(SavedNotebook.of(json.loads(path.read_bytes())))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            continue
    return found
