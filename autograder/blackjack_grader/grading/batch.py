"""Grades a class: submissions in parallel, and one thread that writes everything down.

A submission's record is written last. If grading is killed, whatever has no current record is done again.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy.exc import DatabaseError

from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.grading.fingerprint import tests_digest
from blackjack_grader.grading.one import Graded, fault, grade_one
from blackjack_grader.grading.parallel import in_parallel
from blackjack_grader.grading.regrading import score_before
from blackjack_grader.grading.scoring import fork_server_for
from blackjack_grader.grading.sharing import authors
from blackjack_grader.grading.storing import Feedback, earlier_result, share, store
from blackjack_grader.intake.finding import digest
from blackjack_grader.model import results
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.results import Result
from blackjack_grader.sandbox.fork_server import ForkServer


@dataclass(frozen=True)
class ClassResults:
    """`gaps` is what student code could not be kept from on this machine.

    `moved` has the autograded score before and after, for each student whose same work now earns another.
    """

    results: list[Result]
    unchanged: int
    gaps: list[str]
    moved: dict[str, tuple[float, float]]


def grade_student(
    course: Course, lesson: Lesson, folder: str, fork_server: ForkServer, feedback: Feedback
) -> tuple[Result, float | None]:
    """Grades one folder of submitted/ and writes everything down. Also returns the score that this work had."""
    with course.lock(), open_gradebook(course) as book:
        submission = digest(course.submitted(lesson, folder))
        graded = grade_one(course, lesson, folder, fork_server)
        tests = tests_digest(lesson, course.lessons)
        result = replace(graded.result, submission_digest=submission, tests_digest=tests)
        marks = LessonMarks(book, lesson, course.config)
        before = score_before(course, lesson, marks, result)
        return store(course, lesson, marks, replace(graded, result=result), feedback), before


def grade_class(
    course: Course,
    lesson: Lesson,
    feedback: Feedback,
    *,
    jobs: int | None = None,
    force: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> ClassResults:
    """Grades what is in submitted/ and has changed, and brings everybody's feedback up to date."""
    with course.lock(), fork_server_for(lesson, course.root) as fork_server, open_gradebook(course) as book:
        marks = LessonMarks(book, lesson, course.config)
        folders = course.submitters(lesson)
        tests = tests_digest(lesson, course.lessons)

        def grade(folder: str, earlier: Result | None) -> Graded:
            try:
                submission = digest(course.submitted(lesson, folder))
            except OSError as error:
                return fault(folder, lesson, error)
            if earlier and (earlier.submission_digest, earlier.tests_digest) == (submission, tests):
                return Graded(folder, earlier)
            graded = grade_one(course, lesson, folder, fork_server)
            result = replace(graded.result, submission_digest=submission, tests_digest=tests)
            return replace(graded, result=result)

        done: list[Result] = []
        unchanged, moved = 0, {}
        progress(0, len(folders))
        tasks = (
            (folder, None if force else earlier_result(course, lesson, marks, formgrader_safe(folder)))
            for folder in folders
        )
        for graded in in_parallel(grade, tasks, jobs):
            try:
                before = score_before(course, lesson, marks, graded.result) if graded.work else None
                done.append(store(course, lesson, marks, graded, feedback))
                if before is not None and (after := graded.result.score) is not None and before != after:
                    moved[graded.result.student] = (before, after)
            except DatabaseError:
                raise
            except Exception as error:
                book.db.rollback()
                done.append(fault(graded.folder, lesson, error).result)
            unchanged += graded.result.status == "graded" and graded.work is None
            progress(len(done), len(folders))
        absent = set(marks.students()) - {result.student for result in done}
        done += [Result(id, "missing", lesson.max_score, notes=("Nothing was handed in.",)) for id in absent]
        by_student = {result.student: result for result in sorted(done, key=lambda result: result.student)}
        for student in absent:
            if not results.load(course.records(lesson), student):
                # It can only be the page of a group that they have left.
                course.feedback(lesson, student).unlink(missing_ok=True)
        for member, author in authors(course, lesson, marks.groups).items():
            if member in by_student:
                by_student[member] = share(course, lesson, marks, by_student[author], member, feedback)
                moved.pop(member, None)
                if author in moved:
                    moved[member] = moved[author]
        return ClassResults(list(by_student.values()), unchanged, fork_server.gaps, moved)
