"""The zip that students are given."""

import zipfile
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish import student_package
from blackjack_grader.publish.student_files import check_for_secrets, due_dates_file, released_files
from blackjack_grader.publish.student_package import for_conda, zipped

_SIGNATURE = b"blackjack handout"
_TEMPLATES = ("README.txt", "environment.yml", "requirements.txt")


def write_handout(course: Course, lessons: Sequence[Lesson], out: Path) -> None:
    _check_target(out)
    released, package = released_files(course, lessons), student_package.package_files()
    check_for_secrets(released | package)

    wheel = student_package.build(package, released)
    values = {
        "wheel": wheel.filename,
        "python": student_package.oldest_python(),
        "dependencies": "\n".join(f"  - {line}" for line in for_conda(student_package.requirements())),
    }
    templates = files(__package__) / "templates" / "handout"
    handout = {
        wheel.filename: wheel.data,
        **due_dates_file(course, lessons),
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
