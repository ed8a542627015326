"""Tells the gradebook which cells a lesson has. Unlike nbgrader, it allows changes once work has been graded."""

import json
import sys
from collections.abc import Callable
from typing import Any

from nbformat import NotebookNode
from nbgrader import api, utils

from blackjack_course.errors import InputError
from blackjack_grader.gradebook.points import is_by_hand, rescale


def warn(line: str) -> None:
    print(line, file=sys.stderr)


def register_cells(
    book: api.Gradebook,
    lesson: str,
    notebook_name: str,
    master: NotebookNode,
    say: Callable[[str], None] = warn,
) -> None:
    """`say` is told if marks were scaled to new points."""
    db = book.db
    assignment = db.query(api.Assignment).filter_by(name=lesson).one_or_none()
    if assignment is None:
        db.add(assignment := api.Assignment(name=lesson, course_id=book.course_id))
    notebook = next((notebook for notebook in assignment.notebooks if notebook.name == notebook_name), None)
    if notebook is None:
        # A lesson is one notebook, so one of another name has been renamed.
        notebook = (
            assignment.notebooks[0] if len(assignment.notebooks) == 1 else api.Notebook(assignment=assignment)
        )
        notebook.name = notebook_name
        db.add(notebook)
    notebook.kernelspec = json.dumps(master.metadata.get("kernelspec", {}), sort_keys=True)

    wanted = _rows(master)
    existing = [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells, *notebook.source_cells]
    scaled = []
    for row in existing:
        if (values := wanted.pop((type(row), row.name), None)) is None:
            _remove(book, row, lesson)
            continue
        points = values.get("max_score")
        if points is not None and points != row.max_score and rescale(book, row, points):
            scaled.append(f"{row.name} from {row.max_score:g} to {points:g}")
        for column, value in values.items():
            setattr(row, column, value)
    for (kind, name), values in wanted.items():
        db.add(row := kind(name=name, notebook=notebook, **values))
        for submission in notebook.submissions:
            if kind in (api.GradeCell, api.TaskCell):
                db.add(api.Grade(cell=row, notebook=submission))
            if kind in (api.SolutionCell, api.TaskCell):
                db.add(api.Comment(cell=row, notebook=submission))
    db.commit()
    if scaled:
        say(
            f"The points of {lesson} have changed: {', '.join(scaled)}. Marks, overrides and extra credit were "
            f"scaled to keep their share. Mark no more until `blackjack-teach grade {lesson}` has run."
        )


def _rows(master: NotebookNode) -> dict[tuple[type, str], dict[str, Any]]:
    rows: dict[tuple[type, str], dict[str, Any]] = {}
    for cell in master.cells:
        label = cell.metadata.get("nbgrader", {})
        name = label.get("grade_id")
        marked = {"max_score": float(label.get("points", 0)), "cell_type": cell.cell_type}
        text = {"cell_type": cell.cell_type, "source": cell.source, "checksum": label.get("checksum")}
        if utils.is_grade(cell):
            rows[api.GradeCell, name] = marked
        if utils.is_task(cell):
            rows[api.TaskCell, name] = marked
        if utils.is_solution(cell):
            rows[api.SolutionCell, name] = {}
        if any(label.get(flag) for flag in ("grade", "task", "solution", "locked")):
            rows[api.SourceCell, name] = {**text, "locked": utils.is_locked(cell)}
    return rows


def _remove(book: api.Gradebook, row: Any, lesson: str) -> None:
    grades = book.db.query(api.Grade).filter_by(cell_id=row.id).all()
    comments = book.db.query(api.Comment).filter_by(cell_id=row.id).all()
    if any(map(is_by_hand, grades)) or any(comment.manual_comment for comment in comments):
        name = row.name
        book.db.rollback()
        raise InputError(
            f"{lesson} no longer has the cell {name}, which holds marks or comments given in Formgrader. "
            "Put the cell back, or clear those first."
        )
    for thing in (*grades, *comments, row):
        book.db.delete(thing)
