"""Names and ids: made safe to store, and reduced to what two spellings of one name share."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath

LONGEST_BYTES = 100
# Refused by some file system, or special in nbgrader's globs and in Formgrader's addresses.
_SPECIAL = re.compile(r"[/:*?|\[\]#%]")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_LOOKALIKES = str.maketrans({"<": "‹", ">": "›", '"': "”", "\\": "∖"})


def formgrader_safe(name: str) -> str:
    """A student's id or name, fit for the gradebook: Formgrader puts those into its pages unescaped."""
    return "".join(char if char.isprintable() else "_" for char in name).translate(_LOOKALIKES)


def printable(text: str) -> str:
    """Text that can be stored and shown: no control characters, no halves of surrogate pairs."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(char if char.isprintable() or char in "\n\t" else " " for char in text)


def clean_name(text: str) -> str:
    """Fit for the gradebook. macOS stores an accent apart from its letter, so they are joined again."""
    return formgrader_safe(unicodedata.normalize("NFC", " ".join(text.split())))[:128]


def folder_name(text: str) -> str:
    """Fit for the gradebook, and as a file's or folder's name on any system."""
    name = _SPECIAL.sub("_", clean_name(text)).encode()[:LONGEST_BYTES].decode(errors="ignore").strip(". ")
    return f"_{name}" if not name or _DEVICE.match(name) else name


def file_name(text: str) -> str:
    """As `folder_name`, but a long name keeps its ending."""
    suffix = PurePosixPath(text).suffix
    if not re.fullmatch(r"\.[A-Za-z0-9]{1,8}", suffix):
        return folder_name(text)
    return folder_name(text.removesuffix(suffix)) + suffix


def words(name: str) -> list[str]:
    """In small letters, without accents or punctuation."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_PLAIN_LETTERS)
    return "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in bare).split()


def spellings(name: str) -> set[str]:
    """The name run together, starting from each of its words: Canvas writes Ann van Dyk as vandykann."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def short_list(labels: Sequence[str], most: int = 12) -> str:
    return ", ".join(labels[:most]) + (f" and {len(labels) - most} more" if len(labels) > most else "")
