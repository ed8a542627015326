"""Follows docs/authors.md, in a course whose work has already been graded and marked."""

import json
import re

import nbformat
import pytest
from nbgrader.api import Gradebook

from support.authoring import answer_cell, grading_cell, write_lesson
from support.editing import SLIP
from support.grading import ROOT, command, hand_in, small_course, solved

PAGE = (ROOT / "docs" / "authors.md").read_text()
ANSWER, TEST, FIXED, PROBES, DIE, DIE_TEST = re.findall(r"```python\n(.*?)\n```", PAGE, re.DOTALL)
RELEASE, GRADE = (line.split() for line in re.search(r"```sh\n(.*?)\n```", PAGE, re.DOTALL)[1].splitlines())


@pytest.mark.slow
def test_adding_an_exercise_and_fixing_a_test(tmp_path):
    course = small_course(tmp_path)
    hand_in(course, "early", solved(advise=SLIP, choosing_tests="Boundaries."))
    command(*GRADE, cwd=tmp_path)
    with Gradebook(course.directory.db_url, "blackjack") as book:
        book.find_grade("choosing_tests", "advisor", "01-advisor", "early").manual_score = 8
        book.db.commit()

    path = tmp_path / "source/01-advisor/advisor.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells += [answer_cell("is_bust", ANSWER), grading_cell("is_bust_test", TEST, 5)]
    (test,) = (cell for cell in notebook.cells if cell.id == "advise_test")
    test.source = re.sub(r'grade\("advise".*', FIXED, test.source)
    nbformat.write(notebook, path)
    command(*RELEASE, cwd=tmp_path)

    released = nbformat.read(tmp_path / "release/01-advisor/advisor.ipynb", 4)
    assert "> 21" not in released.cells[-2].source + released.cells[-1].source
    for student, comparison in (("right", ">"), ("wrong", ">=")):
        released.cells[-2].source = f"def is_bust(total):\n    return total {comparison} 21"
        handed_in = hand_in(course, student, nbformat.writes(released))
    assert (
        "Hint: 21 itself is not a bust."
        in command("blackjack", "check", handed_in, cwd=tmp_path, status=1).stdout
    )

    rows = json.loads(command(*GRADE, "--json", cwd=tmp_path).stdout)
    assert {row["student"]: (row["score"], row["max_score"]) for row in rows} == {
        "early": (90, 95),
        "right": (5, 95),
        "wrong": (2.5, 95),
    }
    with Gradebook(course.directory.db_url, "blackjack") as book:
        assert book.find_submission("01-advisor", "early").score == 98


@pytest.mark.slow
def test_a_new_lesson_with_its_own_probe(tmp_path):
    course = small_course(tmp_path, ("12-shuffles",))
    cells = [answer_cell("Die", DIE), grading_cell("Die_test", DIE_TEST, 10)]
    write_lesson(tmp_path / "source/12-dice/dice.ipynb", cells).with_name("probes.py").write_text(PROBES)
    command("blackjack-teach", "release", "12", cwd=tmp_path)
    released = tmp_path / "release/12-dice/dice.ipynb"
    notebook = nbformat.read(released, 4)
    for student, code in (("right", DIE), ("always-six", DIE.replace("1, self.sides", "1, 6"))):
        notebook.cells[0].source = code
        hand_in(course, student, nbformat.writes(notebook), "dice.ipynb", "12-dice")
    rows = json.loads(command("blackjack-teach", "grade", "12", "--json", cwd=tmp_path).stdout)
    assert {row["student"]: row["score"] for row in rows} == {"right": 10, "always-six": 5}
    groups = rows[0]["exercises"]["Die"]["groups"]
    assert [(group["name"], group["score"]) for group in groups] == [
        ("a die with 6 sides", 5),
        ("a die with 20 sides", 0),
    ]
    nbformat.write(notebook, released)
    assert (
        "Rolling Die(2) 500 times gave"
        in command("blackjack", "check", released, cwd=tmp_path, status=1).stdout
    )
