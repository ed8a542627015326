"""Takes values out of a notebook's JSON, whatever shape it turns out to have."""

import re
from typing import Any

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def get(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_of(value: Any) -> str:
    if isinstance(value, list):
        value = "".join(line for line in value if isinstance(line, str))
    if not isinstance(value, str):
        return ""
    if "\x00" in value or not value.isascii():
        value = _UNSTORABLE.sub("\ufffd", value)
    return value.replace("\r\n", "\n").replace("\r", "\n")
