"""The checkout's lessons, and ways to grade a notebook of one."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import nbformat
import pytest

from blackjack_course.editions.notebook import grade_id
from blackjack_course.files.saving import save
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model.course import CONFIG_FILE, Course
from blackjack_grader.model.lesson import WARM_UP_PREFIX, Lesson
from blackjack_grader.publish.samples import solutions, submission
from support.paths import ROOT


def _without_later_exercises(lesson):
    """The lesson with only the exercises of the first release, so that its total stays what tests expect."""
    released = nbformat.read(ROOT / "tests/fixtures/release-1/notebooks" / lesson.path.name, 4)
    notebook = nbformat.read(lesson.path, 4)
    labels = set(map(grade_id, notebook.cells)) - set(map(grade_id, released.cells))
    later = {name for name in labels if not name.startswith(WARM_UP_PREFIX)}
    if not later:
        return lesson
    notebook.cells = [cell for cell in notebook.cells if grade_id(cell) not in later]
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return Lesson(save(folder / "source" / lesson.name / lesson.path.name, nbformat.writes(notebook)))


LESSONS = [Lesson(path) for path in sorted((ROOT / "source").glob("*/*.ipynb"))]
SHIPPED_ADVISOR = next(lesson for lesson in LESSONS if lesson.name == "01-advisor")
# The grader's tests run on this one: 90 points for five exercises, and 10 for a written answer.
ADVISOR = _without_later_exercises(SHIPPED_ADVISOR)
PROJECT = next(lesson for lesson in LESSONS if lesson.name == "11-project")
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


@cache
def fork_server(lesson):
    made = fork_server_for(lesson, ROOT)
    atexit.register(made.close)
    return made


def solved(lesson=ADVISOR, **answers):
    """The lesson's notebook with every answer right, but for these."""
    return submission(lesson, solutions(lesson) | answers)


def graded(notebook, lesson=ADVISOR, only=None):
    """Each exercise's result. `notebook` is bytes or a dict."""
    data = notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode()
    return score_work(recognise(data, lesson), lesson, fork_server(lesson), only).exercises


def small_course(folder, lessons=("01-advisor",)):
    """A course folder with only these lessons, and no release."""
    for name in lessons:
        original = ADVISOR.path.parent if name == ADVISOR.name else ROOT / "source" / name
        shutil.copytree(original, folder / "source" / name)
    shutil.copy(ROOT / CONFIG_FILE, folder)
    return Course.open(folder)


def hand_in(course, student, notebook, name="advisor.ipynb", lesson="01-advisor"):
    path = course.root / "submitted" / student / lesson / name
    save(path, notebook)
    return path


def command(program, *args, cwd, status=0, **options):
    """Run one of this environment's commands as a user would, and require this exit status."""
    path = shutil.which(program, path=os.path.dirname(sys.executable))
    done = subprocess.run(
        [path, *map(str, args)], cwd=cwd, capture_output=True, text=True, timeout=600, **options
    )
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done
