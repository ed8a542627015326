"""What `blackjack lab` copies. The server itself is tried in clean environments, beside this file."""

import json
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.cli.lab import changed_lessons, copy_missing, lab, released_lessons
from support.grading import LESSONS, command

NAMES = ["00-start/start.ipynb", "01-advisor/advisor.ipynb", "01-advisor/data/hands.csv"]


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return sorted(folder.glob("*"))


def read(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@given(st.dictionaries(st.sampled_from([*NAMES, "01-advisor/notes.txt"]), st.binary(max_size=3)))
def test_what_is_missing_is_copied_and_nothing_is_overwritten(mine):
    released = dict.fromkeys(NAMES, b"released")
    with tempfile.TemporaryDirectory() as folder:
        clutter = {"00-start/.ipynb_checkpoints/start.ipynb": b""}
        lessons, work = write(Path(folder, "release"), released | clutter), Path(folder, "work")
        write(work, mine)
        assert {path.as_posix() for path in copy_missing(lessons, work)} == released.keys() - mine.keys()
        assert read(work) == released | mine
        assert copy_missing(lessons, work) == []


def test_a_copy_that_was_cut_short_is_made_again(tmp_path, monkeypatch):
    lessons = write(tmp_path / "release", {NAMES[0]: b"released"})

    def half(target, content):
        target.write_text("rele")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", half)
        copy_missing(lessons, tmp_path / "work")
    copy_missing(lessons, tmp_path / "work")
    assert read(tmp_path / "work") == {NAMES[0]: b"released"}


def test_a_courses_own_release_comes_before_the_installed_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [folder.name for folder in released_lessons()] == [lesson.name for lesson in LESSONS]
    write(tmp_path / "release", dict.fromkeys(["extra/extra.ipynb", NAMES[1], ".aside/old.ipynb"], b""))
    assert [folder.name for folder in released_lessons()] == ["01-advisor", "extra"]


def test_a_file_in_place_of_the_folder_gets_one_line(tmp_path):
    (tmp_path / "advisor.ipynb").write_text("mine")
    done = command("blackjack", "lab", "advisor.ipynb", cwd=tmp_path, status=2)
    assert done.stderr == "advisor.ipynb is a file. Name a folder for your work, or none: blackjack lab\n"
    assert read(tmp_path) == {"advisor.ipynb": b"mine"}


def notebook(*names):
    cells = [{"metadata": {"nbgrader": {"grade_id": name, "solution": True}}} for name in names]
    return json.dumps({"cells": [{"metadata": {}}, *cells]}).encode()


def test_a_new_exercise_is_announced_until_the_student_has_it(tmp_path, monkeypatch, capsys):
    write(tmp_path / "release", {NAMES[0]: notebook("greet"), NAMES[1]: notebook("advise", "is_bust")})
    write(tmp_path / "work", {NAMES[1]: notebook("advise")})
    monkeypatch.setattr(os, "execv", lambda *command: None)
    monkeypatch.setenv("PATH", os.environ["PATH"])

    def announced():
        monkeypatch.chdir(tmp_path)
        lab(Path("work"))
        return [line for line in capsys.readouterr().out.splitlines() if "lacks" in line]

    (line,) = announced()
    assert line.startswith("01-advisor has exercises that your copy lacks: is_bust. To get them, rename work")
    old = (tmp_path / "work" / NAMES[1]).rename(tmp_path / "work/01-advisor/old.ipynb")
    assert announced() == [] and old.read_bytes() == notebook("advise")


@pytest.mark.parametrize(
    "damaged",
    [
        b"",
        b"%PDF\xff",
        b"[]",
        b"{}",
        b'{"cells": 1}',
        b'{"cells": [1]}',
        b"[" * 5000,
        notebook(),
        notebook([]),
    ],
    ids=range(9),
)
def test_a_damaged_notebook_is_not_compared(tmp_path, damaged):
    lessons = write(tmp_path / "release", {NAMES[1]: notebook("advise")})
    write(tmp_path / "work", {NAMES[1]: damaged})
    assert changed_lessons(lessons, tmp_path / "work") == []
