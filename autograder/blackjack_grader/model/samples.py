"""A lesson's samples.toml: right and wrong answers by exercise, and written ones."""

import tomllib
from importlib.resources import files
from typing import Any

from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.model.lesson import Lesson


def read_samples(lesson: Lesson) -> dict[str, Any]:
    """From the lesson's folder in the reference package. Empty if it has none."""
    path = files(SECRET_PACKAGE) / lesson.module / "samples.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
