"""The gradebook as an SQLite file: where it is, whether it holds anything, and who else has it open."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, make_url

from blackjack_grader.model.course import Course

NAME = "gradebook.db"


def url_of(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


def path_in(url: str) -> Path | None:
    """None for a database on a server."""
    parts = make_url(url)
    return Path(parts.database) if parts.get_backend_name() == "sqlite" and parts.database else None


def gradebook_path(course: Course) -> Path | None:
    return path_in(course.directory.db_url)


def misread_path(course: Course) -> Path | None:
    """Where nbgrader's default address leads, if not into the course: it does not escape `?` or `%20`."""
    home = course.root / NAME
    path = path_in(f"sqlite:///{home}")
    return None if path == home else path


def connect(path: Path, seconds: float = 5.0) -> "closing[sqlite3.Connection]":
    """It never makes the file. `seconds` is how long to wait for another program."""
    # Path.as_uri would name a Windows network drive's server as the URI's host, which SQLite refuses.
    name = quote(os.fsencode(path.absolute()), safe="")
    return closing(sqlite3.connect(f"file:{name}?mode=rw", uri=True, timeout=seconds))


def has_lessons(path: Path) -> bool:
    """Not if it is missing, has no bytes, or is the bare tables that nbgrader makes in place of a lost one."""
    if not path.is_file():
        return False
    with connect(path) as db:
        has_tables = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'notebook'").fetchone()
        return bool(has_tables and db.execute("SELECT 1 FROM notebook").fetchone())


def is_blank(path: Path) -> bool:
    """Does it hold nothing but what source/ can give again?"""
    if not has_lessons(path):
        return True
    with connect(path) as db:
        query = "SELECT 1 FROM student UNION ALL SELECT 1 FROM assignment WHERE duedate IS NOT NULL"
        return db.execute(query).fetchone() is None


def is_locked(path: Path) -> bool:
    """Does another program keep us from writing? A database viewer can, by only reading."""
    with connect(path, seconds=1) as db:
        try:
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return True
        return False


def copy(path: Path, target: Path) -> None:
    """A whole copy, even while Formgrader writes."""
    with connect(path) as db, closing(sqlite3.connect(target)) as other:
        # `backup` would wait without end for a program that is writing. A read gives up.
        db.execute("BEGIN")
        db.execute("SELECT 1 FROM sqlite_master").fetchall()
        db.backup(other)
