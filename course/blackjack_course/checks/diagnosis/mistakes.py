"""Knows a mistake by its results: the answer fails the same cases in the same way.

A mistake is written as a change to the model answer. `release` runs it, and keeps only a digest of what it gave,
so the file that students get holds no answer.
"""

import functools
import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from blackjack_course.checks.running import plain
from blackjack_course.checks.running.cases import Exercise, Miss

FILE = "known_mistakes.json"
_recordings: list[list[str]] = []


@dataclass(frozen=True)
class Mistake:
    """`results` has a digest for each way of making it, and for each set of cases.

    A `forgiven` one keeps half of each group that it fails. A `given` one is that of code which the lesson gives.
    """

    hint: str
    results: Sequence[str]
    forgiven: bool = False
    given: bool = False


def digest(misses: Sequence[Miss]) -> str:
    """The same for two answers that fail the same cases in the same way."""
    ways = sorted(json.dumps([_comparable(miss.args), _way(miss)]) for miss in misses)
    return hashlib.sha256("".join(ways).encode()).hexdigest()[:10]


def _way(miss: Miss) -> Any:
    if miss.error:
        return miss.error.partition("\n")[0]
    # What a judge is given may differ between answers that are the same to it.
    return miss.problem.text if callable(miss.expected) else _comparable(miss.got)


def _comparable(value: Any) -> Any:
    """Blind to what `same` is blind to."""
    if hasattr(value, "dtype"):
        # Without copying a large array of whole numbers item by item.
        value = (
            value.astype("i8").tobytes().hex()
            if value.size > 500 and value.dtype.kind in "biu"
            else value.tolist()
        )
    if isinstance(value, int | float):
        return f"{round(value, 10) + 0.0:.8g}"
    if isinstance(value, list | tuple):
        return list(map(_comparable, value))
    if isinstance(value, dict | set):
        return {
            "items": sorted(
                json.dumps(_comparable(each))
                for each in (value.items() if isinstance(value, dict) else value)
            )
        }
    return {"opaque": value.kind} if isinstance(value, plain.Opaque) else repr(value)


def known(exercise: Exercise, folder: Path) -> list[Mistake]:
    """Those in the lesson's `folder`, which are the instructor's own, and then those that come with the course."""
    own = folder / FILE
    try:
        found = _read(own.read_text("utf-8")).get(exercise.name, []) if own.is_file() else []
    except (OSError, ValueError, TypeError, AttributeError):
        found = []  # A student's copy may be damaged, and the check must still work.
    return found + _shipped(exercise.package).get(exercise.name, [])


@functools.cache
def _shipped(package: str) -> dict[str, list[Mistake]]:
    path = files(package) / FILE if package else None
    return _read(path.read_text("utf-8")) if path and path.is_file() else {}


def _read(text: str) -> dict[str, list[Mistake]]:
    return {name: [Mistake(**each) for each in entries] for name, entries in json.loads(text).items()}


@contextmanager
def recording() -> Iterator[list[str]]:
    """While the block runs, a failing answer is not diagnosed. Its digest is noted, or "" if it says nothing."""
    _recordings.append([])
    try:
        yield _recordings[-1]
    finally:
        _recordings.pop()


def record(results: Callable[[], str]) -> bool:
    """False if nobody is recording."""
    for each in _recordings:
        each.append(results())
    return bool(_recordings)
