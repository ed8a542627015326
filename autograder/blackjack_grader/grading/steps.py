"""One submission's way through grading. `grade` and `publish` run side by side; only `enter` uses the gradebook."""

import json
from dataclasses import dataclass, replace

from sqlalchemy.exc import DatabaseError

from blackjack_course.files.saving import save
from blackjack_grader.gradebook.marks import LessonMarks, Marks
from blackjack_grader.grading import storing
from blackjack_grader.grading.autograded import KEY
from blackjack_grader.grading.one import fault, grade_one
from blackjack_grader.grading.regrading import score_before
from blackjack_grader.intake.finding import digest
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result
from blackjack_grader.sandbox.fork_server import ForkServer


@dataclass(frozen=True)
class Progress:
    """What is known so far of the submission in `folder`.

    `answered` is None unless its work was graded in this run. `before` is the score that the same work had.
    `notes` are for the instructor, and are not stored. `written` is its `written_digest`, once all is saved.
    """

    folder: str
    result: Result
    answered: set[str] | None = None
    marks: Marks | None = None
    before: float | None = None
    notes: tuple[str, ...] = ()
    written: str = ""
    has_failed: bool = False


@dataclass(frozen=True)
class Steps:
    """`tests` and `pages` are the digests of what the scores and the feedback depend on."""

    course: Course
    lesson: Lesson
    fork_server: ForkServer
    feedback: storing.Feedback
    tests: str
    pages: str = ""

    def grade(self, folder: str, earlier: Result | None = None) -> Progress:
        """Saves the autograded notebook. An `earlier` result stands if it is for this work and these tests."""
        course, lesson = self.course, self.lesson
        try:
            submission = digest(course.submitted(lesson, folder))
        except OSError as error:
            return Progress(folder, fault(folder, lesson, error).result)
        if earlier and (earlier.submission_digest, earlier.tests_digest) == (submission, self.tests):
            return Progress(folder, earlier)
        graded = grade_one(course, lesson, folder, self.fork_server)
        result = replace(graded.result, submission_digest=submission, tests_digest=self.tests)
        try:
            if graded.notebook:
                graded.notebook["metadata"][KEY]["digest"] = submission
                save(course.autograded(lesson, result.student), json.dumps(graded.notebook))
        except Exception as error:
            return self._failed(folder, error)
        return Progress(folder, result, graded.work.answered_ids if graded.work else None)

    def enter(self, one: Progress, marks: LessonMarks) -> Progress:
        if one.has_failed:
            return one
        course, lesson = self.course, self.lesson
        try:
            before = None if one.answered is None else score_before(course, lesson, marks, one.result)
            settled, notes = storing.enter(course, lesson, marks, one.folder, one.result, one.answered)
        except DatabaseError:
            raise
        except Exception as error:
            marks.roll_back()
            return self._failed(one.folder, error)
        return replace(one, marks=settled, before=before, notes=tuple(notes))

    def publish(self, one: Progress) -> Progress:
        if one.has_failed:
            return one
        try:
            storing.publish(self.course, self.lesson, one.folder, one.result, one.marks, self.feedback)
            return replace(one, written=self.written_digest(one.folder, one.result, one.marks))
        except Exception as error:
            return self._failed(one.folder, error)

    def written_digest(self, folder: str, result: Result, marks: Marks | None) -> str:
        inputs = (marks, self.tests, self.pages)
        return storing.written_digest(self.course, self.lesson, folder, result.student, inputs)

    def _failed(self, folder: str, error: Exception) -> Progress:
        """One result that cannot be written down must not stop the class."""
        return Progress(folder, fault(folder, self.lesson, error).result, has_failed=True)
