"""Turns a user's file into text."""

import codecs
from importlib.resources.abc import Traversable

# What spreadsheets and editors save in. Mac Roman is left out, since chardet cannot tell it from cp1252.
_ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_ENCODINGS += ["cp932", "cp949", "cp950", "gb18030", "cp1251", "cp1253", "cp1255", "cp1256"]
# Below this chardet has no evidence, as with one or two accents, and would read André as Andrй.
_LEAST_CONFIDENCE = 0.03


def encoding_of(data: bytes) -> str:
    """Python's name for it. chardet names none for what starts like a picture or an archive."""
    # chardet's models take 37 MB and a tenth of a second, and nearly every file is UTF-8. Only UTF-16 has zeros.
    if b"\0" not in data and data.decode(errors="replace").encode() == data:
        return "utf-8"
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return (found["encoding"] or "utf-8") if found["confidence"] >= _LEAST_CONFIDENCE else "cp1252"


def decode_text(data: bytes) -> str:
    """The text in a file's bytes, without its byte-order mark."""
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.decode(encoding_of(data), errors="replace").lstrip("\ufeff")


def read_text(path: Traversable) -> str:
    """Every line ends in \\n, whichever system saved the file."""
    return decode_text(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
