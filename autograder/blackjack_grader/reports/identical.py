"""Finds students who handed in the same file. That is worth a look however short and right its answers are."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from blackjack_grader.intake.finding import candidates, read_bounded, recognise
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson


def identical_files(course: Course, lesson: Lesson, students: Iterable[str]) -> list[tuple[str, ...]]:
    """The sets of students who share a notebook, byte for byte and under any name."""
    holders: dict[bytes, dict[str, Path]] = defaultdict(dict)
    for student in students:
        for path in candidates(course.submitted(lesson, student)):
            holders[hashlib.sha256(read_bounded(path)).digest()][student] = path
    shared = [paths for paths in holders.values() if len(paths) > 1]
    return sorted({tuple(paths) for paths in shared if _has_answers(min(paths.values()), lesson)})


def _has_answers(path: Path, lesson: Lesson) -> bool:
    """False for a file that everybody was given, such as the untouched notebook."""
    try:
        return recognise(read_bounded(path), lesson).answered > 0
    except Unreadable:
        return False
