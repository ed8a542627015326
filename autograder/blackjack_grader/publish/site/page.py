"""What the course adds to JupyterLite: scripts in its page, and a small package in its Python."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from blackjack_course.files.saving import save
from blackjack_grader.model.lesson_files import files_under

PACKAGE = "blackjack_site"
STARTUP = f"{PACKAGE}/startup.py"

_TEMPLATES = Path(__file__).parent.parent / "templates" / "site"


def package_files() -> dict[str, bytes]:
    return {f"{PACKAGE}/{name}": data for name, data in _read(Path(__file__).parent / "in_pyodide").items()}


def add_scripts(site: Path, files: Mapping[str, bytes], wheel: str, pyodide: str) -> None:
    """The page finds them through course.json, which changes whenever anything that a student gets does."""
    scripts = _read(_TEMPLATES / "page")
    # Other scripts have another address, so a browser's cache never mixes two versions of them.
    folder = f"course-{_digest(scripts)}"
    for name, data in scripts.items():
        save(site / folder / name, data)
    course = {
        "scripts": folder,
        "wheel": wheel,
        "pyodide": pyodide,
        "notebooks": sorted(name for name in files if name.endswith(".ipynb")),
        "files": _digest(files),
    }
    save(site / "course.json", json.dumps(course, indent=1))
    page, loader = site / "lab" / "index.html", (_TEMPLATES / "loader.html").read_text("utf-8")
    save(page, page.read_text("utf-8").replace("<script", f"{loader}<script", 1))


def _read(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in files_under(folder)}


def _digest(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:8]
