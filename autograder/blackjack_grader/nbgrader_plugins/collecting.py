"""Collecting from an exchange that students can write to."""

import os
import stat
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader.exchange.default import ExchangeCollect

from blackjack_grader.attempts.adopting import collect_attempts
from blackjack_grader.deadlines.due_dates import course_zone
from blackjack_grader.model.course import Course


class CollectOwnWork(ExchangeCollect):
    """Takes from each account only its own plain files.

    nbgrader's collector accepts work under any name, and follows links with the instructor's rights: a link
    to source/, or to a classmate's work, would be graded and come back as feedback.
    """

    def _path_to_record(self, path: str) -> dict[str, Any]:
        try:
            record: dict[str, Any] = super()._path_to_record(path)
            if stat.S_ISDIR(os.lstat(path).st_mode) and Path(path).owner() == record["username"]:
                return record
        except (KeyError, OSError, OverflowError, ValueError):
            pass
        self.log.warning("Not collected: %r is not a submission by the account that it names.", path)
        return {"username": None, "timestamp": datetime.min}

    def init_src(self) -> None:
        super().init_src()
        self.src_records: list[dict[str, Any]] = [record for record in self.src_records if record["username"]]

    def copy_files(self) -> None:
        """`--update` deletes the work that it replaces, so that is kept as an attempt first."""
        course = Course(self.config)
        with course.lock():
            for record in self.src_records:
                folder = course.submissions / record["username"] / self.coursedir.assignment_id
                if folder.is_dir():
                    collect_attempts(folder, course_zone(course, folder.name), write=True)
            super().copy_files()

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        """A lesson is one notebook, so subfolders, with their checkpoints and old feedback, stay behind."""
        os.makedirs(dest)
        try:
            # By descriptors, since the student can still swap any name for a link while this runs.
            folder = os.open(src, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        except OSError as error:
            self.log.warning("Not collected: %r: %s.", src, error.strerror)
            return
        try:
            room = self.coursedir.max_dir_size * 1000
            for name in sorted(os.listdir(folder)):
                room -= self._copy_file(folder, name, Path(dest, name), room)
        finally:
            os.close(folder)

    def _copy_file(self, folder: int, name: str, target: Path, room: int) -> int:
        try:
            file = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
        except OSError:
            self.log.warning("Left out %r: it is a link, or cannot be read.", str(target))
            return 0
        try:
            found = os.fstat(file)
            if not stat.S_ISREG(found.st_mode):
                return 0
            if found.st_uid != os.fstat(folder).st_uid or found.st_size > room:
                self.log.warning("Left out %r: it is another account's, or too large.", str(target))
                return 0
            with open(file, "rb", closefd=False) as source:
                return target.write_bytes(source.read(found.st_size))
        finally:
            os.close(file)
