"""Code that an earlier version stored in a course folder is brought up to date on first use."""

import ast
import json
import re
import shutil
import zipfile

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course.editions.notebook import text
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model.course import Course
from blackjack_grader.model.migrating import files
from blackjack_grader.model.migrating.code import migrate_code, renamed_groups
from support.authoring import answer_cell, grading_cell, hidden, write_lesson
from support.checking import exercises, hidden_groups
from support.editing import SLIP, cell
from support.grading import LESSONS, hand_in, solved
from support.instructor import edit_lesson, formgrader, refusal, teach
from support.released import FIXTURES, blocks

ADVISOR = "source/01-advisor/advisor.ipynb"
IMPORT = "from blackjack_reference.advisor import grade\n"
SIXTEEN = "a total of 16 against each upcard"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('grade("advise", advise, points=35)', 'grade("advise", advise)'),
        ('grade("advise", (advise), points = (5 * 7), drop=["16"])', 'grade("advise", (advise), drop=["@"])'),
        (
            "grade(points=35, name='advise', answer=f, drop=('16',))",
            "grade(name='advise', answer=f, drop=('@',))",
        ),
        ('grade(\n  "advise",\n  f,\n  points=35,\n  add=[],\n)', 'grade(\n  "advise",\n  f,\n  add=[],\n)'),
        ('grade("zone", f,  # mine,\r\n  points=3,\r\n  add=[])', 'grade("zone", f,  # mine,\r\n  add=[])'),
        (
            'é = "é"; grade("advise", f, drop={"16"})  # "16"',
            'é = "é"; grade("advise", f, drop={"@"})  # "16"',
        ),
        (
            'grade("advise", f, drop=["11 and 17"])',
            'grade("advise", f, drop=["a total of 11", "a total of 17"])',
        ),
        (
            'out = ["16"]\nn = "advise"\ngrade(n, f, drop=out)',
            'out = ["@"]\nn = "advise"\ngrade(n, f, drop=out)',
        ),
        ('%time x = 1\ng = grade\ng("advise", f, points=1)', '%time x = 1\ng = grade\ng("advise", f)'),
        (
            "from blackjack_reference import grade as g\ng(a, points=1)",
            "from blackjack_reference import grade as g\ng(a)",
        ),
        (
            "import blackjack_reference.game as r\nr.grade(a, points=1)",
            "import blackjack_reference.game as r\nr.grade(a)",
        ),
        (
            "from blackjack_reference.project import grader_for\ngrader_for(c, t)(a, points=1)",
            "from blackjack_reference.project import grader_for\ngrader_for(c, t)(a)",
        ),
        (
            "from blackjack_course.checks import Group\nGroup('a', [], formerly=['b'])",
            "from blackjack_course.checks import Group\nGroup('a', [])",
        ),
        (
            "def f():\n    from blackjack_course.sheets import read_rows as rows, decode_text",
            "def f():\n    from blackjack_course.files.tables import read_rows as rows\n"
            "    from blackjack_course.files.text import decode_text",
        ),
    ],
)
def test_old_code_is_rewritten_and_nothing_else_changes(old, new):
    migrated = migrate_code(IMPORT + old)
    assert (migrated.code, migrated.doubts) == (IMPORT + new.replace("@", SIXTEEN), ())
    assert migrated.changes and not migrate_code(migrated.code).changes


@pytest.mark.parametrize(
    "code",
    [
        "from blackjack_course import widgets\ndef grade(points, drop): ...\ngrade(points=3, drop=['16'])",
        IMPORT + 'grade("zone", f, drop=["16"], add=[case(points=3)])  # points=3',
        IMPORT + "grade('advise', f, points=3",
    ],
)
def test_other_code_is_left_alone(code):
    migrated = migrate_code(code)
    assert (migrated.code, migrated.changes, migrated.doubts) == (code, (), ())


@pytest.mark.parametrize(
    "code",
    [
        'grade("advise", f, drop=[str(16)])',
        'out = ["12"]\nout.append("16")\ngrade("advise", f, drop=out)',
        'out = ["16"]\ncases = [Case((each,), 1) for each in out]\ngrade("advise", f, drop=out)',
        'for name in names:\n    grade(name, f, drop=["16"])',
        "from blackjack_course import sheets",
        "import blackjack_course.sheets",
    ],
)
def test_what_cannot_be_known_is_left_and_said(code):
    migrated = migrate_code(IMPORT + code)
    assert migrated.code == IMPORT + code and len(migrated.doubts) == 1


GAPS = st.sampled_from(["", " ", "\n", "\r\n\t", "  # é, points=3,\n  "])


@settings(max_examples=40)
@given(st.permutations(["name='advise'", "answer=(f)", "points=(3)", "drop=['16']"]), st.data())
def test_a_call_in_any_layout_loses_only_its_points(arguments, data):
    listed = ",".join(data.draw(GAPS) + each + data.draw(GAPS) for each in arguments)
    migrated = migrate_code(f"{IMPORT}grade({listed}{data.draw(st.sampled_from(['', ',']))})")
    kept = ", ".join(each.replace("16", SIXTEEN) for each in arguments if "points" not in each)
    assert ast.dump(ast.parse(migrated.code)) == ast.dump(ast.parse(f"{IMPORT}grade({kept})"))


def test_each_name_that_format_3_took_drops_the_same_groups():
    """A new name must not be an old one, or a call that was not migrated would drop other cases, unnoticed."""
    lessons = {name: lesson for lesson in LESSONS for name in exercises(lesson) if lesson.module != "project"}
    for exercise, stored in json.loads((FIXTURES / "format-3-groups.json").read_bytes()).items():
        today = [group.name for group in hidden_groups(lessons[exercise], exercise)]
        renamed = renamed_groups().get(exercise, {})
        assert set(today).isdisjoint(renamed)
        for name, places in stored.items():
            assert [today.index(each) for each in renamed.get(name, [name])] == places


def stored_course(tmp_path, name, call=None):
    course = Course.open(shutil.copytree(FIXTURES / name / "course", tmp_path / "course"))
    if call:
        set_call(course, call)
    return course


def set_call(course, call):
    def change(cells):
        test = cell({"cells": cells}, "advise_test")
        test["source"] = re.sub(r'grade\("advise".*', call, text(test))

    edit_lesson(course, change)


def cells_of(path):
    return json.loads(path.read_bytes())["cells"]


@pytest.mark.slow
def test_format_1_is_migrated_once_with_a_copy(tmp_path):
    course = stored_course(tmp_path, "format-1")
    before = (course.root / ADVISOR).read_bytes()
    assert "Updated" not in teach(course, "upgrade --dry-run").err
    assert (course.root / ADVISOR).read_bytes() == before

    assert f"Updated {ADVISOR}" in teach(course, "due").err
    assert (course.root / ADVISOR).read_bytes() == re.sub(rb", points=\d+", b"", before)
    assert (course.root / "lesson-updates/1/before" / ADVISOR).read_bytes() == before
    assert ADVISOR in (course.root / "lesson-updates/1/migration.txt").read_text("utf-8")
    assert not teach(course, "due").err
    (course.root / files.LEDGER).unlink()
    assert not teach(course, "due").err and not (course.root / "lesson-updates/2").exists()


@pytest.mark.slow
def test_formgrader_and_gradescope_migrate_too(tmp_path):
    course = stored_course(tmp_path / "a", "format-1", 'grade("advise", advise, points=35, drop=["16"])')
    hand_in(course, "new", solved(advise=SLIP))
    assert formgrader(course).autograde("01-advisor", "new")["success"]
    assert json.loads((course.root / "records/01-advisor/new.json").read_bytes())["status"] == "graded"

    course = stored_course(tmp_path / "b", "format-3", 'grade("advise", advise, drop=["16"])')
    teach(course, "gradescope 01 --out", tmp_path / "autograder.zip")
    assert SIXTEEN.encode() in zipfile.ZipFile(tmp_path / "autograder.zip").read(f"secret/{ADVISOR}")


def test_the_released_page_for_authors_gives_the_scores_that_it_gave(tmp_path):
    answer, test, fixed, probes, die, die_test = blocks(FIXTURES / "release-1/manual/authors.md", "python")
    course = stored_course(tmp_path, "format-2", fixed.strip())
    added = [answer_cell("is_bust", answer), grading_cell("is_bust_test", test, 5)]
    edit_lesson(course, lambda cells: cells.extend(added))
    dice = [answer_cell("Die", die), grading_cell("Die_test", die_test, 10)]
    write_lesson(course.source / "12-dice/dice.ipynb", dice).with_name("probes.py").write_text(probes)
    teach(course, "release 12")

    work = nbformat.reads(solved(advise=SLIP).decode(), 4)
    work.cells.append(added[0])
    hand_in(course, "new", nbformat.writes(work))
    rows = {row["student"]: row for row in teach(course, "grade 01 --json").json}
    assert (rows["new"]["score"], rows["0001"]["score"], rows["new"]["max_score"]) == (95, 90, 95)


@pytest.mark.parametrize(
    ("argument", "cause"), [('drop=["16"]', f"no group '16'.*{SIXTEEN}"), ("points=35", "points=.*remove")]
)
def test_an_old_name_that_is_typed_afterwards_is_an_error(tmp_path, argument, cause):
    course = stored_course(tmp_path, "format-3")
    teach(course, "due")
    # An error after a direct call of the answer is otherwise the student's.
    set_call(course, f'advise(12, 2)\ngrade("advise", advise, {argument})')
    assert re.search(f"advise_test.*{cause}", refusal(course, "release 01"))


def test_own_files_and_lectures_are_migrated_and_a_damaged_one_waits(course, capsys):
    old = "from blackjack_course.sheets import read_rows"
    module = "# coding: latin-1\r\n{}  # é\r\n".format
    own = save(course.source / "20-own/tools/reading.py", module(old).encode("latin-1"))
    lecture = write_lesson(course.root / "lectures/20-own.ipynb", [nbformat.v4.new_code_cell(old)])
    damaged = save(course.source / "20-own/own.ipynb", "{")
    assert Course.open(course.root).lessons
    new = "from blackjack_course.files.tables import read_rows"
    exec(migrate_code(f"{old}, decode_text").code, {})
    assert (own.read_bytes(), text(cells_of(lecture)[0])) == (module(new).encode("latin-1"), new)

    write_lesson(damaged, [grading_cell("f_test", hidden(f"{IMPORT}grade('f', f, points=1, drop=x)"), 1)])
    assert Course.open(course.root).lessons and "points=" not in damaged.read_text("utf-8")
    assert "own.ipynb, cell f_test, its drop= is computed" in capsys.readouterr().err


def test_a_migration_that_is_cut_short_loses_nothing_and_is_finished_later(tmp_path, monkeypatch):
    course = stored_course(tmp_path, "format-1")
    before = (course.root / ADVISOR).read_bytes()
    with monkeypatch.context() as patch, pytest.raises(InputError):
        patch.setattr(files, "save", lambda path, content: save(path / "cannot be", content))
        course.lesson("01")
    assert (course.root / ADVISOR).read_bytes() == before
    assert b"points=" not in course.lesson("01").path.read_bytes()
