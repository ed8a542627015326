"""Opens a course's gradebook. A new course gets one; a course that has lost its own is stopped."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import nbgrader
from nbgrader.api import Base, Gradebook
from sqlalchemy import create_engine
from sqlalchemy.exc import DatabaseError

from blackjack_course.errors import InputError
from blackjack_course.files.saving import replacing
from blackjack_grader.gradebook import backups, file
from blackjack_grader.gradebook.cells import register_cells
from blackjack_grader.model.course import CONFIG_FILE, Course


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    ensure_gradebook(course)
    with (
        explain_database_errors(course),
        Gradebook(course.directory.db_url, course.directory.course_id) as book,
    ):
        yield book


@contextmanager
def open_copy(course: Course) -> Iterator[Gradebook]:
    """For reading a gradebook that cannot be written. What is changed in the copy is thrown away."""
    path = file.gradebook_path(course)
    assert path
    with (
        tempfile.TemporaryDirectory(prefix="blackjack-gradebook-") as scratch,
        explain_database_errors(course),
    ):
        file.copy(path, copy := Path(scratch, file.NAME))
        with Gradebook(file.url_of(copy), course.directory.course_id) as book:
            yield book


def can_write(course: Course) -> bool:
    ensure_gradebook(course)
    if (path := file.gradebook_path(course)) is None:
        return True
    return not course.read_only and os.access(path, os.W_OK) and not file.is_locked(path)


@contextmanager
def explain_database_errors(course: Course) -> Iterator[None]:
    """Turns the database's errors into one line, with what to do."""
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError) as error:
        cause = error.orig if isinstance(error, DatabaseError) else error
        code, name = getattr(cause, "sqlite_errorname", ""), file.gradebook_path(course) or "of this course"
        if code.startswith("SQLITE_BUSY"):
            advice = "Another program has it open, such as a database viewer. Close that, and try again."
        elif code.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            advice = _how_to_restore(course)
        else:
            advice = "Check that you may write to it, and that the disk has room."
        raise InputError(f"The gradebook {name} cannot be used: {cause}. {advice}") from error


def ensure_gradebook(course: Course) -> None:
    """A fresh clone has none. Making one for a course in use would drop its due dates without a word."""
    path = file.gradebook_path(course)
    with explain_database_errors(course):
        if path is None or not file.is_blank(path):
            return
        if _stray_gradebook(course):
            _move_stray_gradebook(course, path)
        elif _is_lost(course, path):
            raise InputError(
                f"The gradebook {path} is {'empty' if path.exists() else 'missing'}, but this course had one, "
                f"with its marks, names and due dates. {_how_to_restore(course)}"
            )
        elif not path.exists() or not path.stat().st_size:
            _create(course, path)


def second_gradebook(course: Course) -> str:
    """A warning if there is one outside the course, as well as the one inside."""
    if stray := _stray_gradebook(course):
        return (
            f"There is a second gradebook, {stray}, which is not used. If it has this course's latest marks, "
            f"move it to {course.root / file.NAME}. If not, give it another name."
        )
    return ""


def _is_lost(course: Course, path: Path) -> bool:
    """Both signs are written after the gradebook is, so it is looked at last."""
    if any(course.root.glob("records/*/*.json")):
        return file.is_blank(path)
    return bool(backups.backups(course)) and not file.has_lessons(path)


def _how_to_restore(course: Course) -> str:
    afresh = "move records/ and term/backups/ out of the course, with what is left of the gradebook"
    if found := backups.backups(course):
        return f"Copy the newest backup, {found[-1]}, in its place. Or, to start an empty one, {afresh}."
    return f"Put back a copy of your own: there is no backup. Or, to start an empty one, {afresh}."


def _stray_gradebook(course: Course) -> Path | None:
    """This course's gradebook, if a `?` or `%20` in the course's path has put it somewhere else."""
    stray = file.misread_path(course)
    if stray is None or file.gradebook_path(course) != course.root / file.NAME:
        return None
    is_new = not any((course.root / name).exists() for name in ("exchange", "submitted", "term"))
    of_another_course = stray.name == file.NAME and stray.with_name(CONFIG_FILE).exists()
    with suppress(sqlite3.DatabaseError):
        if not is_new and not of_another_course and not file.is_blank(stray):
            return stray
    return None


def _move_stray_gradebook(course: Course, path: Path) -> None:
    with course.lock():
        if stray := _stray_gradebook(course):
            with replacing(path) as draft:
                shutil.copy2(stray, draft)
            stray.unlink()
            print(f"The gradebook was outside the course, at {stray}. It is now {path}.", file=sys.stderr)


def _create(course: Course, path: Path) -> None:
    """It is built aside, so that there is never half of one."""
    with course.lock():
        if path.exists() and path.stat().st_size:
            return
        with replacing(path) as draft:
            _create_tables(file.url_of(draft))
            with Gradebook(file.url_of(draft), course.directory.course_id) as book:
                for lesson in course.lessons:
                    # A lesson that is being edited is reported when it is released or graded.
                    with suppress(InputError):
                        register_cells(book, lesson.name, lesson.notebook, lesson.master)


def _create_tables(url: str) -> None:
    """Left to itself, nbgrader runs the alembic command for this, which is not on PATH outside an active venv."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory(str(Path(nbgrader.__file__).with_name("alembic")))
    engine = create_engine(url)
    with engine.begin() as connection:
        Base.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(scripts, "head")
    engine.dispose()
