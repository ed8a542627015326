"""All the text that a file holds, however it is packed or encoded."""

import base64
import bz2
import gzip
import html
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

from blackjack_course.files.text import decode_text

MOST_BYTES = 200_000_000
MOST_LAYERS = 8
# Guessing an encoding is slow, so a larger file is read as Unicode only.
_MOST_GUESSED = 1_000_000
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_CANNOT_OPEN = {b"7z\xbc\xaf": "7z", b"Rar!\x1a": "RAR", b"\x28\xb5\x2f\xfd": "Zstandard"}
_DAMAGED = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError)
_BASE64 = re.compile(r"[A-Za-z0-9+/]{76,}(?:(?:\r?\n|\\n)[A-Za-z0-9+/]+)*")
_TAG = re.compile(r"<[/a-zA-Z][^<>]*>")


class UnsearchableFile(Exception):
    """The file cannot be searched. The message ends a sentence about it."""


def texts_in(data: bytes, most_bytes: int = MOST_BYTES) -> Iterator[str]:
    """Each way to read the file, and the files inside it. Workbooks and Word's documents are zip archives."""
    room = most_bytes

    def take(stream: IO[bytes]) -> bytes:
        nonlocal room
        content = stream.read(room + 1)
        if (room := room - len(content)) < 0:
            raise UnsearchableFile(f"is past the limit of {most_bytes // 10**6} MB, unpacked")
        return content

    def read(content: bytes, layer: int) -> Iterator[str]:
        if layer > MOST_LAYERS:
            raise UnsearchableFile(f"is packed more than {MOST_LAYERS} times over")
        is_archive = False
        try:
            for member in _members(content):
                is_archive = True
                yield from read(take(member), layer + 1)
        except _DAMAGED as error:
            raise UnsearchableFile("is an archive that is damaged or has a password") from error
        if not is_archive:
            yield from _readings(content)
            for encoded in _BASE64.findall(content.decode("latin-1")):
                digits = re.sub(r"\\n|\s", "", encoded)
                # Most such runs are not Base64 at all, so one that cannot be read is no fault of the file.
                try:
                    yield from read(base64.b64decode(digits + "A" * (-len(digits) % 4)), layer + 1)
                except UnsearchableFile:
                    continue

    yield from read(take(io.BytesIO(data)), 0)


def _members(data: bytes) -> Iterator[IO[bytes]]:
    for start, kind in _CANNOT_OPEN.items():
        if data.startswith(start):
            raise UnsearchableFile(f"is a {kind} archive, which cannot be searched for answers (a zip can)")
    if opener := next((opener for start, opener in _COMPRESSED.items() if data.startswith(start)), None):
        yield opener(io.BytesIO(data))
    elif data.startswith(b"ustar", 257):
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            yield from filter(None, (tar.extractfile(member) for member in tar if member.isfile()))
    elif zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from map(archive.open, archive.infolist())


def _readings(data: bytes) -> Iterator[str]:
    # Without its zero bytes, the Latin text in UTF-16 and in binary files reads as UTF-8.
    texts = {data.replace(b"\0", b"").decode(errors="ignore")}
    if len(data) <= _MOST_GUESSED and not data.isascii():
        texts.add(decode_text(data))
    for text in texts:
        yield text
        if "</" in text:
            # A tag may stand between two words, or inside one.
            yield from (html.unescape(_TAG.sub(gap, text)) for gap in ("", " "))
