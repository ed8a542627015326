"""The zip that students are given."""

import json
import zipfile
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from blackjack_course.files.saving import save
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish import student_package
from blackjack_grader.publish.student_files import check_for_secrets, due_dates_file, released_files
from blackjack_grader.publish.student_package import check_zip_target, reproducible_zip

_SIGNATURE = b"blackjack handout"
_TEMPLATES = files(__package__) / "templates" / "handout"
_FILLED_IN = {
    "README.txt": "README.txt",
    "environment.yml": "environment.yml",
    "requirements.txt": "requirements.txt",
    "pyproject.toml": "pyproject.toml.txt",  # under its own name, tools would take it for their settings
}
# The newest for which Intel Macs have Numba.
_NEWEST_PYTHON = "<3.14"


def write_handout(course: Course, lessons: Sequence[Lesson], out: Path) -> None:
    check_zip_target(out, _SIGNATURE, "a handout", "course.zip")
    released, package = released_files(course, lessons), student_package.package_files()
    check_for_secrets(package)

    wheel = student_package.build(package, released)
    due = due_dates_file(course, lessons)
    pins = (_TEMPLATES / "constraints.txt").read_text("utf-8")
    values = {
        "wheel": wheel.filename,
        "python": f"{student_package.oldest_python()},{_NEWEST_PYTHON}",
        "pins": json.dumps(pins.splitlines(), indent=4),
        "due": "".join(f"The due dates are in {name}.\n" for name in due),
    }
    handout = {
        wheel.filename: wheel.data,
        "constraints.txt": pins.encode(),
        **due,
        **{
            name: Template((_TEMPLATES / template).read_text("utf-8")).substitute(values).encode()
            for name, template in _FILLED_IN.items()
        },
        # `blackjack lab` copies from the wheel. Whoever works in these files instead, in another editor,
        # loses nothing either: the next handout unpacks its own into a folder of another name.
        **{f"lessons-{wheel.edition}/{name}": data for name, data in released.items()},
    }
    save(out, reproducible_zip(handout, zipfile.ZIP_DEFLATED, _SIGNATURE))
