import shutil

import pytest

from blackjack_grader.model.course import Course
from blackjack_grader.publish.samples import submission
from support.graded_class import PEOPLE, WRONG
from support.grading import ADVISOR, solved
from support.term import (
    WRITTEN,
    enrol,
    grade,
    moodle,
    take,
)


@pytest.fixture(scope="module")
def graded_once(empty_course, tmp_path_factory):
    """A is right, B has a written answer too, C is unreadable, D and E are wrong, F has only written."""
    course = Course.open(shutil.copytree(empty_course.root, tmp_path_factory.mktemp("graded") / "course"))
    written = {WRITTEN.name: "Because."}
    notebooks = [solved(), solved(**written), "{", WRONG, WRONG, submission(ADVISOR, written)]
    take(
        course,
        {moodle(name, number): data for (number, name, _), data in zip(PEOPLE, notebooks, strict=False)},
    )
    grade(course)
    # After grading, so that marks and records have to move to the roster's ids.
    enrol(course, "id,name,email\n" + "".join(f"0{name[-1]},{name},{email}\n" for _, name, email in PEOPLE))
    return course


@pytest.fixture
def graded(graded_once, tmp_path):
    return Course.open(shutil.copytree(graded_once.root, tmp_path / "graded"))
