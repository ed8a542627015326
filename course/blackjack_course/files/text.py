"""Turns a file's bytes into text."""

import codecs

from charset_normalizer import CharsetMatch, from_bytes

# What spreadsheets and editors save in, likeliest first. A few names are too little to tell more apart.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "mac_roman"]
_ENCODINGS += ["cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "cp932", "cp949", "cp950"]


def decode_text(data: bytes) -> str:
    """The text in a file's bytes, without its byte-order mark."""
    return data.removeprefix(codecs.BOM_UTF8).decode(encoding_of(data), errors="replace").lstrip("\ufeff")


def encoding_of(data: bytes) -> str:
    """Python's usual name for the encoding, such as utf-8, utf-16 or cp1252."""
    readings = from_bytes(data.removeprefix(codecs.BOM_UTF8), cp_isolation=_ENCODINGS, threshold=float("inf"))
    return codecs.lookup(min(readings, key=_doubt).encoding).name


def _doubt(reading: CharsetMatch) -> tuple[bool, float, int]:
    """Clean UTF-8 is never an accident. Of the other readings, the one that looks most like text wins."""
    clean_utf8 = reading.encoding == "utf_8" and "\0" not in str(reading).rstrip("\0")
    return not clean_utf8, reading.chaos, _ENCODINGS.index(reading.encoding)
