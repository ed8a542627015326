"""Collecting from an exchange that students can write to."""

import getpass
import os
import sys

import pytest
from nbgrader.auth import Authenticator

from blackjack_grader.nbgrader_plugins.collecting import CollectOwnWork
from support.grading import small_course

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="nbgrader has no exchange on Windows")
ME = getpass.getuser()


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path)


def submit(course, student=ME, time="2030-01-01 10:00:00.000000 UTC", text="mine"):
    folder = course.root / "exchange/blackjack/inbound" / f"{student}+01-advisor+{time}+random"
    folder.mkdir(parents=True)
    (folder / "advisor.ipynb").write_text(text)
    return folder


def collect(course):
    course.directory.assignment_id = "01-advisor"
    CollectOwnWork(coursedir=course.directory, authenticator=Authenticator(), config=course.config).start()
    return {
        path.relative_to(course.root).as_posix(): path.read_text()
        for path in course.root.glob("submitted/*/*/*")
    }


def test_links_pipes_folders_and_huge_files_stay_behind(course):
    folder = submit(course)
    (folder / "solutions.ipynb").symlink_to(course.source / "01-advisor/advisor.ipynb")
    (folder / "source").symlink_to(course.source)
    (folder / "feedback").mkdir()
    os.mkfifo(folder / "pipe")
    course.directory.max_dir_size = 1
    (folder / "huge.csv").write_text("x" * 1001)
    assert collect(course) == {f"submitted/{ME}/01-advisor/advisor.ipynb": "mine"}


def test_the_latest_true_submission_is_taken_whatever_else_lies_there(course):
    submit(course, time="2030-01-01 09:00:00.000000 UTC", text="earlier")
    folder = submit(course)
    submit(course, student="sample-02")
    submit(course, time="no time at all")
    folder.with_name(folder.name.replace("2030", "2031")).symlink_to(course.source / "01-advisor")
    folder.with_name(folder.name.replace("2030", "2032")).write_text("a file")
    assert collect(course) == {f"submitted/{ME}/01-advisor/advisor.ipynb": "mine"}
