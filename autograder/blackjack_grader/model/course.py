"""A course folder: where things are, as its nbgrader_config.py says."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from blackjack_course.errors import InputError
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.migrating.files import migrate_files

CONFIG_FILE = "nbgrader_config.py"
CHECKS = "blackjack_course.checks"
TIMESTAMP = "timestamp.txt"
# What nbgrader's exchange adds to a submission. Its feedback step needs them back.
RECEIPTS = (TIMESTAMP, "submission_secret.txt")


def folders_in(folder: Path) -> set[str]:
    """The students in submitted/, or the lessons in a student's folder; not what was set aside."""
    paths = folder.iterdir() if folder.is_dir() else ()
    return {path.name for path in paths if path.is_dir() and not path.name.startswith(".")}


class Course:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.dry_run = False
        self.directory = CourseDirectory(config=config)
        self.root = Path(self.directory.root).resolve()
        self.source = self.root / self.directory.source_directory
        self.submissions = self.root / self.directory.submitted_directory
        self.release = self.root / self.directory.release_directory

    @classmethod
    def open(cls, folder: Path | None = None) -> "Course":
        """The course that `folder`, by default the current one, lies in."""
        start = (folder or Path.cwd()).resolve()
        root = next((place for place in (start, *start.parents) if (place / CONFIG_FILE).is_file()), None)
        if root is None:
            raise InputError(
                f"{start} is not a course folder. Go into one, or make one with: blackjack-teach init DIR"
            )
        try:
            config = PyFileConfigLoader(CONFIG_FILE, path=str(root)).load_config()
            config.CourseDirectory.setdefault("root", str(root))
            return cls(config)
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"{root / CONFIG_FILE} does not run: {type(error).__name__}: {error}") from error

    @cached_property
    def lessons(self) -> list[Lesson]:
        # Every command and plugin that reads a lesson comes this way.
        if not self.read_only:
            migrate_files(self.root, self.source)
        paths = sorted(self.source.glob("[!.]*/[!.]*.ipynb"))
        # A lesson is one notebook. Beside a stray copy, it is the one that its folder is named after.
        chosen = {
            path.parent: path for path in sorted(paths, key=lambda path: path.parent.name.endswith(path.stem))
        }
        return [Lesson(chosen[folder], self.config) for folder in sorted(chosen)]

    def lesson(self, name: str) -> Lesson:
        """By its folder's name, or by either half of it: `01-advisor`, `01`, `1` or `advisor`."""
        wanted = Path(name).name
        exact = [lesson for lesson in self.lessons if lesson.name == wanted]
        near = [lesson for lesson in self.lessons if wanted.zfill(2) in lesson.name.split("-", 1)]
        if not exact and len(near) > 1:
            # A lesson that a new version brings must not take a number that the instructor's own already has.
            own = [lesson for lesson in near if not (files(CHECKS) / lesson.module).is_dir()]
            names = " or ".join(lesson.name for lesson in near)
            if len(own) == 1:
                print(f"{name} could be {names}. It means your own, {own[0].name}.", file=sys.stderr)
                return own[0]
            raise InputError(f"{name!r} could be {names}. Give the whole name.")
        if len(exact or near) != 1:
            known = ", ".join(lesson.name for lesson in self.lessons) or "none"
            raise InputError(f"There is no lesson {name!r} in {self.source}. Choose from: {known}.")
        return (exact or near)[0]

    def submitted(self, lesson: Lesson, student: str) -> Path:
        return self.submissions / student / lesson.name

    def submitters(self, lesson: Lesson) -> list[str]:
        """The names of the folders in submitted/ that hold something for this lesson."""
        return sorted(name for name in folders_in(self.submissions) if self.submitted(lesson, name).is_dir())

    def autograded(self, lesson: Lesson, student: str) -> Path:
        return self.root / self.directory.autograded_directory / student / lesson.name / lesson.path.name

    def feedback(self, lesson: Lesson, student: str) -> Path:
        folder = self.root / self.directory.feedback_directory / student / lesson.name
        return folder / f"{lesson.notebook}.html"

    def records(self, lesson: Lesson) -> Path:
        return self.root / "records" / lesson.name

    @property
    def read_only(self) -> bool:
        """As an archived course is, or any course in a dry run."""
        return self.dry_run or not os.access(self.root, os.W_OK)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Held while the course is changed, so that a second command waits. It ends with the process."""
        if self.read_only:
            yield
            return
        lock = FileLock(self.root / ".grading.lock", is_singleton=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print("Waiting for another command in this course to finish…", file=sys.stderr)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
