"""Drives lesson 09's recursion, and notices when it repeats its work."""

import sys
from types import FrameType
from typing import Any

# With a cache, the lowest hand needs about a thousand calls; without one, up to millions.
MOST_CALLS = 15_000


class _TooManyCalls(BaseException):
    """Not an Exception, so that the answer's own `except` lets it through."""


def within_calls(answer: Any, *args: Any) -> dict[str, Any]:
    """The answer's value, or nothing if it takes too many calls. Counting, unlike timing, is the same everywhere."""
    calls = 0

    def count(frame: FrameType, event: str, arg: Any) -> None:
        nonlocal calls
        # Only the answer's own calls count, so that a library's inner workings do not.
        calls += event == "call" and frame.f_globals is home
        if calls > MOST_CALLS:
            raise _TooManyCalls

    home = getattr(getattr(answer, "__wrapped__", answer), "__globals__", None)
    before = sys.getprofile()
    sys.setprofile(count)
    try:
        return {"value": answer(*args)}
    except _TooManyCalls:
        return {}
    finally:
        sys.setprofile(before)
