"""The zip that Gradescope builds an autograder from."""

import json
import math
import re
import sys
import tomllib
import zipfile
from contextlib import suppress
from importlib import metadata
from importlib.resources import files
from pathlib import Path
from typing import Any

import blackjack_course
import blackjack_grader
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model import execution
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.model.lesson_files import files_under
from blackjack_grader.model.release_steps import TO_MASTER, TO_RELEASE
from blackjack_grader.publish.new_course import reference_folder
from blackjack_grader.publish.student_package import PROJECT, check_zip_target, reproducible_zip

SCRIPTS = ("setup.sh", "run_autograder")
SETTINGS = "settings.json"
_SIGNATURE = b"blackjack autograder"


def write_autograder(course: Course, lesson: Lesson, out: Path, visibility: str = "visible") -> None:
    """Student code may read what goes in public/, and nothing else."""
    check_zip_target(out, _SIGNATURE, "an autograder", "autograder.zip")
    if not lesson.max_score:
        raise InputError(f"{lesson.name} has no autograded points. Choose another lesson.")
    settings = {"lesson": lesson.name, "visibility": visibility, "config": _portable_config(lesson)}
    templates = files(__package__) / "templates" / "gradescope"
    content = {
        # A checkout on Windows may have given them other line ends.
        **{name: (templates / name).read_text("utf-8").encode() for name in SCRIPTS},
        SETTINGS: json.dumps(settings, indent=1).encode(),
        "python-version": f"{sys.version_info.major}.{sys.version_info.minor}\n".encode(),
        "requirements.txt": "".join(f"{line}\n" for line in _requirements()).encode(),
        **_folder(Path(blackjack_course.__file__).parent, "public", but="lessons"),
        **_folder(Path(blackjack_grader.__file__).parent, "public"),
        **_folder(reference_folder(), "secret", but="source"),
        # With the other lessons, a student who uploads one of those is told so.
        **{
            f"secret/source/{other.name}/{other.path.name}": other.path.read_bytes()
            for other in course.lessons
        },
        # The course's header, footer and AUTOTEST lines are filled in here, since their files stay behind.
        f"secret/source/{lesson.name}/{lesson.path.name}": as_bytes(lesson.source),
    }
    for path in lesson.files:
        content |= _folder(path, f"secret/source/{lesson.name}")
    save(out, reproducible_zip(content, zipfile.ZIP_DEFLATED, _SIGNATURE, executable=SCRIPTS))


def _portable_config(lesson: Lesson) -> dict[str, Any]:
    """The settings that it takes to grade the lesson's `source` on another machine, as plain data."""
    names = (*(step.__name__ for step in (*TO_MASTER, *TO_RELEASE)), *execution.SECTIONS)
    settings = {name: dict(lesson.config[name]) for name in names if lesson.config.get(name)}
    timeout_funcs = [section.pop("timeout_func", None) for section in settings.values()]
    # A function cannot travel, so every cell gets the longest time that it gives.
    if any(timeout_funcs):
        settings.setdefault("Execute", {})["timeout"] = math.ceil(max(lesson.execution.seconds))
    return settings


def _requirements() -> list[str]:
    """At the versions that are installed here, so that Gradescope's scores are ours."""
    lines = []
    for requirement in _dependencies():
        wanted, semicolon, marker = requirement.partition(";")
        name = re.split(r"[^\w.-]", wanted)[0]
        with suppress(metadata.PackageNotFoundError):
            wanted = f"{name}=={metadata.version(name).partition('+')[0]}"
        if "extra" not in marker:
            lines.append(wanted + semicolon + marker)
    return lines


def _dependencies() -> list[str]:
    """A checkout's own list, since the installed one is only as new as the last `pip install`."""
    project = reference_folder().parents[1] / "pyproject.toml"
    if reference_folder().parent.name == "autograder" and project.is_file():
        return list(tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"])
    return metadata.requires(PROJECT) or []


def _folder(top: Path, place: str, but: str = ".git") -> dict[str, bytes]:
    paths = (path for path in files_under(top) if not path.is_relative_to(top / but))
    return {f"{place}/{path.relative_to(top.parent).as_posix()}": path.read_bytes() for path in paths}
