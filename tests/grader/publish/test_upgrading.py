"""`blackjack-teach upgrade`, on small shipped lessons that the tests change, and on the stored formats."""

import json
import shutil

import pytest
import typer
from hypothesis import given

from blackjack_course.editions.notebook import as_bytes, grade_id, label, text
from blackjack_course.editions.term import term_line
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.cli.upgrade import upgrade
from blackjack_grader.model.course import Course
from blackjack_grader.publish import new_course
from blackjack_grader.publish.upgrading.source_notebook import merge_source
from support.editions import EDITS, code, edited, find, prose, released, texts
from support.grading import PROJECT, ROOT, SHIPPED_ADVISOR, command

FIXTURES = ROOT / "tests" / "fixtures"
FIRST = "source/01-first/first.ipynb"


def lesson(title="# First", factor=2, name="double"):
    flags = {"solution": False, "grade": False, "locked": False}
    answer = f"def {name}(n):\n    ### BEGIN SOLUTION\n    return {factor} * n\n    ### END SOLUTION"
    cells = [
        prose(f"{name}-title", title),
        prose(f"{name}-task", "Multiply."),
        code(name, answer, **flags | {"solution": True}),
        code(f"{name}_test", f"assert {name}(1) == {factor}", **flags | {"grade": True, "points": 5}),
    ]
    return released(*cells) | {"metadata": {}}


def load(path):
    return json.loads(path.read_bytes())


def edit(path, name, source):
    notebook = load(path)
    find(notebook, name)["source"] = source
    save(path, as_bytes(notebook))


def files(root):
    folders = ("source", "release", "lectures", "lesson-updates")
    return {
        path: path.read_bytes() for name in folders for path in (root / name).rglob("*") if path.is_file()
    }


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(new_course, "reference_folder", lambda: tmp_path / "shipped")
    save(tmp_path / "shipped" / FIRST, as_bytes(lesson()))
    save(tmp_path / "shipped/source/02-second/second.ipynb", as_bytes(lesson("# Second", name="twice")))
    for name in ("01-first", "02-second"):
        save(
            tmp_path / f"shipped/lectures/{name}.ipynb", as_bytes(released(prose("a", "A"), prose("b", "B")))
        )
    return tmp_path / "shipped"


@pytest.fixture
def root(shipped, tmp_path, monkeypatch):
    new_course.create(tmp_path / "course")
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path / "course"


@given(EDITS, EDITS)
def test_after_any_edits_the_instructors_work_is_whole_and_every_change_is_taken_or_shown(own, theirs):
    old = released(*lesson()["cells"], *(prose(f"more-{number}", f"More, {number}.") for number in range(12)))
    mine, new = edited(old, own, "instructor"), edited(old, theirs, "author")
    merged = merge_source(mine, new, "first")
    notebook, shown = (merged.notebook, "".join(merged.conflicts)) if merged else (mine, "")
    assert sorted(each for each in texts(notebook) if "instructor" in each) == sorted(
        each for each in texts(mine) if "instructor" in each
    )
    lines = [line for source in texts(new) for line in source.split("\n") if "author" in line]
    assert all(line in "\n".join([*texts(notebook), shown]) for line in lines)
    assert merge_source(notebook, new, "first") is None


def test_upgrade_merges_releases_shows_conflicts_and_then_changes_nothing(root, shipped, capsys):
    mine = load(root / FIRST)
    label(find(mine, "double_test"))["points"] = 9
    find(mine, "double-task")["source"] = "My words."
    save(root / FIRST, as_bytes(mine))
    save(root / "submitted/sample-1/01-first/first.ipynb", as_bytes(mine))
    save(shipped / FIRST, as_bytes(lesson("# Better", factor=3)))
    edit(shipped / FIRST, "double-task", "New words.")
    before = files(root)

    upgrade(dry_run=True)
    said = capsys.readouterr().out
    assert "-# First\n+# Better\n" in said and "may move for sample-1" in said and files(root) == before

    upgrade()
    said, out = capsys.readouterr().out, load(root / "release/01-first/first.ipynb")
    assert texts(out)[:2] == ["# Better", "My words."] and len(out["cells"]) == 4
    assert (text(out["cells"][3]), label(out["cells"][3])["points"]) == ("assert double(1) == 3", 9)
    assert "-My words.\n+New words.\n" in said and "Scores in 01-first may move for sample-1" in said
    assert "+New words." in (root / "lesson-updates/1/not-taken/01-first.diff").read_text("utf-8")
    assert load(root / "lesson-updates/1/before" / FIRST) == mine

    after = files(root)
    upgrade()
    assert "01-first: up to date." in capsys.readouterr().out and files(root) == after


@pytest.mark.slow
def test_a_dropped_lesson_stays_dropped_and_a_new_one_comes_only_by_name(root, shipped, capsys):
    shutil.rmtree(root / "source/02-second")
    (root / "lectures/02-second.ipynb").unlink()
    save(root / "source/12-dice/dice.ipynb", as_bytes(lesson("# Dice", name="roll")))
    save(shipped / "source/12-shuffles/shuffles.ipynb", as_bytes(lesson("# Shuffles", name="riffle")))
    save(shipped / "source/12-shuffles/data.csv", "1\n")
    save(shipped / "lectures/12-shuffles.ipynb", as_bytes(released(prose("a", "A"))))
    before = files(root)
    upgrade()
    assert files(root) == before and "Not in your course: 02-second, 12-shuffles." in capsys.readouterr().out
    for name, why in {"12": "12-dice or 12-shuffles", "dice": "of your own", "poker": "no lesson"}.items():
        with pytest.raises(InputError, match=why):
            upgrade([name])

    assert Course.open(root).lesson("12").name == "12-dice"

    upgrade(["shuffles"])
    assert Course.open(root).lesson("12").name == "12-dice"
    assert files(root).items() >= before.items()
    assert (root / "lectures/12-shuffles.ipynb").exists() and not (root / "lectures/02-second.ipynb").exists()
    assert texts(load(root / "release/12-shuffles/shuffles.ipynb"))[0] == "# Shuffles"
    save(shipped / "source/12-shuffles/data.csv", "2\n")
    upgrade(["12-shuffles"])
    assert (root / "source/12-shuffles/data.csv").read_text() == "2\n"


def test_lectures_are_merged_and_never_released_and_a_deleted_one_stays_deleted(root, shipped):
    edit(root / "lectures/01-first.ipynb", "a", "Mine")
    (root / "lectures/02-second.ipynb").unlink()
    for name in ("01-first", "02-second"):
        edit(shipped / f"lectures/{name}.ipynb", "b", "Better")
    upgrade()
    assert [texts(load(path)) for path in (root / "lectures").iterdir()] == [["Mine", "Better"]]
    assert sorted(path.name for path in (root / "release").rglob("*.ipynb")) == [
        "first.ipynb",
        "second.ipynb",
    ]


@pytest.mark.slow
def test_a_renamed_lesson_is_upgraded_and_a_namesake_is_not(root, shipped):
    (root / "source/01-first").rename(root / "source/week-1")
    save(
        root / "source/02-second/second.ipynb",
        own := as_bytes(lesson("# Mine", name="own") | {"cells": [prose("x", "X")]}),
    )
    edit(shipped / FIRST, "double-title", "# Better")
    upgrade()
    assert texts(load(root / "release/week-1/first.ipynb"))[0] == "# Better"
    with pytest.raises(typer.Exit):
        upgrade(["02-second"])
    assert (root / "source/02-second/second.ipynb").read_bytes() == own and not (root / FIRST).exists()


def test_a_merge_that_fails_its_own_tests_is_put_back_and_the_others_go_on(root, shipped, capsys):
    edit(root / FIRST, "double_test", "assert double(2) == 4")
    save(shipped / FIRST, as_bytes(lesson(factor=3)))
    edit(shipped / "source/02-second/second.ipynb", "twice-title", "# Better")
    before = {path: data for path, data in files(root).items() if "01-first" in path.parts}
    with pytest.raises(typer.Exit):
        upgrade()
    assert files(root).items() >= before.items() and "01-first is unchanged" in capsys.readouterr().err
    assert texts(load(root / "release/02-second/second.ipynb"))[0] == "# Better"
    assert "3 * n" in texts(load(root / "lesson-updates/1/not-released" / FIRST))[2]


def test_the_projects_word_stays_while_its_cell_is_corrected():
    mine = load(FIXTURES / "format-2-marking/course/source/11-project/project.ipynb")
    new = load(PROJECT.path)
    (cell,) = (cell for cell in new["cells"] if term_line([cell]))
    find(mine, cell["id"])["source"] = text(find(mine, cell["id"])).replace(
        term_line(mine["cells"]), 'TERM = "spring"'
    )
    cell["source"] = text(cell) + "\n# Corrected."
    merged = merge_source(mine, new, "project").notebook
    assert text(find(merged, cell["id"])) == text(cell).replace(term_line([cell]), 'TERM = "spring"')


@pytest.mark.sweep
@pytest.mark.parametrize("stored", ["format-1", "format-2"])
def test_a_stored_course_gets_todays_lesson_and_keeps_an_edit(stored, tmp_path):
    course = Course.open(shutil.copytree(FIXTURES / stored / "course", tmp_path / "course"))
    path = course.lesson("01").path
    edit(path, "advisor-01", "# Our first week")
    points = label(find(load(path), "choosing_tests"))["points"]
    said = command("blackjack-teach", "upgrade", cwd=course.root).stdout
    assert texts(load(path)) == ["# Our first week", *texts(SHIPPED_ADVISOR.source)[1:]]
    assert list(map(grade_id, load(path)["cells"])) == list(map(grade_id, SHIPPED_ADVISOR.source.cells))
    assert label(find(load(path), "choosing_tests"))["points"] == points
    assert "Released 01-advisor." in said and "Scores in 01-advisor may move for 0001" in said
    assert [lesson.name for lesson in Course.open(course.root).lessons] == ["01-advisor"]
