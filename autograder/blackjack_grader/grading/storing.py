"""Writes a result down: the autograded notebook, the gradebook, the feedback page, and last the record."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC
from pathlib import Path
from typing import Any

from blackjack_course.files.saving import save
from blackjack_grader.deadlines.times import read_time
from blackjack_grader.gradebook.marks import LessonMarks, Marks
from blackjack_grader.grading import autograded
from blackjack_grader.grading.regrading import is_new_work
from blackjack_grader.grading.sharing import shared_result
from blackjack_grader.intake.delivery import read_stamp
from blackjack_grader.model import results
from blackjack_grader.model.course import RECEIPTS, TIMESTAMP, Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result

# Makes a student's page. There is an autograded notebook, and there are marks, only if the work was graded.
Feedback = Callable[[Lesson, Result, dict[str, Any] | None, Marks | None], str]
# Among a lesson's records: each student's `written_digest`, as it was when the class was last graded.
WRITTEN = ".written"


def earlier_result(course: Course, lesson: Lesson, stored: Marks | None, student: str) -> Result | None:
    """The earlier result, if the gradebook and the autograded notebook still bear it out."""
    result = results.load(course.records(lesson), student)
    if not (result and result.status == "graded" and stored and stored.agree_with(result, lesson)):
        return None
    notebook = autograded.read(course.autograded(lesson, student))
    if not notebook or autograded.KEY not in notebook["metadata"]:
        return None
    # Grading may have been stopped when it had just saved the notebook of other work.
    if notebook["metadata"][autograded.KEY].get("digest") not in (None, result.submission_digest):
        return None
    # `nbgrader autograde` first saves a notebook without results there, and may have been stopped then.
    with_results = sum("result" in cell["metadata"].get(autograded.KEY, {}) for cell in notebook["cells"])
    return result if with_results == len(lesson.tests) else None


def enter(
    course: Course, lesson: Lesson, marks: LessonMarks, folder: str, result: Result, answered: set[str] | None
) -> tuple[Marks | None, list[str]]:
    """Brings the gradebook up to date. Returns the student's marks, and notes for the instructor.

    `answered` has the grade ids of the answers that were written. It is None unless the work was graded just now.
    """
    student, notes, settled = result.student, [], None
    if result.status == "graded":
        if answered is not None:
            marks.write(result, answered, resubmitted=is_new_work(course, lesson, result))
        if time := read_time(stamp := read_stamp(course.submitted(lesson, folder)), UTC):
            marks.set_timestamp(student, time)
        elif stamp:
            notes.append(f"{TIMESTAMP} does not hold a date, so lateness was not worked out.")
        settled = marks.settle(student)
        assert settled
    else:
        marks.enrol(student)
        if marks.read(student):
            notes.append(
                "The gradebook keeps the marks of the last time that this student's work was graded."
            )
    marks.commit()
    return settled, notes


def publish(
    course: Course, lesson: Lesson, folder: str, result: Result, marks: Marks | None, feedback: Feedback
) -> None:
    """Saves the page, the receipts that nbgrader's exchange needs beside it, and then the record."""
    notebook_path, page_path = (
        course.autograded(lesson, result.student),
        course.feedback(lesson, result.student),
    )
    notebook = autograded.read(notebook_path) if marks else None
    assert notebook or not marks
    save(page_path, feedback(lesson, result, notebook, marks))
    for name, content in _receipts(course.submitted(lesson, folder)).items():
        for path in (page_path, notebook_path) if marks else (page_path,):
            save(path.with_name(name), content)
    results.save(course.records(lesson), result)


def _receipts(folder: Path) -> dict[str, bytes]:
    paths = [folder / name for name in RECEIPTS]
    return {path.name: path.read_bytes()[:1000] for path in paths if path.is_file() and not path.is_symlink()}


def written_digest(course: Course, lesson: Lesson, folder: str, student: str, inputs: object) -> str:
    """Of all that `publish` reads and writes. While this stays the same, there is nothing to do for the student."""
    notebook, page = course.autograded(lesson, student), course.feedback(lesson, student)
    receipts = _receipts(course.submitted(lesson, folder))
    total = hashlib.sha256(ascii((inputs, receipts)).encode())
    copies = [path.with_name(name) for path in (notebook, page) for name in receipts]
    for path in (notebook, page, course.records(lesson) / f"{student}.json", *copies):
        with suppress(OSError):
            total.update(hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()


def load_written(course: Course, lesson: Lesson) -> dict[str, str]:
    """If the file is lost or damaged, every page is made again."""
    try:
        return dict(json.loads((course.records(lesson) / WRITTEN).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def save_written(course: Course, lesson: Lesson, written: dict[str, str]) -> None:
    if written:
        save(course.records(lesson) / WRITTEN, json.dumps(written, sort_keys=True))


def share(
    course: Course, lesson: Lesson, marks: LessonMarks, result: Result, member: str, feedback: Feedback
) -> Result:
    """Gives a member of a group the result and the page of the work that counts."""
    author, is_graded = result.student, result.status == "graded"
    notebook = autograded.read(course.autograded(lesson, author)) if is_graded else None
    shared = shared_result(result, member)
    save(course.feedback(lesson, member), feedback(lesson, shared, notebook, marks.read(author)))
    return shared
