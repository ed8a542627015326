"""Writes a result down: the autograded notebook, the gradebook, the feedback page, and last the record."""

import json
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC
from typing import Any

from blackjack_course.files.saving import save
from blackjack_grader.deadlines.times import read_time
from blackjack_grader.gradebook.marks import LessonMarks, Marks
from blackjack_grader.grading import autograded
from blackjack_grader.grading.one import Graded
from blackjack_grader.grading.regrading import is_new_work
from blackjack_grader.grading.sharing import shared_result
from blackjack_grader.intake.delivery import read_stamp
from blackjack_grader.model import results
from blackjack_grader.model.course import RECEIPTS, TIMESTAMP, Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result

# Makes a student's page. There is an autograded notebook, and there are marks, only if the work was graded.
Feedback = Callable[[Lesson, Result, dict[str, Any] | None, Marks | None], str]


def earlier_result(course: Course, lesson: Lesson, marks: LessonMarks, student: str) -> Result | None:
    """The earlier result, if the gradebook and the autograded notebook still bear it out."""
    result = results.load(course.records(lesson), student)
    stored = marks.read(student)
    if not (result and result.status == "graded" and stored and stored.agree_with(result, lesson)):
        return None
    notebook = autograded.read(course.autograded(lesson, student))
    if not notebook or autograded.KEY not in notebook["metadata"]:
        return None
    # `nbgrader autograde` first saves a notebook without results there, and may have been stopped then.
    with_results = sum("result" in cell["metadata"].get(autograded.KEY, {}) for cell in notebook["cells"])
    return result if with_results == len(lesson.tests) else None


def store(course: Course, lesson: Lesson, marks: LessonMarks, graded: Graded, feedback: Feedback) -> Result:
    result, student = graded.result, graded.result.student
    submitted, page_path = course.submitted(lesson, graded.folder), course.feedback(lesson, student)
    paths = [submitted / name for name in RECEIPTS]
    receipts = {
        path.name: path.read_bytes()[:1000] for path in paths if path.is_file() and not path.is_symlink()
    }
    folders = [page_path.parent]
    notes = []

    if result.status == "graded":
        if graded.work and graded.notebook:
            resubmitted = is_new_work(course, lesson, result)
            save(course.autograded(lesson, student), json.dumps(graded.notebook))
            marks.write(result, graded.work, resubmitted=resubmitted)
        if time := read_time(stamp := read_stamp(submitted), UTC):
            marks.set_timestamp(student, time)
        elif stamp:
            notes.append(f"{TIMESTAMP} does not hold a date, so lateness was not worked out.")
        settled = marks.settle(student)
        notebook = graded.notebook or autograded.read(course.autograded(lesson, student))
        assert settled and notebook
        page = feedback(lesson, result, notebook, settled)
        folders.append(course.autograded(lesson, student).parent)
    else:
        marks.enrol(student)
        page = feedback(lesson, result, None, None)
        if marks.read(student):
            notes.append(
                "The gradebook keeps the marks of the last time that this student's work was graded."
            )
    marks.commit()

    save(page_path, page)
    for folder in folders:
        for name, content in receipts.items():
            save(folder / name, content)
    results.save(course.records(lesson), result)
    return replace(result, notes=(*result.notes, *notes))


def share(
    course: Course, lesson: Lesson, marks: LessonMarks, result: Result, member: str, feedback: Feedback
) -> Result:
    """Gives a member of a group the result and the page of the work that counts."""
    author, is_graded = result.student, result.status == "graded"
    notebook = autograded.read(course.autograded(lesson, author)) if is_graded else None
    shared = shared_result(result, member)
    save(course.feedback(lesson, member), feedback(lesson, shared, notebook, marks.read(author)))
    return shared
