"""Turns a file's bytes into text."""

import codecs
import re

# What spreadsheets and editors save in.
_ENCODINGS = ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_ENCODINGS += ["mac-roman", "cp932", "cp949", "cp950", "gb18030", "cp1251", "cp1253", "cp1255", "cp1256"]
# One accent is too little for chardet's statistics, which may put Andrй or AndrÈ before André.
_MISSPELT = re.compile(
    r"[A-Za-z][^\0-\xa0À-ž’”…–—ªº°]|[^\0-\xa0À-ž‘’“–—][a-z]|[a-z][À-ÞŒŠŽŸ]|\w[À-ÞŒŠŽŸ][a-z]|[^\w.!?]”"
)


def decode_text(data: bytes) -> str:
    """The text in a file's bytes, without its byte-order mark."""
    import chardet  # It takes a tenth of a second, and most lessons read no file.

    data = data.removeprefix(codecs.BOM_UTF8)
    guesses = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=_ENCODINGS, max_bytes=len(data) + 1
    )
    readings = (data.decode(guess["encoding"] or "utf-8", errors="replace") for guess in guesses)
    return min(readings, key=lambda text: len(_MISSPELT.findall(text, 0, 200_000))).lstrip("\ufeff")
