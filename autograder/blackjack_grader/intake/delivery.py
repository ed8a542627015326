"""Puts one student's files into submitted/, whole or not at all, with a note of where they came from."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from blackjack_grader.intake.folders import ORIGIN, set_aside, sidecar_file, unused_hidden_name
from blackjack_grader.model import stored
from blackjack_grader.model.course import TIMESTAMP, Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe

_READY, _INCOMING = ".ready-", ".incoming-"
FORMAT = 2


@dataclass(frozen=True)
class Origin:
    """`lms` is a system's name, or empty. `name`, `user` and `group` are as its download gave them.

    `attachment` is Canvas's id of the newest file, and `label` the start of Brightspace's names for the files.
    `time` of handing in is an ISO time; without an offset it is in the course's zone. `digest` is of the files as
    they were in the download. Only format 1 has an `extension`. The note beside a folder also names the `attempt`
    that it was filled with, and has the `stamp` that its timestamp.txt was left with.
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
    attempt: str = ""
    stamp: str = ""

    @classmethod
    def from_dict(cls, notes: Sequence[str] = (), **rest: Any) -> "Origin":
        return cls(**rest, notes=tuple(notes))


def read_origin(folder: Path) -> Origin | None:
    return stored.load(sidecar_file(folder, ORIGIN), Origin.from_dict, FORMAT) if folder.is_dir() else None


def read_stamp(place: Path) -> str:
    """The text of nbgrader's timestamp.txt, given as that file or as its folder. Empty if there is none."""
    path = place / TIMESTAMP if place.is_dir() else place
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return file.read(200).decode("utf-8-sig", errors="replace").strip()


def origins(course: Course, lesson: Lesson) -> dict[str, Origin]:
    """By student id, for the work that lies in submitted/."""
    folders = course.submitters(lesson)
    found = {formgrader_safe(name): read_origin(course.submitted(lesson, name)) for name in folders}
    return {id: origin for id, origin in found.items() if origin}


def write_origin(folder: Path, origin: Origin) -> None:
    stored.save(sidecar_file(folder, ORIGIN), asdict(origin), FORMAT)


def copy_files(files: Mapping[str, Path], folder: Path) -> None:
    folder.mkdir(parents=True)
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def deliver(folder: Path, files: Mapping[str, Path], origin: Origin) -> None:
    """Whatever was in the folder is set aside, once the copy is whole."""
    copy_files(files, folder.with_name(_INCOMING + folder.name))
    stored.save(sidecar_file(folder, _READY), asdict(origin), FORMAT)
    _finish(folder)


def finish_deliveries(course: Course) -> None:
    """After a crash. Half a copy is thrown away, since the attempt is still kept."""
    top = course.submissions
    for ready in sorted(top.glob(f"*/{_READY}*.json")):
        _finish(ready.with_name(ready.stem.removeprefix(_READY)))
    for draft in sorted(top.glob(f"*/{_INCOMING}*")):
        shutil.rmtree(draft)


def _finish(folder: Path) -> None:
    if (draft := folder.with_name(_INCOMING + folder.name)).exists():
        if before := read_origin(folder):
            # By this the old folder is known as an attempt that is kept already.
            write_origin(unused_hidden_name(folder), before)
        set_aside(folder)
        draft.rename(folder)
    sidecar_file(folder, _READY).replace(sidecar_file(folder, ORIGIN))
