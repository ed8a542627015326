"""The zip that students are given."""

import zipfile
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

import nbformat

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish import student_package
from blackjack_grader.publish.release import as_bytes
from blackjack_grader.publish.student_package import files_under, for_conda, zipped
from blackjack_grader.sandbox.confinement import SECRET_PACKAGE

_SIGNATURE = b"blackjack handout"
_SECRETS = (SECRET_PACKAGE, "BEGIN SOLUTION", "BEGIN HIDDEN TESTS")
_TEMPLATES = ("README.txt", "environment.yml", "requirements.txt")


def write_handout(course: Course, lessons: Sequence[Lesson], out: Path) -> None:
    _check_target(out)
    if not lessons:
        raise InputError(f"{course.source} holds no lesson to hand out. Put one there and release it.")
    with course.lock():
        content = {lesson.name: _lesson_files(lesson) for lesson in lessons}
        stale = [lesson.name for lesson in lessons if not _is_released(course, lesson, content[lesson.name])]
    if stale:
        raise InputError(
            f"The release of {', '.join(stale)} is missing or differs from its source. "
            f"First run: blackjack-teach release {' '.join(stale)}"
        )
    released = {f"{lesson}/{name}": data for lesson, held in content.items() for name, data in held.items()}
    package = student_package.package_files()
    _check_for_secrets(released | package)

    wheel = student_package.build(package, released)
    values = {
        "wheel": wheel.filename,
        "python": student_package.oldest_python(),
        "dependencies": "\n".join(f"  - {line}" for line in for_conda(student_package.requirements())),
    }
    templates = files(__package__) / "templates" / "handout"
    handout = {
        wheel.filename: wheel.data,
        **{
            name: Template((templates / name).read_text("utf-8")).substitute(values).encode()
            for name in _TEMPLATES
        },
        # `blackjack lab` copies from the wheel. Whoever works in these files instead, in another editor,
        # loses nothing either: the next handout unpacks its own into a folder of another name.
        **{f"lessons-{wheel.edition}/{name}": data for name, data in released.items()},
    }
    save(out, zipped(handout, zipfile.ZIP_DEFLATED, _SIGNATURE))


def _check_target(out: Path) -> None:
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise InputError(f"{out} is not the name of a zip file. Name one, such as: --out course.zip")
    if out.exists() and out.stat().st_size and not _is_handout(out):
        raise InputError(f"{out} exists and is not a handout, so it was left alone. Choose another name.")


def _is_handout(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _SIGNATURE
    except zipfile.BadZipFile:
        return False


def _lesson_files(lesson: Lesson) -> dict[str, bytes]:
    """Built afresh, so that nothing which was left or typed in release/ goes out."""
    beside = (path for entry in lesson.files for path in files_under(entry))
    return {
        lesson.path.name: as_bytes(lesson.release),
        **{path.relative_to(lesson.path.parent).as_posix(): path.read_bytes() for path in beside},
    }


def _is_released(course: Course, lesson: Lesson, content: Mapping[str, bytes]) -> bool:
    """A notebook that was opened and saved, or that git gave other line ends, is still the same release."""

    def gist(name: str, data: bytes) -> object:
        if name != lesson.path.name:
            return data
        cells = nbformat.reads(data.decode("utf-8-sig"), as_version=4).cells
        return [(cell.source, cell.metadata.get("nbgrader")) for cell in cells]

    try:
        return all(
            gist(name, (course.release / lesson.name / name).read_bytes()) == gist(name, data)
            for name, data in content.items()
        )
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        return False


def _check_for_secrets(content: Mapping[str, bytes]) -> None:
    """A backup or an export of a lesson, lying beside it, would go out with it."""
    for name, data in content.items():
        for secret in _SECRETS:
            if secret.encode() in data:
                raise InputError(
                    f"No handout was made: {name} holds {secret!r}, which students must not see. "
                    "Move that file or take those lines out."
                )
