"""Tells the student's frames from ours, and describes a crash by the student's own line."""

import linecache
import os
import sysconfig
import traceback
from types import FrameType

_LIBRARIES = (
    "<frozen",
    os.path.dirname(traceback.__file__),  # in a browser, the standard library is in a zip file
    *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
)
LONGEST_TEXT = 300


def is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("blackjack_")


def is_students(frame: FrameType) -> bool:
    return not is_ours(frame) and not frame.f_code.co_filename.startswith(_LIBRARIES)


def shorten(text: str, most: int = LONGEST_TEXT) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def last_student_frame(error: BaseException) -> tuple[FrameType, int] | None:
    frames = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if is_students(frame)]
    return frames[-1] if frames else None


def describe_place(frame: FrameType, line: int | None) -> str:
    code = frame.f_code
    text = shorten(linecache.getline(code.co_filename, line or 0).strip(), 160)
    place = f"line {line} of the cell" + ("" if code.co_name.startswith("<") else f", in {code.co_name}")
    return f"{place}: {text}" if text else place


def describe_crash(error: BaseException) -> str:
    """The error on one line and, on a second, the student's line that led to it."""
    if isinstance(error, SyntaxError):
        line = shorten((error.text or "").strip(), 160)
        return (
            f"{type(error).__name__}: {shorten(str(error.msg))}\nat line {error.lineno} of the cell: {line}"
        )
    try:
        detail = shorten(" ".join(str(error)[: 2 * LONGEST_TEXT].split()))
    except Exception:
        detail = ""
    summary = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    place = last_student_frame(error)
    return f"{summary}\nat {describe_place(*place)}" if place else summary
