"""Puts one student's files into submitted/, whole or not at all, with a note of where they came from."""

import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from blackjack_grader.intake.folders import ORIGIN, aside, note_beside, set_aside
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe

_READY, _INCOMING = ".ready-", ".incoming-"


@dataclass(frozen=True)
class Origin:
    """`lms` is a system's name, or empty. `name`, `user` and `group` are as its download gave them.

    `attachment` is Canvas's id of the newest file, and `label` the start of Brightspace's names for the files.
    `time` of handing in and the end of an `extension` are ISO times; without an offset they are in the course's zone.
    `digest` is of the files as they were in the download.
    """

    lms: str = ""
    name: str = ""
    user: str = ""
    attachment: int = 0
    late: bool = False
    digest: str = ""
    notes: tuple[str, ...] = ()
    time: str = ""
    extension: str = ""
    group: str = ""
    label: str = ""


def read_origin(folder: Path) -> Origin | None:
    def build(notes: list[str], **rest: Any) -> Origin:
        return Origin(**rest, notes=tuple(notes))

    return stored.load(note_beside(folder, ORIGIN), build) if folder.is_dir() else None


def origins(course: Course, lesson: Lesson) -> dict[str, Origin]:
    """By student id, for the work that came from a download."""
    folders = course.submitters(lesson)
    found = {formgrader_safe(name): read_origin(course.submitted(lesson, name)) for name in folders}
    return {id: origin for id, origin in found.items() if origin}


def write_origin(folder: Path, origin: Origin) -> None:
    stored.save(note_beside(folder, ORIGIN), asdict(origin))


def deliver(folder: Path, files: Mapping[str, Path], origin: Origin) -> None:
    """Whatever was in the folder is set aside, once the copy is whole."""
    draft = folder.with_name(_INCOMING + folder.name)
    draft.mkdir(parents=True)
    for name, source in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, draft / name)
    stored.save(note_beside(folder, _READY), asdict(origin))
    _finish(folder)


def finish_deliveries(course: Course) -> None:
    """After a crash. Half a copy is thrown away, since the download still has it."""
    top = course.submissions
    for ready in sorted(top.glob(f"*/{_READY}*.json")):
        _finish(ready.with_name(ready.stem.removeprefix(_READY)))
    for draft in sorted(top.glob(f"*/{_INCOMING}*")):
        shutil.rmtree(draft)


def _finish(folder: Path) -> None:
    if (draft := folder.with_name(_INCOMING + folder.name)).exists():
        if before := read_origin(folder):
            # By this the old work is known, should a later download bring it again.
            write_origin(aside(folder), before)
        set_aside(folder)
        draft.rename(folder)
    note_beside(folder, _READY).replace(note_beside(folder, ORIGIN))
