"""Our steps in nbgrader's own commands and in Formgrader's buttons."""

import atexit
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import Exporter
from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from blackjack_grader.gradebook.cells import register_cells
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.merging import is_marked
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.grading import autograded
from blackjack_grader.grading.batch import grade_one
from blackjack_grader.grading.fingerprint import tests_digest
from blackjack_grader.grading.scoring import fork_server_for
from blackjack_grader.grading.sharing import authors, shared_result
from blackjack_grader.intake.finding import digest, take_in
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model import results
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.results import Result
from blackjack_grader.reports.feedback import feedback_page
from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault, describe_gaps


def _context(step: Any, resources: Any) -> tuple[Course, Lesson, str]:
    course = Course(step.config)
    return course, course.lesson(resources["nbgrader"]["assignment"]), resources["nbgrader"]["student"]


class SaveCells(NbGraderPreprocessor):
    """Stands in for nbgrader's, which refuses a new cell once there are submissions."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        with open_gradebook(Course(self.config)) as book:
            lesson, notebook = resources["nbgrader"]["assignment"], resources["nbgrader"]["notebook"]
            register_cells(book, lesson, notebook, nb, self.log.warning)
        return nb, resources


class RebuildOnTemplate(NbGraderPreprocessor):
    """Replaces the submitted notebook with the student's cells on the lesson's template."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        course, lesson, student = _context(self, resources)
        with open_gradebook(course) as book:
            if formgrader_safe(student) != student:
                # nbgrader has just enrolled them. That is undone, unless it would take earlier marks with it.
                if not any(map(is_marked, book.student_submissions(student))):
                    book.remove_student(student)
                raise GraderFault(f"The id {student!r} is not safe in Formgrader. Use blackjack-teach grade.")
            register_cells(book, lesson.name, lesson.notebook, lesson.master, self.log.warning)
        try:
            work = take_in(course.submitted(lesson, student), lesson, course.lessons)
        except Unreadable as error:
            result = Result(student, "unreadable", lesson.max_score, notes=(str(error),))
            results.save(course.records(lesson), _with_digests(result, course, lesson))
            raise
        for note in work.notes:
            self.log.warning(note)
        return nbformat.from_dict(autograded.build(work, lesson)), resources


def _with_digests(result: Result, course: Course, lesson: Lesson) -> Result:
    submission = digest(course.submitted(lesson, result.student))
    return replace(result, submission_digest=submission, tests_digest=tests_digest(lesson, course.lessons))


_fork_servers: dict[Path, ForkServer] = {}


def _shared_fork_server(course: Course, lesson: Lesson) -> ForkServer:
    """nbgrader makes new steps for every notebook, and the warm parent should outlive them. One is kept."""
    if lesson.path not in _fork_servers:
        _close_fork_servers()
        _fork_servers[lesson.path] = fork_server_for(lesson, course.root)
    return _fork_servers[lesson.path]


@atexit.register
def _close_fork_servers() -> None:
    while _fork_servers:
        _fork_servers.popitem()[1].close()


class ExecuteInIsolation(NbGraderPreprocessor):
    """Stands in for Execute: the student's cells run in a confined worker, and the tests run here.

    It also stores the scores, since nbgrader's own step flags every manual mark, even on unchanged work.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        course, lesson, student = _context(self, resources)
        fork_server = _shared_fork_server(course, lesson)
        graded = grade_one(course, lesson, student, fork_server)
        if fork_server.gaps:
            self.log.warning(describe_gaps(fork_server.gaps))
        result = _with_digests(graded.result, course, lesson)
        if graded.notebook is None or graded.work is None:
            results.save(course.records(lesson), result)
            raise GraderFault(" ".join(result.notes))
        earlier = results.load(course.records(lesson), student)
        # Without a digest there is no telling: nbgrader has removed the last autograded copy by now.
        is_same_work = earlier is not None and earlier.submission_digest == result.submission_digest
        with open_gradebook(course) as book:
            marks = LessonMarks(book, lesson, course.config)
            marks.write(result, graded.work, resubmitted=not is_same_work)
            marks.settle(student)
            marks.commit()
        results.save(course.records(lesson), result)
        if earlier and is_same_work and earlier.score not in (None, result.score):
            self.log.warning("The score of %s moved from %g to %g.", student, earlier.score, result.score)
        return nbformat.from_dict(graded.notebook), resources


class FeedbackExporter(Exporter):
    """Stands in for nbgrader's feedback page, which shows the hidden tests."""

    def _file_extension_default(self) -> str:
        return ".html"

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **options: Any) -> tuple[Any, Any]:
        course, lesson, student = _context(self, resources)
        with open_gradebook(course) as book:
            register_cells(book, lesson.name, lesson.notebook, lesson.master, self.log.warning)
            gradebook = LessonMarks(book, lesson, course.config)
            author = authors(course, lesson, gradebook.groups).get(student, student)
            marks = gradebook.settle(author)
            gradebook.commit()
        result = Result(student, "graded", lesson.max_score)
        notebook: Mapping[str, Any] | None = nb
        if author != student:
            result, notebook = (
                shared_result(result, student),
                autograded.read(course.autograded(lesson, author)),
            )
        if marks is None or notebook is None:
            raise GraderFault(f"There is no graded submission of {lesson.name} by {author}. Grade it first.")
        page = feedback_page(lesson, result, notebook, marks)
        return page, {**resources, "output_extension": ".html"}
