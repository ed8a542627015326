"""A gradebook that is lost, misplaced, held by another program, or read-only."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from nbgrader.api import Base

from blackjack_grader.gradebook import backups, file
from blackjack_grader.model.course import Course
from support.grading import ADVISOR, small_course
from support.instructor import MARKED, export, formgrader, marked_class, refusal, scores, teach
from support.term import mark_by_hand, rows_of, snapshot


def empty_tables(path, tables=tuple(Base.metadata.tables)):
    with closing(sqlite3.connect(path)) as db, db:
        for table in tables:
            db.execute(f"DELETE FROM {table}")


def then_used_by_nbgrader(path):
    empty_tables(path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO student (id) VALUES ('a')")


LOSSES = {
    "deleted": Path.unlink,
    "no bytes": lambda path: path.write_bytes(b""),
    "no rows": empty_tables,
    "no rows, then a student": then_used_by_nbgrader,
    "overwritten": lambda path: path.write_text("not a database" * 20),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_a_lost_gradebook_stops_every_command_until_the_backup_that_is_named_is_back(marked, lose):
    lose(path := marked.root / file.NAME)
    for line in ("export --out grades.csv", "due", "excuse 01 a"):
        said = refusal(marked, line)
    assert Course.open(marked.root).config.Blackjack.converters
    shutil.copy(re.search(r"newest backup, (.*), in its place", said)[1], path)
    assert scores(marked) == MARKED


def test_a_gradebook_with_only_a_due_date_is_missed_too(course):
    teach(course, "due 01 2027-02-03T17:00Z")
    teach(course, "due 01 none")
    teach(course, "due 01 2027-02-04T17:00Z")
    (course.root / file.NAME).unlink()
    assert "is missing" in refusal(course, "due")


def test_without_a_backup_the_advice_gives_a_fresh_start(marked):
    shutil.rmtree(backups.folder(marked))
    (marked.root / file.NAME).unlink()
    assert "there is no backup" in refusal(marked, "grade 01")
    shutil.rmtree(marked.root / "records")
    assert export(marked)[0]["a"]["status"] == "ungraded"


def test_backups_are_few_and_keep_earlier_days(marked):
    old = [
        backups.folder(marked) / f"gradebook-2020-01-0{day}_{hour}.db"
        for day in range(1, 8)
        for hour in (10, 11)
    ]
    for path in old:
        path.touch()
    for minute in range(5):
        os.utime(marked.root / file.NAME, (60 * minute, 60 * minute))
        backups.back_up(marked)
    kept = backups.backups(marked)
    assert len(kept) <= backups.NEWEST + backups.DAYS and old[-1] in kept and old[-2] not in kept
    backups.back_up(marked)
    assert backups.backups(marked) == kept


@pytest.mark.parametrize("name", ["what?", "my%20course", "100% a#b é"])
def test_any_path_has_its_gradebook_inside(tmp_path_factory, tmp_path, name):
    course = marked_class(tmp_path_factory, tmp_path / name)
    assert scores(course) == MARKED
    assert formgrader(course).get_student("a")["last_name"] == "A"
    assert [path.name for path in tmp_path.iterdir() if not path.name.startswith("grades")] == [name]


@pytest.mark.parametrize(("name", "stray"), [("what?now", "what"), ("my%20course", "my course/gradebook.db")])
def test_a_misplaced_gradebook_is_moved_in(tmp_path_factory, tmp_path, name, stray):
    course = marked_class(tmp_path_factory, tmp_path / name)
    (outside := tmp_path / stray).parent.mkdir(exist_ok=True)
    shutil.copy(course.root / file.NAME, outside)
    assert f"a second gradebook, {outside}" in export(course)[1]
    (course.root / file.NAME).unlink()
    assert f"outside the course, at {outside}" in export(course)[1]
    assert scores(course) == MARKED and not outside.exists()


def test_the_gradebook_of_another_course_is_never_taken(tmp_path_factory, tmp_path):
    other = marked_class(tmp_path_factory, tmp_path / "my course")
    shutil.copy(other.root / file.NAME, tmp_path / "new")
    assert file.is_blank(small_course(tmp_path / "new?").root / file.NAME)
    course = marked_class(tmp_path_factory, tmp_path / "my%20course")
    (course.root / file.NAME).unlink()
    assert "is missing" in refusal(course, "due") and scores(other) == MARKED


@pytest.mark.slow
def test_while_a_reader_holds_it_export_works_and_a_change_is_refused(marked):
    # The late penalty has to follow this mark, which export would store if it could.
    mark_by_hand(marked, "a", 10)
    with closing(sqlite3.connect(marked.root / file.NAME)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM grade").fetchone()
        assert scores(marked) == MARKED | {"a": 80}
        assert "Another program has it open" in refusal(marked, "extend 01 a 2d")
    assert scores(marked)["a"] == 80


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file permissions")
def test_a_read_only_course_exports(marked, tmp_path):
    mark_by_hand(marked, "a", 10)
    shutil.rmtree(marked.root / "exchange")
    before = snapshot(marked.root)
    # Root may write anywhere, unless it gives that up.
    plain_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)

    def run(*args):
        program = Path(sys.executable).with_name("blackjack-teach")
        return subprocess.run([*plain_user, program, *args], cwd=marked.root, capture_output=True, text=True)

    subprocess.run(["chmod", "-R", "a-w", marked.root], check=True)
    try:
        exported, graded = run("export", "--out", tmp_path / "grades.csv"), run("grade", ADVISOR.name)
    finally:
        subprocess.run(["chmod", "-R", "u+w", marked.root], check=True)
    assert exported.returncode == 0, exported.stderr
    assert [row["score"] for row in rows_of(tmp_path / "grades.csv")] == ["80", "82", "", ""]
    assert graded.returncode == 2 and graded.stderr.count("\n") == 1 and "read-only" in graded.stderr
    assert snapshot(marked.root) == before
