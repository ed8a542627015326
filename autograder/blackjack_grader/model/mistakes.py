"""A lesson's known mistakes, as their author writes them: a change to the model answer, and its hint."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any

from blackjack_course.errors import InputError
from blackjack_course.files.text import read_text

FILE = "mistakes.toml"
_KEYS = {"hint", "swap", "code", "forgiven", "given", "name"}


@dataclass(frozen=True)
class WrittenMistake:
    """`codes` has a whole wrong answer for each way of making it. `name` is for the author's own use."""

    exercise: str
    hint: str
    codes: Sequence[str]
    forgiven: bool = False
    given: bool = False
    name: str = ""


def swapped(code: str, swap: Sequence[str]) -> str:
    """`swap` is pairs of old and new text. Raises ValueError, with words that complete "it ..."."""
    if len(swap) % 2 or not all(isinstance(text, str) for text in swap):
        raise ValueError('has a swap that is not pairs of texts, such as ["old", "new"]')
    for old, new in zip(swap[::2], swap[1::2], strict=True):
        if old not in code:
            raise ValueError(f"swaps {old!r}, which the model answer does not hold")
        code = code.replace(old, new)
    return code


def read_mistakes(
    path: Traversable, solutions: Mapping[str, str], *, strict: bool = True
) -> list[WrittenMistake]:
    """None if there is no such file. Unless `strict`, those that do not fit the `solutions` are left out."""
    if not path.is_file():
        return []
    try:
        written = tomllib.loads(read_text(path))
    except ValueError as error:
        raise InputError(f"{path} cannot be read: {error}. Write it in TOML.") from error
    found = []
    for exercise, entries in written.items():
        for number, entry in enumerate(entries if isinstance(entries, list) else [entries], start=1):
            try:
                found.append(_mistake(exercise, entry, solutions))
            except ValueError as error:
                if strict:
                    raise InputError(f"In {path}, mistake {number} of {exercise} {error}.") from error
    return found


def _mistake(exercise: str, entry: Any, solutions: Mapping[str, str]) -> WrittenMistake:
    if exercise not in solutions:
        raise ValueError(f"names no exercise of the lesson, which has {', '.join(solutions)}")
    if (
        not isinstance(entry, dict)
        or not isinstance(entry.get("hint"), str)
        or not entry.keys() & {"swap", "code"}
    ):
        raise ValueError(f"needs a hint, and a swap or code, under the heading [[{exercise}]]")
    if unknown := entry.keys() - _KEYS:
        raise ValueError(f"has the key {min(unknown)!r}, which is none of {', '.join(sorted(_KEYS))}")
    swaps, codes = entry.get("swap", []), entry.get("code", [])
    codes = codes if isinstance(codes, list) else [codes]
    if not isinstance(swaps, list) or not all(isinstance(code, str) for code in codes):
        raise ValueError("needs a list as its swap, and text as its code")
    swaps = swaps if all(isinstance(swap, list) for swap in swaps) else [swaps]
    codes = [*(swapped(solutions[exercise], swap) for swap in swaps), *(code.strip("\n") for code in codes)]
    flags = bool(entry.get("forgiven")), bool(entry.get("given"))
    return WrittenMistake(exercise, " ".join(entry["hint"].split()), codes, *flags, entry.get("name", ""))
