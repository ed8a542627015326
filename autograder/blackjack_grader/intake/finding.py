"""Finds the lesson among the files that a student handed in. It only ever reads them."""

import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from blackjack_course.editions.folder import ARCHIVE
from blackjack_grader.intake.matching import similarity
from blackjack_grader.intake.reading import LARGEST_FILE, Cell, Unreadable, read_notebook
from blackjack_grader.intake.rebuilding import rebuild
from blackjack_grader.model.course import RECEIPTS
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import printable, short_list
from blackjack_grader.model.work import Work

MOST_FILES = 50
NOT_USED = "not used: only the notebook is graded."
# Canvas's number of a file, or a browser's number of a copy. Higher is newer.
_COPY_NUMBER = re.compile(r"^(\d+)_|\((\d+)\)|-(\d+)\.ipynb")


class OtherLesson(Unreadable):
    def __init__(self, found: Lesson, wanted: Lesson) -> None:
        super().__init__(f"it is lesson {found.name}, not {wanted.name}")
        self.found = found


def candidates(folder: Path) -> list[Path]:
    """The files worth trying, notebooks first. Links are left out: they could point at the answers."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")) and name != ARCHIVE)
        paths = [
            Path(parent, name) for name in sorted(names) if not name.startswith(".") and name not in RECEIPTS
        ]
        found += [path for path in paths if path.is_file() and not path.is_symlink()]
    return sorted(found, key=lambda path: not is_notebook(path.name))[:MOST_FILES]


def digest(folder: Path) -> str:
    """Changes whenever anything that grading would read changes."""
    total = hashlib.sha256()
    for path in candidates(folder):
        total.update(os.fsencode(path.relative_to(folder)) + hashlib.sha256(read_bounded(path)).digest())
    return total.hexdigest()


def take_in(folder: Path, lesson: Lesson, others: Sequence[Lesson] = ()) -> Work:
    """The student's work, or Unreadable. Of several copies, the newest of those with the most answers counts."""
    paths = candidates(folder)
    if not paths:
        raise Unreadable("No notebook was handed in.")
    works: dict[Path, Work] = {}
    failures: dict[Path, str] = {}
    for path in paths:
        if works and not is_notebook(path.name):
            break
        try:
            works[path] = recognise(read_bounded(path), lesson, others)
        except Unreadable as error:
            failures[path] = f"{printable(path.name)} cannot be graded: {error}."
    if not works:
        raise Unreadable(" ".join(list(failures.values())[:3]))

    def merit(path: Path) -> tuple[int, list[int], bool, list[int]]:
        return (
            works[path].answered,
            [int("".join(found)) for found in _COPY_NUMBER.findall(path.name)],
            path.name == lesson.path.name,
            [int(n) for n in re.findall(r"\d+", path.name)],
        )

    best = max(works, key=merit)
    name, notes = printable(best.relative_to(folder).as_posix()), []
    if len(works) > 1:
        notes.append(f"Of {len(works)} copies of the lesson, {name} was graded.")
    elif name != lesson.path.name:
        notes.append(f"{name} was recognised as {lesson.path.name}.")
    notes += [failure for path, failure in failures.items() if is_notebook(path.name)][:3]
    notes += _unused_modules([path for path in paths if path != best], lesson)
    return replace(works[best], notes=(*notes, *works[best].notes))


def _unused_modules(paths: Sequence[Path], lesson: Lesson) -> list[str]:
    """A note on Python files beside the notebook, but for those that were handed out with it and left alone."""
    given = {path.read_bytes() for path in lesson.files if path.suffix == ".py"}
    modules = [path for path in paths if path.suffix.lower() == ".py" and read_bounded(path) not in given]
    if not modules:
        return []
    names = short_list([printable(path.name) for path in modules], 5)
    verb = "was" if len(modules) == 1 else "were"
    return [f"{names} {verb} {NOT_USED} Code that an answer needs must be in one of its cells."]


def recognise(data: bytes, lesson: Lesson, others: Sequence[Lesson] = ()) -> Work:
    """One file's work, if it is this lesson; otherwise Unreadable, with the end of a sentence about the file."""
    cells, notes, edition = read_notebook(data)
    own = similarity(cells, lesson.slots)
    if own < 1:
        closest = max(others, key=lambda other: _likeness(cells, other), default=None)
        if closest and _likeness(cells, closest) > own:
            raise OtherLesson(closest, lesson)
        if not own:
            raise Unreadable(f"it is a notebook, but not lesson {lesson.name}")
    if any("BEGIN HIDDEN TESTS" in cell.source for cell in cells):
        notes.append("The notebook holds hidden tests, so it may be a copy of the instructor's version.")
    work = rebuild(cells, lesson, edition)
    return replace(work, notes=(*notes, *work.notes))


def lesson_in(paths: Iterable[Path], lesson: Lesson, lessons: Sequence[Lesson]) -> Lesson | None:
    """`lesson` if any file is a readable copy of it; failing that, another lesson that one of them is."""
    found = None
    for path in paths:
        try:
            recognise(read_bounded(path), lesson, lessons)
        except OtherLesson as error:
            found = found or error.found
        except Exception:
            # Whatever one student's file does, the class is taken in. Grading reports the cause.
            continue
        else:
            return lesson
    return found


def _likeness(cells: Sequence[Cell], lesson: Lesson) -> float:
    try:
        return similarity(cells, lesson.slots)
    except ValueError:
        # Another lesson that is half edited is no reason to stop grading this one.
        return 0.0


def is_notebook(name: str) -> bool:
    return ".ipynb" in name.lower()


def read_bounded(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, LARGEST_FILE) + 1)
