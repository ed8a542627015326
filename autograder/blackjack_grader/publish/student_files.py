"""The lessons' files as students get them, in a handout, on a site or from the exchange."""

from collections.abc import Mapping, Sequence

import nbformat

from blackjack_course.errors import InputError
from blackjack_course.files.text import decode_text
from blackjack_grader.deadlines.due_dates import due_dates
from blackjack_grader.deadlines.penalty import load_penalty
from blackjack_grader.model.answers import MARKER
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish.gate import release_files


def released_files(course: Course, lessons: Sequence[Lesson]) -> dict[str, bytes]:
    """By path, such as `00-start/start.ipynb`. A lesson must have been released as it now stands."""
    if not lessons:
        raise InputError(f"{course.source} holds no lesson to hand out. Put one there and release it.")
    with course.lock():
        content = {lesson.name: release_files(course, lesson).files for lesson in lessons}
        stale = [lesson.name for lesson in lessons if not _is_released(course, lesson, content[lesson.name])]
    if stale:
        raise InputError(
            f"The release of {', '.join(stale)} is missing or differs from its source. "
            f"First run: blackjack-teach release {' '.join(stale)}"
        )
    return {f"{lesson}/{name}": data for lesson, held in content.items() for name, data in held.items()}


def due_dates_file(course: Course, lessons: Sequence[Lesson]) -> dict[str, bytes]:
    """A text file of the class's due dates, or no file if none of these lessons has one."""
    dates = due_dates(course)
    lines = [f"{lesson.name}: {dates[lesson.name]}" for lesson in lessons if lesson.name in dates]
    if not lines:
        return {}
    if penalty := load_penalty(course.root):
        lines += ["", str(penalty)]
    return {"DUE-DATES.txt": "\n".join(["Due dates", "", *lines, ""]).encode()}


def _is_released(course: Course, lesson: Lesson, content: Mapping[str, bytes]) -> bool:
    """A notebook that was opened and saved, or that git gave other line ends, is still the same release."""

    def gist(name: str, data: bytes) -> object:
        if name != lesson.path.name:
            return data
        cells = nbformat.reads(decode_text(data), as_version=4).cells
        return [(cell.source, cell.metadata.get("nbgrader")) for cell in cells]

    try:
        return all(
            gist(name, (course.release / lesson.name / name).read_bytes()) == gist(name, data)
            for name, data in content.items()
        )
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        return False


def check_for_secrets(content: Mapping[str, bytes]) -> None:
    """For the student package, which an author may have edited."""
    for name, data in content.items():
        if marker := MARKER.search(data.decode(errors="ignore")):
            raise InputError(
                f"Nothing was written: {name} holds {marker[0]!r}, which students must not see. "
                "Move that file or take those lines out."
            )
