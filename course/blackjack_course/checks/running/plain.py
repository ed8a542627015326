"""Plain data: the only thing that passes between an answer and whatever judges it.

`encode` copies a value into JSON's types, and `decode` builds ordinary Python values back. No method of the
student's survives the trip, so an object that claims to equal everything arrives as an `Opaque`.
"""

import base64
import math
import numbers
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, KeysView, Mapping, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

DEEPEST = 20
MOST_ITEMS = 500_000
LONGEST_STRING = 100_000
MOST_BITS = 1000
MOST_ARRAY_BYTES = 8_000_000
_DTYPE = re.compile(r"[<|](b1|[iu][1248]|f[248]|U[1-9]\d{0,3})")


class NotPlain(ValueError):
    """The value is too large or too deep to send, or what arrived is not an encoded value."""


@dataclass(frozen=True, eq=False)
class Opaque:
    """Stands for a value that is not plain data. It equals nothing."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind} object>"


class _Budget:
    def __init__(self) -> None:
        self.items, self.array_bytes = MOST_ITEMS, MOST_ARRAY_BYTES

    def spend(self, depth: int, array_bytes: int = 0, items: int = 1) -> None:
        self.items -= items
        self.array_bytes -= array_bytes
        if self.items < 0 or self.array_bytes < 0:
            raise NotPlain("it is far too large")
        if depth > DEEPEST:
            raise NotPlain("it is nested too deeply, or contains itself")


def encode(value: Any) -> Any:
    return value if _are_simple([value]) else _encode(value, 0, _Budget())


def decode(data: Any) -> Any:
    """The value that `data` encodes. `data` is untrusted: anything malformed raises NotPlain."""
    if _are_simple([data]):
        return data
    # The arguments of most calls.
    if (
        type(data) is dict
        and type(items := data.get("tuple")) is list
        and len(items) < 10
        and _are_simple(items)
    ):
        return tuple(items)
    try:
        return _decode(data, 0, _Budget())
    except NotPlain:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise NotPlain("it is malformed") from error


def _are_simple(values: Iterable[Any]) -> bool:
    """Each is its own encoding. Nearly all values are, and a search for a repair sends many thousands."""
    for value in values:
        kind = type(value)
        if kind is str:
            if len(value) > LONGEST_STRING:
                return False
        elif kind is int:
            if value.bit_length() > MOST_BITS:
                return False
        elif not (kind is bool or kind is float or value is None):
            return False
    return True


def _each(convert: Callable[[Any, int, _Budget], Any], items: Any, depth: int, budget: _Budget) -> list[Any]:
    if type(items) in (list, tuple) and items and _are_simple(items):
        budget.spend(depth + 1, items=len(items))
        return list(items)
    return [convert(item, depth + 1, budget) for item in items]


def _encode(value: Any, depth: int, budget: _Budget) -> Any:
    budget.spend(depth)
    if _are_simple([value]):
        return value
    each = partial(_each, _encode, depth=depth, budget=budget)
    if type(value) is list:
        return each(value)
    if type(value) is dict:
        return {"dict": [each(list(value)), each(list(value.values()))]}
    if isinstance(value, str):
        return str.__getitem__(value, slice(LONGEST_STRING))
    if isinstance(value, (int, numbers.Integral)):
        whole = int(value)
        return whole if whole.bit_length() <= MOST_BITS else {"opaque": "enormous int"}
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, list | range | deque | KeysView | ValuesView):
        return each(value)
    if isinstance(value, tuple):
        return {"tuple": each(value)}
    if isinstance(value, set | frozenset):
        return {"set": each(value)}
    if isinstance(value, Mapping):
        return {"dict": [each(value.keys()), each(value.values())]}
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.bool_):
        return bool(value)
    if numpy and isinstance(value, numpy.ndarray):
        array = numpy.asarray(value)
        budget.spend(depth, array.nbytes)
        if array.ndim == 0 or not _DTYPE.fullmatch(array.dtype.str):
            return _encode(array.tolist(), depth + 1, budget)
        return {"array": [array.dtype.str, list(array.shape), base64.b64encode(array.tobytes()).decode()]}
    return {"opaque": type(value).__name__[:60]}


def _decode(data: Any, depth: int, budget: _Budget) -> Any:
    budget.spend(depth)
    if _are_simple([data]):
        return data
    each = partial(_each, _decode, depth=depth, budget=budget)
    match data:
        case list():
            return each(data)
        case {"tuple": list(items)}:
            return tuple(each(items))
        case {"set": list(items)}:
            return set(each(items))
        case {"dict": [list(keys), list(values)]}:
            return dict(zip(each(keys), each(values), strict=True))
        case {"opaque": str(kind)}:
            return Opaque(kind[:60])
        case {"array": [str(dtype), list(shape), str(text)]} if _DTYPE.fullmatch(dtype):
            budget.spend(depth, len(text) * 3 // 4)
            return _array(dtype, shape, base64.b64decode(text, validate=True))
    raise NotPlain("it is malformed")


def _array(dtype: str, shape: list[Any], raw: bytes) -> Any:
    import numpy as np

    if not 0 < len(shape) <= 8 or not all(type(size) is int and size >= 0 for size in shape):
        raise NotPlain("it is malformed")
    # An empty array can claim any number of rows, and listing them would take all the memory there is.
    if math.prod(max(size, 1) for size in shape) > max(len(raw), MOST_ITEMS):
        raise NotPlain("it is far too large")
    if "U" in dtype and np.frombuffer(raw, "<u4").max(initial=0) > sys.maxunicode:
        raise NotPlain("it is malformed")
    return np.frombuffer(raw, dtype).reshape(shape).copy()
