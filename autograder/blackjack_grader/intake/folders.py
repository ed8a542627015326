"""What lies beside a submission's folder: notes on it, its attempts, and folders that were set aside."""

import re
from itertools import count
from pathlib import Path

# How the note of where work came from is named.
ORIGIN = ".origin-"
ATTEMPTS = ".attempts-"


def sidecar_file(folder: Path, kind: str) -> Path:
    """Beside the lesson's folder, not in it, where a student could hand in a file of the same name."""
    return folder.with_name(f"{kind}{folder.name}.json")


def attempts_beside(folder: Path) -> Path:
    return folder.with_name(ATTEMPTS + folder.name)


def unused_hidden_name(path: Path) -> Path:
    """A free name beside it that starts with a dot, which grading does not read."""
    names = (path.with_name(f".earlier-{path.name}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def set_aside(path: Path) -> None:
    if path.exists():
        path.rename(unused_hidden_name(path))


def earlier_versions(path: Path) -> list[Path]:
    """The folders that were set aside from this place, oldest first. One may have been set aside twice."""
    pattern = re.compile(rf"(?:\.earlier-)+{re.escape(path.name)}((?:-\d+)+)")
    found = {
        one: match for one in path.parent.iterdir() if (match := pattern.fullmatch(one.name)) and one.is_dir()
    }
    return sorted(found, key=lambda one: [int(number) for number in found[one][1][1:].split("-")])
