"""Digests of everything on our side that a lesson's scores and feedback depend on."""

import hashlib
import importlib.util
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from blackjack_grader.model.lesson import Lesson

# All code counts but what is named here, so a file that is added or moved cannot drop out of the digest.
_CHANGES_NO_SCORE = {
    "blackjack_course": {"cli", "lessons", "plots", "widgets"},
    "blackjack_reference": set[str](),
    "blackjack_grader": {
        "cli",
        "deadlines",
        "exams",
        "gradebook",
        "lectures",
        "lms",
        "marking",
        "nbgrader_plugins",
        "publish",
        "reports",
        "roster",
    },
}
# Known mistakes are JSON, and the project's model answers are a template.
_CODE_AND_DATA = (".py", ".json", ".jinja")


def tests_digest(lesson: Lesson, lessons: Sequence[Lesson]) -> str:
    total = hashlib.sha256(repr(lesson.execution).encode())
    for slot, cell in zip(lesson.slots, lesson.source.cells, strict=True):
        # A model answer may be lent to a later exercise, so it counts too.
        text = cell.source if slot.role == "answer" else slot.cell.source
        total.update(repr((slot.role, slot.name, slot.points, text)).encode())
    beside = [file for path in lesson.files for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    for path in (*beside, *scoring_code(lesson, lessons)):
        total.update(path.read_bytes())
    return total.hexdigest()


def pages_digest(lesson: Lesson) -> str:
    """Of what a feedback page depends on besides: the lesson's text, and the code that makes the page."""
    total = hashlib.sha256(json.dumps(lesson.release).encode())
    for path in sorted(Path(__file__).parents[1].joinpath("reports").rglob("*.*")):
        if path.suffix != ".pyc":
            total.update(path.read_bytes())
    return total.hexdigest()


def scoring_code(lesson: Lesson, lessons: Sequence[Lesson]) -> Iterator[Path]:
    """The folders of other lessons are left out, so that fixing one lesson does not regrade the rest."""
    others = {other.module for other in lessons} - {lesson.module}
    left_out = {package: set(folders) for package, folders in _CHANGES_NO_SCORE.items()}
    left_out["blackjack_reference"] |= others
    left_out["blackjack_course"] |= {os.path.join("checks", other) for other in others}
    for package, folders in left_out.items():
        spec = importlib.util.find_spec(package)
        if spec and spec.origin:
            top = os.path.dirname(spec.origin)
            skipped = {os.path.join(top, folder) for folder in folders}
            for parent, inside, names in os.walk(top):
                inside[:] = sorted(
                    name
                    for name in inside
                    if name != "__pycache__" and os.path.join(parent, name) not in skipped
                )
                yield from (Path(parent, name) for name in sorted(names) if name.endswith(_CODE_AND_DATA))
