"""What Windows does differently, imitated."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from blackjack_course.files.saving import replacing, save
from blackjack_grader.grading.batch import grade_class
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.reports.feedback import feedback_page
from support.grading import ADVISOR, command, hand_in, solved

REDIRECTED = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}


@pytest.mark.slow
def test_check_shows_its_marks_in_redirected_output(tmp_path):
    save(tmp_path / "advisor.ipynb", as_bytes(ADVISOR.release))
    done = command("blackjack", "check", "advisor.ipynb", cwd=tmp_path, status=1, **REDIRECTED)
    assert "○" in done.stdout and "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_chinese_name_survives_redirected_output(course):
    hand_in(course, "王芳", solved())
    assert "王芳" in command("blackjack-teach", "grade", "01", cwd=course.root, **REDIRECTED).stdout
    done = command(
        "blackjack-teach", "export", "--out", "成绩.csv", cwd=course.root, status=None, **REDIRECTED
    )
    assert "Traceback" not in done.stderr and "成绩.csv" in done.stdout
    assert "王芳" in (course.root / "成绩.csv").read_text("utf-8-sig")


@pytest.fixture
def read_only_means_it(monkeypatch):
    """A read-only file can be neither replaced nor deleted."""

    def refuse(path, dir_fd=None):
        try:
            mode = os.stat(path, dir_fd=dir_fd).st_mode
        except FileNotFoundError:
            return
        if not mode & stat.S_IWUSR:
            raise PermissionError(13, "Access is denied", str(path))

    replace, unlink = os.replace, os.unlink
    monkeypatch.setattr(os, "replace", lambda old, new: refuse(new) or replace(old, new))
    monkeypatch.setattr(
        os, "unlink", lambda path, dir_fd=None: refuse(path, dir_fd) or unlink(path, dir_fd=dir_fd)
    )


def test_grading_replaces_what_nbgrader_left_read_only(course, read_only_means_it):
    lesson = course.lesson("01")
    hand_in(course, "sample-01", solved(advise="def advise(total, upcard):\n    return None"))
    (before,) = grade_class(course, lesson, feedback_page).results
    for path in [*course.root.glob("autograded/**/*.*"), *course.root.glob("feedback/**/*.*")]:
        path.chmod(0o444)
    hand_in(course, "sample-01", solved())
    (after,) = grade_class(course, lesson, feedback_page).results
    assert after.status == "graded" and before.score < after.score == after.max_score


def test_a_folder_of_read_only_files_is_replaced(tmp_path, read_only_means_it):
    save(tmp_path / "folder/inner/old.txt", "old").chmod(0o444)
    with pytest.raises(PermissionError):
        shutil.rmtree(tmp_path / "folder")
    with replacing(tmp_path / "folder") as draft:
        save(draft / "new.txt", "new")
    assert [path.relative_to(tmp_path) for path in tmp_path.rglob("*.*")] == [Path("folder/new.txt")]
