"""What an instructor does in mid-term, and a small class that has been graded and marked."""

import io
import json
import logging
import shutil
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cache

import pytest
from nbgrader.apps import NbGraderAPI

from blackjack_course.cli.running import run
from blackjack_grader.cli.main import app
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model.course import Course
from support.commands import Finished
from support.editing import place
from support.grading import ADVISOR, hand_in, small_course, solved
from support.term import WRITTEN, enrol, mark_by_hand, rows_of

NO_ADVICE = "def advise(total, upcard):\n    return 1"


def teach(course, line, *more, status=0):
    """Runs `blackjack-teach` in this process. `line` is split at spaces."""
    out, err = io.StringIO(), io.StringIO()
    with (
        pytest.MonkeyPatch.context() as patch,
        chdir(course.root),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        patch.setattr(sys, "argv", ["blackjack-teach", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            run(app)
    assert stop.value.code == status, out.getvalue() + err.getvalue()
    return Finished(status, out.getvalue(), err.getvalue())


def refusal(course, line, *more):
    said = teach(course, line, *more, status=2).err
    assert said.count("\n") == 1, said
    return said


def export(course, *flags):
    """Lesson 01's rows by student, and all that the command said."""
    out = course.root.parent / "grades.csv"
    done = teach(course, "export --lesson 01 --out", out, *flags)
    return {row["student"]: row for row in rows_of(out)}, done.out + done.err


def scores(course):
    return {id: float(row["score"]) for id, row in export(course)[0].items() if row["score"]}


def formgrader(course):
    """What Formgrader's buttons call."""
    course = Course.open(course.root)
    return NbGraderAPI(course.directory, config=course.config, log_level=logging.WARNING)


def edit_lesson(course, change):
    path = course.source / ADVISOR.name / ADVISOR.path.name
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook), "utf-8")


def set_points(course, **points):
    def change(cells):
        for cell in cells:
            label = cell["metadata"].get("nbgrader", {})
            if (name := label.get("grade_id")) in points:
                label["points"] = points[name]

    edit_lesson(course, change)


def rewrite_lesson(course):
    """As a new edition might: one more warm-up, and an exercise and the written question moved to the end."""

    def change(cells):
        name = f"warm_up_extra_{len(cells)}"
        label = {"grade": False, "solution": True, "locked": False, "task": False, "schema_version": 3}
        source = f"def {name}():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION"
        code = {"cell_type": "code", "outputs": [], "execution_count": None, "source": source}
        cells.insert(2, code | {"id": name, "metadata": {"nbgrader": label | {"grade_id": name}}})
        for moved in ("zone", "zone_test", WRITTEN.name):
            cells.append(cells.pop(place({"cells": cells}, moved)))

    edit_lesson(course, change)


def given_by_hand(course):
    """Every mark, override, extra credit and comment in the gradebook, and whether it is flagged."""
    with open_gradebook(course) as book:
        notebooks = book.notebook_submissions(ADVISOR.notebook, ADVISOR.name)
        marks = {
            (one.student.id, grade.name): (
                grade.manual_score,
                grade.extra_credit or 0,
                grade.needs_manual_grade,
            )
            for one in notebooks
            for grade in one.grades
            if grade.manual_score is not None
        }
        comments = {
            (one.student.id, comment.name): comment.manual_comment
            for one in notebooks
            for comment in one.comments
            if comment.manual_comment
        }
    return marks, comments


@cache
def _marked_once(base):
    course = small_course(base / "marked" / "course", ("01-advisor", "02-hands"))
    rows = "".join(f"{id},Sample,{id.upper()},{id}@example.org\n" for id in "abcd")
    enrol(course, f"id,first name,last name,email\n{rows}")
    hand_in(course, "a", solved(**{WRITTEN.name: "The reasons of A."}))
    hand_in(course, "a", "2027-02-03 18:00:00 UTC", "timestamp.txt")
    hand_in(course, "b", solved(advise=NO_ADVICE, **{WRITTEN.name: "The reasons of B."}))
    teach(course, "due 01 2027-02-03T17:00Z")
    teach(course, "late-penalty 20")
    teach(course, "grade 01")
    mark_by_hand(course, "a", 6, extra=1)
    mark_by_hand(course, "b", 10)
    with open_gradebook(course) as book:
        # Every score of b's is overridden, so that no figure here rests on how a wrong answer is scored.
        for test in ADVISOR.tests:
            override = book.find_grade(test.name, ADVISOR.notebook, ADVISOR.name, "b")
            override.manual_score, override.needs_manual_grade = 0.8 * test.points, False
        book.db.commit()
    assert scores(course) == MARKED
    return course


# a has 90 + 6 + 1, and is late. b has 72 + 10. c and d have handed nothing in.
MARKED = {"a": 77.6, "b": 82}


def marked_class(tmp_path_factory, folder):
    return Course.open(shutil.copytree(_marked_once(tmp_path_factory.getbasetemp()).root, folder))


@pytest.fixture
def marked(tmp_path_factory, tmp_path):
    return marked_class(tmp_path_factory, tmp_path / "course")
