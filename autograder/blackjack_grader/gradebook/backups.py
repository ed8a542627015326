"""Automatic copies of the gradebook, whose marks, comments and due dates cannot be made again."""

import os
from datetime import UTC, datetime
from pathlib import Path

from blackjack_course.files.saving import replacing
from blackjack_grader.gradebook import file
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course

# The newest few are kept, and the last one of each of a few days: a busy hour must not push out yesterday's.
NEWEST, DAYS = 3, 5


def folder(course: Course) -> Path:
    return course.root / stored.FOLDER / "backups"


def backups(course: Course) -> list[Path]:
    """Oldest first."""
    return sorted(folder(course).glob("gradebook-*.db"))


def back_up(course: Course) -> None:
    """If the gradebook has changed since the last backup, which bears its time of change."""
    path, earlier = file.gradebook_path(course), backups(course)
    if path is None or course.read_only or (not earlier and file.is_blank(path)):
        return
    changed = path.stat().st_mtime_ns
    if earlier and earlier[-1].stat().st_mtime_ns == changed:
        return
    folder(course).mkdir(parents=True, exist_ok=True)
    with replacing(folder(course) / f"gradebook-{datetime.now(UTC):%Y-%m-%d_%H%M%S.%f}Z.db") as draft:
        file.copy(path, draft)
        os.utime(draft, ns=(changed, changed))
    _drop_old(backups(course))


def _drop_old(paths: list[Path]) -> None:
    last_of_day = {path.name.partition("_")[0]: path for path in paths}
    kept = {*paths[-NEWEST:], *list(last_of_day.values())[-DAYS:]}
    for path in set(paths) - kept:
        path.unlink(missing_ok=True)
