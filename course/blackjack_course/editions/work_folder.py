"""Brings the released lessons into a student's folder."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from blackjack_course.editions import folder
from blackjack_course.editions.folder import ARCHIVE, Archive, read_notebook
from blackjack_course.editions.notebook import Notebook, as_bytes
from blackjack_course.editions.record import Edition, recorded
from blackjack_course.editions.student import update
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save


@dataclass
class Report:
    """Lines for the student. `faults` are about files that could not be updated."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    copies: Path | None = None


def update_folder(
    lessons: Sequence[Path], work: Path, *, add: bool = True, force: bool = False, announce: bool = False
) -> Report:
    """`lessons` are the released folders. Without `add`, those that `work` lacks are left out."""
    report, archive, ledger = Report(), Archive(work), folder.read_ledger(work)
    for lesson in lessons:
        if not (add or (work / lesson.name).is_dir()):
            continue
        if not force and _is_outdated(lesson, work):
            report.faults.append(
                f"{lesson.name} was left as it is: this handout has a version that you had before. "
                f"Use your newest handout, or go back with: blackjack update --force {work}"
            )
            continue
        for released in _files(lesson):
            name = released.relative_to(lesson.parent).as_posix()
            try:
                if not os.path.lexists(work / name):
                    save(work / name, released.read_bytes())
                    report.added.append(name)
                elif released.suffix == ".ipynb":
                    report.updated += _update_notebook(released, name, archive, announce)
                else:
                    report.updated += _update_file(released, name, archive, ledger.get(name))
            except (InputError, OSError) as error:
                cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
                report.faults.append(
                    f"{work / name} was left as it is: {cause}. For a fresh copy, rename it and run this again."
                )
                continue
            if released.suffix != ".ipynb":
                ledger[name] = folder.file_digest(released.read_bytes())
        report.updated += _update_renamed(lesson, archive, announce)
    folder.save_ledger(work, ledger)
    report.copies = archive.folder if archive.folder.exists() else None
    return report


def _files(lesson: Path) -> Iterator[Path]:
    for path in sorted(lesson.rglob("*")):
        if path.is_file() and not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(lesson).parts
        ):
            yield path


def _update_notebook(released: Path, name: str, archive: Archive, announce: bool) -> Iterator[str]:
    path = archive.root / name
    result = update(read_notebook(path), read_notebook(released), announce=announce)
    if result.changed:
        archive.replace(path, name, as_bytes(result.notebook))
        yield f"Updated {name}: {result.news or 'the text of its cells is the same.'}"


def _update_renamed(lesson: Path, archive: Archive, announce: bool) -> list[str]:
    """A student may work in `advisor-sam.ipynb`. The merge refuses notebooks that are not the lesson."""
    lines: list[str] = []
    for path in sorted((archive.root / lesson.name).glob("[!.]*.ipynb")):
        if not (lesson / path.name).exists():
            for released in lesson.glob("[!.]*.ipynb"):
                with suppress(InputError, OSError):
                    lines += _update_notebook(released, f"{lesson.name}/{path.name}", archive, announce)
    return lines


def _update_file(released: Path, name: str, archive: Archive, delivered: str | None) -> Iterator[str]:
    path, new = archive.root / name, released.read_bytes()
    match folder.merge_file(path, new, delivered):
        case "take":
            archive.replace(path, name, new)
            yield f"Updated {name}."
        case "conflict":
            yield f"Your {name} was kept. The lesson's version is {archive.put('new', name, new)}"


def _is_outdated(lesson: Path, work: Path) -> bool:
    """Whether the student has been updated from this very edition since it was installed.

    Editions carry no date, and last week's handout is still on the disk, ready to undo this week's corrections.
    """

    def is_from(notebook: Notebook, edition: Edition) -> bool:
        return (recorded(notebook) or Edition()).fingerprints == edition.fingerprints

    for released in lesson.glob("[!.]*.ipynb"):
        name = released.relative_to(lesson.parent)
        with suppress(InputError, OSError):
            copies = [run / "before" / name for run in (work / ARCHIVE).glob("*")]
            later = [
                copy for copy in copies if copy.is_file() and copy.stat().st_mtime > released.stat().st_mtime
            ]
            if later and not is_from(
                read_notebook(work / name), edition := Edition.of(read_notebook(released))
            ):
                return any(is_from(read_notebook(copy), edition) for copy in later)
    return False
