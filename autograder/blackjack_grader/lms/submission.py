"""One piece of work in a download, and which of its files are copied under which names."""

from dataclasses import dataclass, field
from pathlib import Path

from blackjack_grader.intake.delivery import Origin
from blackjack_grader.intake.finding import is_notebook
from blackjack_grader.intake.unpacking import Entry, is_zip
from blackjack_grader.model.course import RECEIPTS
from blackjack_grader.model.names import file_name
from blackjack_grader.model.student import Student


@dataclass(frozen=True)
class File:
    """`parts` is where it goes in the student's folder."""

    entry: Entry
    parts: tuple[str, ...]


@dataclass(frozen=True)
class Submission:
    """`people` are those who handed it in, as the download describes them."""

    origin: Origin
    people: tuple[Student, ...]
    files: list[File] = field(default_factory=list)

    def to_copy(self) -> dict[str, Path]:
        """By their safe names in the student's folder."""
        files: dict[str, Path] = {}
        used_files: set[str] = set()
        used_folders: set[str] = set()
        for number, file in enumerate(self.files):
            if not file.entry.content:
                continue
            parts = [file_name(part) for part in (*file.parts[:-1][:4], file.parts[-1])]
            folders = {"/".join(parts[:end]).casefold() for end in range(1, len(parts))}
            name = "/".join(parts)
            # The time of handing in is not for a student to upload.
            forged = parts[0].casefold() in RECEIPTS and (bool(self.origin.lms) or len(parts) > 1)
            if (
                forged
                or folders & used_files
                or name.casefold() in used_files
                or name.casefold() in used_folders
            ):
                # No safe name holds a #, so this one is free.
                name, folders = f"{number}#{parts[-1]}", set()
            used_files.add(name.casefold())
            used_folders |= folders
            files[name] = file.entry.content
        return files


def may_be_work(entry: Entry) -> bool:
    return is_notebook(entry.parts[-1]) or is_zip(entry.parts[-1])


def unplaced_line(entry: Entry, reason: str) -> str:
    return f"{entry.path}: {entry.problem or reason}"
