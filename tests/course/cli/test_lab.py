"""What `blackjack lab` and `blackjack update` do to a student's folder. The server is tried in tests/end_to_end."""

import json
import os
import tempfile
from importlib import metadata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.cli.update import released_lessons
from blackjack_course.editions.notebook import as_bytes
from blackjack_course.editions.work_folder import update_folder
from support.commands import blackjack
from support.editions import code, prose, released, texts
from support.grading import LESSONS, command

NAMES = ["00-start/start.ipynb", "01-advisor/advisor.ipynb", "01-advisor/data/hands.csv"]


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return sorted(folder.glob("*"))


def read(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("[!.]*")
        if path.is_file()
    }


@given(st.dictionaries(st.sampled_from([*NAMES, "01-advisor/notes.txt"]), st.binary(max_size=3)))
def test_what_is_missing_is_copied_and_nothing_is_overwritten(mine):
    given = dict.fromkeys(NAMES, b"released")
    with tempfile.TemporaryDirectory() as folder:
        clutter = {"00-start/.ipynb_checkpoints/start.ipynb": b""}
        lessons, work = write(Path(folder, "release"), given | clutter), Path(folder, "work")
        write(work, mine)
        assert set(update_folder(lessons, work).added) == given.keys() - mine.keys()
        after = read(work)
        assert {name: data for name, data in after.items() if name[0] == "0"} == given | mine
        assert update_folder(lessons, work).added == [] and read(work) == after


def test_a_copy_that_was_cut_short_is_made_again(tmp_path, monkeypatch):
    lessons = write(tmp_path / "release", {NAMES[0]: b"released"})

    def half(target, content):
        target.write_text("rele")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", half)
        update_folder(lessons, tmp_path / "work")
    update_folder(lessons, tmp_path / "work")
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


def lesson(title, answer="..."):
    return released(prose("title", title), code("answer", answer, solution=True))


def answered(title):
    return as_bytes(lesson(title) | {"cells": lesson(title, "mine")["cells"]})


def held(path):
    return texts(json.loads(path.read_bytes()))


@pytest.fixture
def work(tmp_path, monkeypatch):
    """A student has answered, and the instructor has corrected the title since."""
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "release", {NAMES[1]: as_bytes(lesson("# Right"))})
    write(tmp_path / "work", {NAMES[1]: answered("# Rihgt")})
    return tmp_path / "work"


def test_update_corrects_keeps_a_copy_and_then_changes_nothing(work):
    assert blackjack("update").out.startswith(
        "Updated 01-advisor/advisor.ipynb: 1 cell changed, under “Right”.\n"
    )
    assert held(work / NAMES[1]) == ["# Right", "mine"]
    after = read(work)
    assert after[f"lesson-updates/1/before/{NAMES[1]}"] == answered("# Rihgt")
    assert blackjack("update").out == "The lessons in work are up to date.\n" and read(work) == after


def test_lab_updates_before_it_starts(work, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "execv", lambda *command: seen.append(held(work / NAMES[1])))
    assert "1 cell changed" in blackjack("lab").out and seen == [["# Right", "mine"]]
    assert blackjack("update").out == f"The lessons in {work} are up to date.\n"


def test_a_renamed_notebook_is_updated_and_another_is_left_alone(work):
    (work / NAMES[1]).rename(work / "01-advisor/sam.ipynb")
    notes = as_bytes(released(prose("mine", "Notes")))
    write(work, {"01-advisor/notes.ipynb": notes})
    assert blackjack("update").status == 0
    assert held(work / "01-advisor/sam.ipynb") == ["# Right", "mine"]
    assert held(work / NAMES[1]) == ["# Right", "..."] and read(work)["01-advisor/notes.ipynb"] == notes


def test_on_a_hub_the_news_is_in_the_notebook_and_new_lessons_are_left_to_be_fetched(work, tmp_path):
    for title in ("# Right", "# Better"):
        write(tmp_path / "outbound", dict.fromkeys(NAMES[:2], as_bytes(lesson(title))))
        blackjack("update --from outbound --no-add --announce")
        news, *rest = held(work / NAMES[1])
        assert f"1 cell changed, under “{title[2:]}”" in news and rest == [title, "mine"]
    assert not (work / NAMES[0]).exists()


def test_last_weeks_handout_does_not_undo_a_correction(work, tmp_path):
    write(tmp_path / "old", {NAMES[1]: as_bytes(lesson("# Rihgt"))})
    os.utime(tmp_path / "old" / NAMES[1], (1e9, 1e9))
    blackjack("update")
    assert "a version that you had before" in blackjack("update --from old").err
    assert held(work / NAMES[1])[0] == "# Right"
    blackjack("update --from old --force")
    assert held(work / NAMES[1])[0] == "# Rihgt"
    # An instructor may also publish an earlier text again.
    os.utime(tmp_path / "release" / NAMES[1], (4e9, 4e9))
    blackjack("update")
    assert held(work / NAMES[1])[0] == "# Right"


def test_a_data_file_follows_the_lesson_until_the_student_changes_it(work, tmp_path):
    for content in (b"1", b"2"):
        write(tmp_path / "release", {NAMES[2]: content})
        blackjack("update")
        assert read(work)[NAMES[2]] == content
    write(work, {NAMES[2]: b"mine"})
    write(tmp_path / "release", {NAMES[2]: b"3"})
    shown = blackjack("update").out.splitlines()[0].partition("The lesson's version is ")[2]
    assert Path(shown).read_bytes() == b"3" and read(work)[NAMES[2]] == b"mine"
    assert "up to date" in blackjack("update").out


@pytest.mark.parametrize(
    "damaged",
    [
        *(b"", b"%PDF\xff", b"[]", b"{}", b'{"cells": 1}', b'{"cells": [1]}', b"[" * 5000, b'{"cells": []}'),
        b'{"cells": [{"cell_type": "code", "source": [1]}]}',
        b'{"cells": [{"cell_type": "code", "source": "", "metadata": {"nbgrader": 1}}]}',
        b'{"cells": [{"cell_type": "code", "source": "", "id": 1}]}',
        b'{"cells": [' + b"1" * 5000 + b"]}",
    ],
    ids=range(12),
)
def test_a_damaged_notebook_is_named_and_left_alone_and_the_rest_go_on(work, tmp_path, damaged):
    write(tmp_path / "release", {NAMES[0]: as_bytes(lesson("# Start"))})
    write(work, {NAMES[0]: damaged})
    done = blackjack("update")
    assert done.status == 1 and done.err.count("\n") == 1 and "start.ipynb was left as it is: it " in done.err
    assert read(work)[NAMES[0]] == damaged and held(work / NAMES[1]) == ["# Right", "mine"]


@pytest.mark.parametrize("program", ["blackjack", "blackjack-teach"])
def test_each_command_says_its_version(program, tmp_path):
    said = command(program, "--version", cwd=tmp_path).stdout
    assert said == f"{program} {metadata.version('blackjack-teach')}\n"
