"""Attempts as they are kept: in submitted/<student>/.attempts-<lesson>/, a folder of files and a record for each."""

import hashlib
import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from blackjack_course.files.saving import replacing
from blackjack_grader.intake.delivery import Origin, copy_files
from blackjack_grader.intake.finding import digest
from blackjack_grader.intake.folders import attempts_beside
from blackjack_grader.model import stored
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.student import Student


@dataclass(frozen=True)
class Attempt:
    """One handing in of one student or group. Its files are never changed."""

    student: str
    folder: Path
    origin: Origin
    # The digest of the files that grading reads.
    content: str
    # When each download that held it was made, in seconds since 1970, earliest first.
    seen: tuple[float, ...]
    # Who the download said had handed it in, and the files' paths there.
    people: tuple[Student, ...] = ()
    paths: tuple[str, ...] = ()
    # It was given alone, in place of a download.
    emailed: bool = False
    # An earlier version took it in. Then `seen` has only its place in the order in which that happened.
    migrated: bool = False
    # How many times the instructor had edited it in submitted/.
    revision: int = 0
    # Whether it holds a copy of the lesson that can be read. That is found out once there is another attempt.
    readable: bool | None = None

    # The rest is what the instructor has said: its time, that it counts, that it is this student's, that it is
    # this student's although the download has it under another's id, and that it was moved out of submitted/.
    handed_in: str = ""
    chosen: bool = False
    confirmed: bool = False
    refiled: bool = False
    withdrawn: bool = False


def is_same_upload(one: Origin, other: Origin) -> bool:
    """Do two downloads describe one handing in? Only one of them may know its time."""

    def facts(origin: Origin) -> tuple[object, ...]:
        return origin.lms, origin.user or origin.name, origin.attachment, origin.digest

    return facts(one) == facts(other) and (one.time == other.time or not (one.time and other.time))


def files_in(folder: Path) -> dict[str, Path]:
    """By their names in it. Links are left out: they could point at the answers."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def files_digest(files: Mapping[str, Path]) -> str:
    total = hashlib.sha256()
    for name in sorted(files):
        with files[name].open("rb") as file:
            total.update(name.encode(errors="replace") + hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def load(submitted: Path) -> list[Attempt]:
    """Those that are kept beside a student's folder for a lesson."""
    return [_read(path) for path in sorted(attempts_beside(submitted).glob("[!.]*.json"))]


def add(submitted: Path, attempt: Attempt, files: Mapping[str, Path]) -> Attempt:
    """The record is written last, so files without one are what a killed command left."""
    facts = ascii((attempt.origin, attempt.content, attempt.seen, attempt.revision))
    folder = attempts_beside(submitted) / hashlib.sha256(facts.encode()).hexdigest()[:12]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with replacing(folder) as draft:
        copy_files(files, draft)
    student = formgrader_safe(submitted.parent.name)
    return _write(replace(attempt, student=student, folder=folder, content=digest(folder)))


def update(attempt: Attempt, **changes: Any) -> Attempt:
    """Changes its record as that is stored, without what the rule has worked out since."""
    return _write(replace(_read(attempt.folder.with_suffix(".json")), **changes))


def move(attempt: Attempt, submitted: Path) -> Attempt:
    """To another student."""
    record = attempt.folder.with_suffix(".json")
    folder = attempts_beside(submitted) / attempt.folder.name
    shutil.copytree(attempt.folder, folder, dirs_exist_ok=True)
    record.replace(folder.with_suffix(".json"))
    shutil.rmtree(attempt.folder)
    return _read(folder.with_suffix(".json"))


def _write(attempt: Attempt) -> Attempt:
    record = {name: value for name, value in asdict(attempt).items() if name not in ("student", "folder")}
    stored.save(attempt.folder.with_suffix(".json"), record)
    return attempt


def _read(path: Path) -> Attempt:
    def build(
        origin: dict[str, Any], seen: list[float], people: list[dict[str, Any]], paths: list[str], **rest: Any
    ) -> Attempt:
        return Attempt(
            formgrader_safe(path.parents[1].name),
            path.with_suffix(""),
            Origin.from_dict(**origin),
            seen=tuple(map(float, seen)),
            people=tuple(map(Student.from_dict, people)),
            paths=tuple(paths),
            **rest,
        )

    attempt = stored.load(path, build)
    assert attempt
    return attempt
