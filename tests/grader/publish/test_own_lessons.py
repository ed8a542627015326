"""Releasing an instructor's own nbgrader lesson."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader import preprocessors
from traitlets.config import Config

from blackjack_course.errors import InputError
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.publish.verifying import verify
from support.authoring import hidden, write_lesson
from support.own_lessons import Exercise, own_course

ONE = {"one": Exercise("one = 1", "assert one == 1")}
TEMPLATES = """python3:
  dispatch: "type({{snippet}})"
  normalize: "str({{snippet}})"
  check: 'assert {{snippet}} == "{{value}}"'
  templates: {default: [{test: "{{snippet}}", fail: ""}]}
"""


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("cell", "named"),
    [
        ("%%bash\necho 1", "%%bash"),
        ("x = 1\n!echo 1", "!echo 1"),
        ("\n\nfiles = !echo 1", "files = !echo 1"),
        ("%pip --version", "%pip --version"),
        ("import subprocess\nsubprocess.run(['echo'])", "subprocess.run(['echo'])"),
        ("open({config!r}).read()", "open("),
    ],
)
def test_what_confinement_forbids_is_refused_by_name(tmp_path, cell, named):
    above = [new_code_cell(cell.format(config=str(tmp_path / "nbgrader_config.py")))]
    with pytest.raises(InputError, match="not released.*cannot start a process") as refusal:
        verify(*own_course(tmp_path, ONE, above=above))
    assert f"`{named}" in str(refusal.value)


def test_a_cell_that_is_tagged_to_be_skipped_may_hold_a_command(tmp_path):
    install = new_code_cell("!echo 1", metadata={"tags": ["skip-execution"]})
    verify(*own_course(tmp_path, ONE, above=[install, new_code_cell("raise PermissionError('an example')")]))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("test", "why"),
    [
        (
            "import unittest\nunittest.main(argv=[''], exit=False)\nassert one",
            "fails the test one_test.*stderr",
        ),
        (hidden("expected = 1") + "\nassert one == expected", "check that students run. NameError"),
        (
            "from blackjack_course.checks import Case, Checker\nget = lambda: one\n"
            "Checker()('get', cases=[Case((), 2)])\n" + hidden("assert one == 1"),
            "check that students run. ✗ get",
        ),
        ("one == 2", "earns 0 of 2"),
    ],
)
def test_a_model_answer_that_fails_is_refused_with_the_cause(tmp_path, test, why):
    with pytest.raises(InputError, match=why):
        verify(*own_course(tmp_path, {"one": Exercise("one = 1", test)}))


@pytest.mark.parametrize(
    ("settings", "test", "why"),
    [
        ("c.IncludeHeaderFooter.header = 'none.ipynb'", "assert one", "header is none.ipynb"),
        ("", "### AUTOTEST one", "no autotests.yml"),
        ("c.Execute.timeout = 'long'", "assert one", "'timeout' trait"),
        (
            "c.Autograde.exclude_overwriting = {'12-own': ['a.py']}",
            "assert one",
            "only the notebook is graded",
        ),
        ("c.GenerateAssignment.preprocessors = ['no.Step']", "assert one", "names no.Step"),
    ],
)
def test_a_setting_that_cannot_be_kept_is_named(tmp_path, settings, test, why):
    with pytest.raises(InputError, match=why) as refusal:
        verify(*own_course(tmp_path, {"one": Exercise("one = 1", test)}, settings))
    assert "\n" not in str(refusal.value)


def test_a_header_of_an_older_format_gives_the_same_release_every_time(tmp_path):
    header = nbformat.v4.new_notebook(cells=[new_markdown_cell("# Our course")])
    header.nbformat_minor = 2
    del header.cells[0]["id"]
    (tmp_path / "header.ipynb").write_text(nbformat.writes(header), "utf-8-sig")
    _, lesson = own_course(tmp_path, ONE, "c.IncludeHeaderFooter.header = 'header.ipynb'")
    assert lesson.release.cells[0].source == "# Our course" and lesson.title == "12-own"
    assert as_bytes(lesson.release) == as_bytes(Course.open(tmp_path).lesson("12").release)


def test_autotests_are_made_once_and_leave_no_file_beside_the_lesson(tmp_path):
    solution = "import random\none = random.random()\nopen('answer.txt', 'w').close()"
    (tmp_path / "autotests.yml").write_text(TEMPLATES)
    _, lesson = own_course(tmp_path, {"one": Exercise(solution, "### AUTOTEST one")})
    assert lesson.tests[0].released.startswith('assert str(one) == "0.')
    assert as_bytes(lesson.release) == as_bytes(Course.open(tmp_path).lesson("12").release)
    assert list(lesson.path.parent.iterdir()) == [lesson.path]

    _, lesson = own_course(tmp_path, {"one": Exercise("one = 1 / 0", "### AUTOTEST one")})
    with pytest.raises(InputError, match="AUTOTEST lines cannot be filled in.*ZeroDivisionError"):
        as_bytes(lesson.release)


class Shout(preprocessors.NbGraderPreprocessor):
    def preprocess_cell(self, cell, resources, index):
        cell.source = cell.source.upper()
        return cell, resources


def test_a_courses_own_step_runs_where_it_is_listed(tmp_path):
    path = write_lesson(tmp_path / "source/12-own/own.ipynb", [new_markdown_cell("hello")])
    config = Config()
    config.GenerateAssignment.preprocessors.append(Shout)
    lesson = Lesson(path, config)
    assert [each.cells[0].source for each in (lesson.master, lesson.release)] == ["hello", "HELLO"]
