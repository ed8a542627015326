"""A release tries the model answers on the checks that students run."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from blackjack_course.errors import InputError
from blackjack_grader.model.course import Course
from blackjack_grader.publish.own_checks import first_fault
from blackjack_grader.publish.verifying import verify
from support.grading import small_course

SETUP = """from blackjack_course.checks.authoring.checker import Checker
check = Checker()
check.warm_up_value("total", 16)
card = 9
"""


def course_with(tmp_path, name, answer, demonstration=""):
    label = {"schema_version": 3, "solution": True, "grade": False, "locked": False}
    warm_up = new_code_cell(
        f"{name} = {answer}  # ANSWER", metadata={"nbgrader": label | {"grade_id": f"warm_up_{name}"}}
    )
    cells = [new_code_cell(SETUP + demonstration), warm_up, new_code_cell(f'check("{name}")')]
    (tmp_path / "source" / "01-small").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), tmp_path / "source" / "01-small" / "small.ipynb")
    return small_course(tmp_path, ())


def test_a_right_warm_up_passes_without_the_demonstrations_above_it(tmp_path):
    assert first_fault(course_with(tmp_path, "total", "card + 7", "raise SystemExit(1)").lesson("01")) == ""


@pytest.mark.parametrize(
    ("name", "answer", "why"),
    [("total", "cards + 7", "total stops with NameError"), ("other", "1", "other has no visible check")],
)
def test_a_warm_up_that_cannot_be_checked_says_why(tmp_path, name, answer, why):
    assert why in first_fault(course_with(tmp_path, name, answer).lesson("01"))


def test_a_wrong_warm_up_is_not_released(tmp_path):
    course = course_with(tmp_path, "total", "card + 6")
    with pytest.raises(InputError, match="not released.*warm-up total fails its check"):
        verify(course, course.lesson("01"))


def test_a_model_answer_that_fails_the_students_check_is_not_released(tmp_path):
    path = small_course(tmp_path).lesson("01").path
    notebook = nbformat.read(path, 4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["advise"].source = cells["advise"].source.replace("<= 16", "< 16")
    cells["advise_test"].source = cells["advise_test"].source.replace(
        ", advise)", ', advise, drop=["a total of 16 against each upcard"])'
    )
    nbformat.write(notebook, path)
    course = Course.open(tmp_path)
    with pytest.raises(InputError, match="advise fails the check that students run. ✗ advise"):
        verify(course, course.lesson("01"))
