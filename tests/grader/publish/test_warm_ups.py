"""A warm-up has no hidden test, so a release tries its solution on its visible check."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from blackjack_course.errors import InputError
from blackjack_grader.publish.release import verify
from support.grading import small_course

SETUP = """from blackjack_course.checks.core.checker import Checker
check = Checker()
check.warm_up_value("total", 16)
card = 9
while True:
    print("A demonstration that no warm-up needs.")
"""


@pytest.mark.parametrize(
    ("name", "answer", "why"),
    [
        ("total", "card + 7", None),
        ("total", "card + 6", "warm-up total fails its check"),
        ("total", "cards + 7", "warm-up total stops with NameError"),
        ("other", "1", "warm-up other has no visible check"),
    ],
)
def test_a_warm_up_must_pass_its_check(tmp_path, name, answer, why):
    label = {"schema_version": 3, "solution": True, "grade": False, "locked": False}
    warm_up = new_code_cell(
        f"{name} = {answer}  # ANSWER", metadata={"nbgrader": label | {"grade_id": f"warm_up_{name}"}}
    )
    cells = [new_code_cell(SETUP), warm_up, new_code_cell(f'check("{name}")')]
    (tmp_path / "source" / "01-small").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), tmp_path / "source" / "01-small" / "small.ipynb")
    course = small_course(tmp_path, ())
    if why is None:
        assert verify(course, course.lesson("01")) is None
    else:
        with pytest.raises(InputError, match=why):
            verify(course, course.lesson("01"))
