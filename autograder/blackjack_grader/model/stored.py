"""The small JSON files in which a course keeps what nbgrader's gradebook has no column for."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from blackjack_course.errors import InputError
from blackjack_course.files import saving

FORMAT = 1
FOLDER = "term"
T = TypeVar("T")


class Damaged(InputError):
    pass


def load(path: Path, build: Callable[..., T], newest: int = FORMAT) -> T | None:
    """`build` is called with the file's keys. None if there is no file."""
    try:
        data = json.loads(path.read_bytes())
        if data.pop("format") <= newest:
            return build(**data)
    except FileNotFoundError:
        return None
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise Damaged(f"{path} is damaged ({error}). Fix it, or put back a copy.") from None
    raise InputError(f"{path} was written by a newer version of the course. Upgrade this one.")


def save(path: Path, data: Mapping[str, Any], format: int = FORMAT) -> None:
    saving.save(path, json.dumps({"format": format, **data}, indent=1, ensure_ascii=False) + "\n")


def text(value: object) -> str:
    """For a `build`: people edit these files, and an id without its quotes is a number."""
    if not isinstance(value, str):
        raise TypeError(f"{json.dumps(value)} should be text, in double quotes")
    return value


def texts(values: object) -> list[str]:
    if not isinstance(values, list):
        raise TypeError(f"{json.dumps(values)} should be a list, in square brackets")
    return [text(value) for value in values]
