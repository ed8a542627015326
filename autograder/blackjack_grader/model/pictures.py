"""Pictures from students' notebooks, as data URIs. Only formats that cannot hold a script or a link are kept."""

import base64
import binascii

LARGEST_PICTURE = 5_000_000
ALL_PICTURES = 15_000_000
MOST_PICTURES = 60
_STARTS = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif"}
KINDS = tuple(_STARTS.values())


class PictureBudget:
    """Lets pictures through until one notebook, or one piece of text, has had its share."""

    def __init__(self) -> None:
        self._bytes, self._pictures = ALL_PICTURES, MOST_PICTURES

    def admit(self, data: bytes) -> str:
        """A data URI, or "" if it is no picture or is past a limit. Its own bytes say what kind it is."""
        kind = next((kind for start, kind in _STARTS.items() if data.startswith(start)), None)
        if not kind or not self._pictures or len(data) > min(LARGEST_PICTURE, self._bytes):
            return ""
        self._bytes -= len(data)
        self._pictures -= 1
        return data_uri(kind, data)

    def admit_base64(self, text: str) -> str:
        if not self._pictures or len(text) > 2 * min(LARGEST_PICTURE, self._bytes):
            return ""
        try:
            return self.admit(base64.b64decode(text))
        except (binascii.Error, ValueError):
            return ""


def data_uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def as_bundle(uri: str) -> dict[str, str]:
    """The picture as a notebook stores it."""
    kind, _, data = uri.removeprefix("data:").partition(";base64,")
    return {kind: data}


def from_bundle(bundle: dict[str, str]) -> str:
    """The picture in an output or an attachment that we wrote ourselves, or ""."""
    return next((f"data:{kind};base64,{''.join(bundle[kind])}" for kind in KINDS if kind in bundle), "")
