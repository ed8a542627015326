"""Compares and shows plain values the way a fair marker would."""

import json
import math
from itertools import islice
from typing import Any

from blackjack_course.checks.running.crashes import shorten

MOST_SHOWN = 14


def is_array(value: Any) -> bool:
    return hasattr(value, "dtype") and getattr(value, "ndim", 0) > 0


def _unwrapped(value: Any) -> Any:
    return value.tolist() if hasattr(value, "dtype") else value


def same(got: Any, expected: Any) -> bool:
    """Equal, but 12 is 12.0, 1 is True, rounding is forgiven, and lists, tuples and arrays are alike."""
    if type(got) is type(expected) and type(got) in (str, bool):
        return bool(got == expected)
    if is_array(got) and is_array(expected):
        if got.shape != expected.shape:
            return False
        if got.dtype.kind == expected.dtype.kind and (got == expected).all():
            return True
    got, expected = _unwrapped(got), _unwrapped(expected)
    if isinstance(expected, bool):
        return isinstance(got, int) and got == expected
    if isinstance(expected, int | float):
        return isinstance(got, int | float) and math.isclose(got, expected, rel_tol=1e-9, abs_tol=1e-12)
    if isinstance(expected, list | tuple):
        return isinstance(got, list | tuple) and len(got) == len(expected) and all(map(same, got, expected))
    if isinstance(expected, dict):
        has_keys = isinstance(got, dict) and got.keys() == expected.keys()
        return has_keys and all(same(got[key], value) for key, value in expected.items())
    return type(got) is type(expected) and bool(got == expected)


def size(value: Any) -> int:
    """How much there is to read in a value."""
    if is_array(value):
        return int(value.size)
    if isinstance(value, dict):
        value = list(value.values())
    return sum(map(size, value)) if isinstance(value, list | tuple | set) else 1


def show(value: Any, most: int = 240) -> str:
    """The value as a student would type it, cut short if it is long."""
    return shorten(_show(value, 4), most)


def _show(value: Any, depth: int) -> str:
    if is_array(value):
        if value.size > 3 * MOST_SHOWN:
            return f"<array of shape {value.shape}>"
        return f"np.array({_show(value.tolist(), depth)})"
    value = _unwrapped(value)
    if isinstance(value, str):
        return json.dumps(shorten(value, 120), ensure_ascii=False)
    if isinstance(value, float):
        return repr(float(f"{value:.10g}"))
    if not isinstance(value, list | tuple | set | dict):
        return repr(value)
    if depth == 0:
        return "…"
    items = [_show(item, depth - 1) for item in islice(value, MOST_SHOWN)]
    if isinstance(value, dict):
        items = [f"{key}: {_show(item, depth - 1)}" for key, item in zip(items, value.values(), strict=False)]
    left, right = {list: ("[", "]"), tuple: ("(", ")")}.get(type(value), ("{", "}"))
    return left + ", ".join(items + ["…"] * (len(value) > MOST_SHOWN)) + right


def alike(got: Any, expected: Any) -> bool:
    """The same but for its form: capitals and spaces, a number written as text, or rounding."""
    got, expected = _unwrapped(got), _unwrapped(expected)
    if isinstance(expected, list | tuple):
        return isinstance(got, list | tuple) and len(got) == len(expected) and all(map(alike, got, expected))
    if isinstance(expected, dict) and isinstance(got, dict):
        loose = {_loosely(key): value for key, value in got.items()}
        has_keys = len(got) == len(expected) and loose.keys() == set(map(_loosely, expected))
        return has_keys and all(alike(loose[_loosely(key)], value) for key, value in expected.items())
    if isinstance(expected, float) and isinstance(got, float) and got:
        return any(same(got, round(expected, places)) for places in (2, 3, 4, 5, 6, 7, 8, 12))
    if isinstance(got, str) or isinstance(expected, str):
        return expected is not None and _loosely(got) == _loosely(expected)
    return same(got, expected)


def _loosely(value: Any) -> str:
    return str(value).strip(" .!\n").lower()
