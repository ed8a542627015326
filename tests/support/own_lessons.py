"""Lessons as an instructor writes them for nbgrader, and ways to grade them."""

from dataclasses import dataclass

from nbformat.v4 import new_code_cell

from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model.course import CONFIG_FILE, Course
from blackjack_grader.publish.samples import solutions, submission
from support.authoring import answer_cell, grading_cell, write_lesson

POINTS = 2
SETUP = "from blackjack_grader.nbgrader_setup import configure\nconfigure(c, __file__)\n"


@dataclass(frozen=True)
class Exercise:
    """`given` is a cell above the answer. `tags` are the test's."""

    solution: str
    test: str
    wrong: str = ""
    given: str = ""
    tags: tuple = ()


def cells_of(exercises):
    cells = []
    for name, exercise in exercises.items():
        cells += [new_code_cell(exercise.given)] * bool(exercise.given)
        cells += [answer_cell(name, exercise.solution), grading_cell(f"{name}_test", exercise.test, POINTS)]
        cells[-1].metadata.tags = list(exercise.tags)
    return cells


def own_course(folder, exercises, settings="", above=()):
    """A course of one lesson, and that lesson."""
    write_lesson(folder / "source" / "12-own" / "own.ipynb", [*above, *cells_of(exercises)])
    (folder / CONFIG_FILE).write_text(f"c = get_config()\n{settings}\n{SETUP}")
    course = Course.open(folder)
    return course, course.lesson("12")


def scored(lesson, *students):
    """For each student's answers, which take the place of the model's, how they were scored."""
    with fork_server_for(lesson, lesson.path.parents[2]) as fork_server:
        works = [recognise(submission(lesson, solutions(lesson) | each), lesson) for each in students]
        return [score_work(work, lesson, fork_server) for work in works]


def points(scored):
    return {name: result.score for name, result in scored.exercises.items()}
