"""Opens a course's gradebook, and makes it first if there is none."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import nbgrader
from nbgrader.api import Base, Gradebook
from sqlalchemy import create_engine, make_url
from sqlalchemy.exc import DatabaseError

from blackjack_course.errors import InputError
from blackjack_course.files.saving import replacing
from blackjack_grader.gradebook.cells import register_cells
from blackjack_grader.model.course import Course


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    ensure_gradebook(course)
    try:
        with Gradebook(course.directory.db_url, course.directory.course_id) as book:
            yield book
    except DatabaseError as error:
        raise InputError(f"The gradebook {course.directory.db_url} cannot be used: {error.orig}.") from error


def ensure_gradebook(course: Course) -> None:
    """A fresh clone has none. It is built aside, so that there is never half of one."""
    url = make_url(course.directory.db_url)
    if url.get_backend_name() != "sqlite" or not url.database or os.path.exists(url.database):
        return
    with course.lock():
        if os.path.exists(url.database):
            return
        with replacing(Path(url.database)) as draft:
            _create_tables(f"sqlite:///{draft}")
            with Gradebook(f"sqlite:///{draft}", course.directory.course_id) as book:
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
