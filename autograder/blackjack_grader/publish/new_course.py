"""Makes a course folder from the lessons that were installed with this package."""

import importlib.util
import shutil
from importlib.resources import files
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_grader.model.course import CONFIG_FILE, Course
from blackjack_grader.publish.release import write_release
from blackjack_grader.sandbox.confinement import SECRET_PACKAGE


def reference_folder() -> Path:
    spec = importlib.util.find_spec(SECRET_PACKAGE)
    if spec is None or spec.origin is None:
        raise InputError(f"The package {SECRET_PACKAGE} is missing. Install the course again.")
    return Path(spec.origin).parent


def installed_source() -> Path:
    """Inside the reference package in a wheel; at the top of a checkout otherwise."""
    packaged = reference_folder() / "source"
    return packaged if packaged.is_dir() else reference_folder().parents[1] / "source"


def create(folder: Path, lessons: str = "*") -> Course:
    if folder.exists() and (
        not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())
    ):
        raise InputError(f"{folder} already exists and is not an empty folder. Name a new one.")
    # It will hold the answers and the marks, so other accounts on this machine stay out.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for lesson in sorted(installed_source().glob(lessons)):
        shutil.copytree(lesson, folder / "source" / lesson.name, ignore=shutil.ignore_patterns(".*"))
    (folder / CONFIG_FILE).write_bytes((files(__package__) / "templates" / f"{CONFIG_FILE}.txt").read_bytes())
    course = Course.open(folder)
    course.submissions.mkdir()
    for each in course.lessons:
        write_release(course, each)
    return course
