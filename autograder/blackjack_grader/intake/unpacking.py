"""Lists the files of a download, with the zips in it opened as if they were folders. It only reads the download.

Members are unpacked under numbers, so no name in an archive ever reaches the file system from here.
"""

import os
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from blackjack_course.editions.folder import ARCHIVE
from blackjack_course.errors import InputError

LARGEST_DOWNLOAD = 2_000_000_000
MOST_FILES = 50_000
# Of one file, and of all that one student's zip unpacks to.
LARGEST_PART = 200_000_000
MOST_FILES_IN_PART = 5_000
DEEPEST_ZIP = 3
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r", ARCHIVE}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


@dataclass(frozen=True)
class Entry:
    """`parts` is its path in the download. There is either a `content` to copy, or a `problem`."""

    parts: tuple[str, ...]
    content: Path | None = None
    problem: str = ""

    @property
    def path(self) -> str:
        return "/".join(self.parts)


class _Refused(Exception):
    """An archive is not opened. The text ends a sentence about it."""


@dataclass
class _SizeBudget:
    size: int
    files: int

    def __post_init__(self) -> None:
        self._limit = f"{self.size // 10**6:,} MB or {self.files:,} files"

    def take(self, size: int, files: int) -> None:
        if size > self.size or files > self.files:
            raise _Refused(f"it unpacks to more than the limit of {self._limit}")
        self.size, self.files = self.size - size, self.files - files


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def unpack(download: Path, scratch: Path) -> tuple[list[Entry], list[str]]:
    """The files, and a line for each that was refused because its path leads out of the download."""
    unpacker = _Unpacker(scratch)
    try:
        if download.is_dir():
            entries = list(unpacker.folder(download))
        elif not download.is_file():
            raise InputError(f"There is no folder or file {download}: check its name.")
        elif download.suffix.lower() == ".ipynb":
            entries = [_file((_composed(download.name),), download.resolve())]
        else:
            entries = unpacker.archive(Entry((), download), [unpacker.whole])
    except _Refused as reason:
        raise InputError(
            f"{download} cannot be taken in: {reason}. Download it again, in parts if it is large, as a zip."
        ) from None
    # A zip that is alone in the download is the download, wrapped once more.
    opened = unpacker.opened(entries, [unpacker.whole], 1, wrapped=len(entries) == 1)
    return sorted(opened, key=lambda entry: entry.parts), unpacker.refused


class _Unpacker:
    def __init__(self, scratch: Path) -> None:
        self.whole = _SizeBudget(LARGEST_DOWNLOAD, MOST_FILES)
        self.refused: list[str] = []
        self._places = (scratch / str(number) for number in count())

    def folder(self, top: Path) -> Iterator[Entry]:
        def unlisted(error: OSError) -> None:
            self.refused.append(f"{error.filename}: it cannot be read ({error.strerror})")

        for parent, folders, names in os.walk(top, onerror=unlisted):
            folders[:] = sorted(name for name in folders if not _is_clutter([name]))
            links = [name for name in folders if os.path.islink(os.path.join(parent, name))]
            for path in (Path(parent, name) for name in sorted(names + links) if not _is_clutter([name])):
                entry = _file(tuple(map(_composed, path.relative_to(top).parts)), path)
                self.whole.take(path.stat().st_size if entry.content else 0, 1)
                yield entry

    def opened(
        self, entries: Iterable[Entry], allowances: list[_SizeBudget], depth: int, wrapped: bool = False
    ) -> Iterator[Entry]:
        for entry in entries:
            if not entry.content or not is_zip(entry.parts[-1]):
                yield entry
                continue
            own = allowances
            if len(own) == 1 and not wrapped:
                own = [_SizeBudget(LARGEST_PART, MOST_FILES_IN_PART), *allowances]
            try:
                if depth > DEEPEST_ZIP:
                    raise _Refused(f"it lies inside more than {DEEPEST_ZIP} zips")
                inside = self.archive(entry, own) or [Entry(entry.parts, problem="it is empty")]
            except _Refused as reason:
                inside = [Entry(entry.parts, problem=str(reason))]
            yield from self.opened(inside, own, depth + 1)

    def archive(self, entry: Entry, allowances: list[_SizeBudget]) -> list[Entry]:
        assert entry.content
        try:
            archive = zipfile.ZipFile(entry.content)
        except (*_DAMAGE, OSError):
            raise _Refused("it is damaged, or is not a zip") from None
        with archive:
            members = []
            for member in archive.infolist():
                name = _member_name(member)
                parts = tuple(part for part in name.split("/") if part not in ("", "."))
                if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
                    self.refused.append(f"{'/'.join((*entry.parts, name))}: its path leads out of the folder")
                elif parts and not name.endswith("/") and not _is_clutter(parts):
                    members.append((member, Entry((*entry.parts, *parts))))
            # The sizes that an archive states can be trusted: zipfile reads no further.
            for allowance in allowances:
                allowance.take(sum(member.file_size for member, _ in members), len(members))
            return [self._member(archive, member, inner) for member, inner in members]

    def _member(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, entry: Entry) -> Entry:
        problem = _problem(member.external_attr >> 16, member.file_size)
        if member.flag_bits & 1:
            problem = "it has a password"
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods can fill the memory before any size is looked at.
            problem = "it is packed by an unusual method"
        elif member.header_offset < 0:
            problem = "it is damaged"
        if problem:
            return replace(entry, problem=problem)
        place = next(self._places)
        try:
            with archive.open(member) as packed, place.open("wb") as file:
                shutil.copyfileobj(packed, file)
        except _DAMAGE:
            return replace(entry, problem="it is damaged")
        return replace(entry, content=place)


def _file(parts: tuple[str, ...], path: Path) -> Entry:
    status = path.lstat()
    problem = _problem(status.st_mode, status.st_size)
    if not problem and not os.access(path, os.R_OK):
        problem = "it cannot be read"
    return Entry(parts, None if problem else path, problem)


def _problem(mode: int, size: int) -> str:
    if stat.S_ISLNK(mode):
        return "it is a link"
    if stat.S_ISFIFO(mode) and not size or stat.S_ISSOCK(mode) or stat.S_ISCHR(mode) or stat.S_ISBLK(mode):
        return "it is not an ordinary file"
    return f"it is larger than the limit of {LARGEST_PART // 10**6} MB" if size > LARGEST_PART else ""


def _is_clutter(parts: Iterable[str]) -> bool:
    return any(part.startswith((".", "~$")) or part.lower() in _CLUTTER for part in parts)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:
        # macOS and Canvas write UTF-8 without saying so, and zipfile then reads it as the old DOS code page.
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            name = member.filename
    return _composed(name).replace("\\", "/")


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\ud800-\udfff]", "\ufffd", name))
