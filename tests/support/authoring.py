"""Cells as nbgrader's Create Assignment panel labels them."""

import nbformat

from blackjack_course.files.saving import save


def labelled(source, grade_id, **label):
    defaults = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": defaults | label | {"grade_id": grade_id}})


def answer_cell(name, source):
    return labelled(source, name, solution=True)


def grading_cell(name, source, points):
    return labelled(source, name, grade=True, locked=True, points=points)


def hidden(lines):
    return f"### BEGIN HIDDEN TESTS\n{lines}\n### END HIDDEN TESTS"


def write_lesson(path, cells):
    save(path, nbformat.writes(nbformat.v4.new_notebook(cells=cells)))
    return path
