import nbformat
import pytest

from blackjack_course.cli.check import check
from blackjack_course.errors import InputError


@pytest.mark.parametrize("label", [{"grade": True, "grade_id": "one_test", "points": "n/a"}, "graded"])
def test_damaged_metadata_is_named(tmp_path, label):
    cell = nbformat.v4.new_code_cell("1", metadata={"nbgrader": label})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path := tmp_path / "lesson.ipynb")
    with pytest.raises(InputError, match="nbgrader metadata is damaged"):
        check(path)
