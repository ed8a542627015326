"""Follows docs/authors.md, in a course whose work has already been graded and marked."""

import json
import re

import nbformat
from nbgrader.api import Gradebook

from support.editing import SLIP
from support.grading import ROOT, command, hand_in, small_course, solved

PAGE = (ROOT / "docs" / "authors.md").read_text()
ANSWER, TEST, MENDED = re.findall(r"```python\n(.*?)\n```", PAGE, re.DOTALL)
RELEASE, GRADE = (line.split() for line in re.search(r"```sh\n(.*?)\n```", PAGE, re.DOTALL)[1].splitlines())


def labelled(source, grade_id, **label):
    """A cell as the Create Assignment panel labels it."""
    defaults = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": defaults | label | {"grade_id": grade_id}})


def test_adding_an_exercise_and_mending_a_test(tmp_path):
    course = small_course(tmp_path)
    hand_in(course, "early", solved(advise=SLIP, choosing_tests="Boundaries."))
    command(*GRADE, cwd=tmp_path)
    with Gradebook(course.directory.db_url, "blackjack") as book:
        book.find_grade("choosing_tests", "advisor", "01-advisor", "early").manual_score = 8
        book.db.commit()

    path = tmp_path / "source/01-advisor/advisor.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells += [
        labelled(ANSWER, "is_bust", solution=True),
        labelled(TEST, "is_bust_test", grade=True, locked=True, points=5),
    ]
    (test,) = (cell for cell in notebook.cells if cell.id == "advise_test")
    test.source = test.source.replace('grade("advise", advise, points=35)', MENDED)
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
        "wrong": (0, 95),
    }
    with Gradebook(course.directory.db_url, "blackjack") as book:
        assert book.find_submission("01-advisor", "early").score == 98
