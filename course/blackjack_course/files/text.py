"""Turns a file's bytes into text."""

import codecs
import re

from charset_normalizer import CharsetMatch, from_bytes

# What spreadsheets and editors save in, likeliest first.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "mac_roman"]
_ENCODINGS += ["cp932", "cp949", "cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "cp950"]
# A few names are too little for the library's statistics, so these marks of a wrong reading count first.
_MISREAD = re.compile(
    r"[^\w\s -~‘’“”«»–—…•€£°§·½×]|[ˆƒ\uff66-\uff9f]"  # a rare sign
    r"|\w[‘“”«»–—…•€£°§·½×]\w"  # a common one inside a word
    r"|[a-z][À-ÞŒŠŽŸ]|[A-Z][À-ÞŒŠŽŸ][a-z]|[À-ÿ]{3}"  # a stray capital, or three accents in a row
    r"|[A-Za-z][^\0-ɏ\W]|[^\0-ɏ\W][a-z]"  # two scripts in one word
)


def decode_text(data: bytes) -> str:
    """The text in a file's bytes, without its byte-order mark."""
    data = data.removeprefix(codecs.BOM_UTF8)
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf"))
    return data.decode(min(readings, key=_doubt).encoding, errors="replace").lstrip("\ufeff")


def _doubt(reading: CharsetMatch) -> tuple[bool, int, float, int]:
    """Clean UTF-8, or a byte-order mark, is never an accident."""
    text = str(reading)[:200_000].rstrip("\0")
    is_sure = reading.bom or (reading.encoding == "utf_8" and "\0" not in text)
    return not is_sure, len(_MISREAD.findall(text)), reading.chaos, _ENCODINGS.index(reading.encoding)
