"""What updating a student's folder and upgrading a course's have in common."""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Literal

from blackjack_course.editions.notebook import Notebook, parse
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save

ARCHIVE = "lesson-updates"
# A notebook records where it came from. For other files this one does, with a digest of each as it was delivered.
LEDGER = ".delivered.json"
LARGEST_NOTEBOOK = 50_000_000


def read_notebook(path: Path) -> Notebook:
    if path.stat().st_size > LARGEST_NOTEBOOK:
        raise InputError(f"it is larger than the limit of {LARGEST_NOTEBOOK // 10**6} MB; clear its outputs")
    return parse(path.read_bytes())


def file_digest(data: bytes) -> str:
    """Git and Windows change a file's line ends without anyone having edited it."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def read_ledger(root: Path) -> dict[str, str]:
    """Without it nothing is lost: a file that differs counts as the owner's."""
    try:
        return dict(json.loads((root / LEDGER).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def save_ledger(root: Path, ledger: Mapping[str, str]) -> None:
    if ledger:
        save(root / LEDGER, json.dumps({"format": 1, "files": ledger}, indent=1, sort_keys=True) + "\n")


def merge_file(path: Path, new: bytes, delivered: str | None) -> Literal["keep", "take", "conflict"]:
    """A file that is not a notebook is merged as a whole."""
    own = file_digest(path.read_bytes()) if path.exists() else None
    if file_digest(new) in (own, delivered):
        return "keep"
    return "take" if own == delivered else "conflict"


class Archive:
    """One run's numbered folder, for the files as they were and for what was not taken. It is made when needed."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def folder(self) -> Path:
        names = (path.name for path in (self.root / ARCHIVE).glob("*"))
        return (
            self.root / ARCHIVE / str(max((int(name) for name in names if name.isdecimal()), default=0) + 1)
        )

    def put(self, part: str, name: str, content: bytes) -> Path:
        return save(self.folder / part / name, content)

    def replace(self, path: Path, name: str, content: bytes) -> None:
        """Save a file, once there is a copy of what it held."""
        if path.exists():
            self.put("before", name, path.read_bytes())
        # A link stays a link.
        save(path.resolve(), content)
