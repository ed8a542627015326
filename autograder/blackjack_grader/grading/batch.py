"""Grades a class: submissions in parallel, and one thread that writes everything down.

A submission's record is written last. If grading is killed, whatever has no current record is done again.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from dataclasses import dataclass, replace
from typing import Any

from nbgrader.utils import parse_utc
from sqlalchemy.exc import DatabaseError

from blackjack_course.files.saving import save
from blackjack_grader.gradebook.marks import LessonMarks, Marks
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.grading import autograded
from blackjack_grader.grading.fingerprint import tests_digest
from blackjack_grader.grading.regrading import is_new_work, score_before
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.grading.sharing import authors, shared_result
from blackjack_grader.intake.finding import digest, take_in
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model import results
from blackjack_grader.model.course import RECEIPTS, TIMESTAMP, Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.results import Result
from blackjack_grader.model.work import Work
from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault

# Makes a student's page. There is an autograded notebook, and there are marks, only if the work was graded.
Feedback = Callable[[Lesson, Result, dict[str, Any] | None, Marks | None], str]


@dataclass(frozen=True)
class Graded:
    """`folder` is the student's in submitted/. There is no `work` when it is unreadable or was graded before."""

    folder: str
    result: Result
    work: Work | None = None
    notebook: dict[str, Any] | None = None


@dataclass(frozen=True)
class ClassResults:
    """`gaps` is what student code could not be kept from on this machine.

    `moved` has the autograded score before and after, for each student whose same work now earns another.
    """

    results: list[Result]
    unchanged: int
    gaps: list[str]
    moved: dict[str, tuple[float, float]]


def grade_one(course: Course, lesson: Lesson, folder: str, fork_server: ForkServer) -> Graded:
    """Reads the submission and runs it, but writes nothing."""
    student = formgrader_safe(folder)
    try:
        work = take_in(course.submitted(lesson, folder), lesson, course.lessons)
        scored = score_work(work, lesson, fork_server)
    except Unreadable as error:
        return Graded(folder, Result(student, "unreadable", lesson.max_score, notes=(str(error),)))
    except Exception as error:
        return _fault(folder, lesson, error)
    work = replace(work, notes=(*work.notes, *scored.notes))
    result = Result(student, "graded", lesson.max_score, scored.exercises, work.notes)
    if scored.casino:
        result = replace(result, casino_code=scored.casino.code, casino_term=scored.casino.term)
    return Graded(folder, result, work, autograded.build(work, lesson, scored))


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
                return _fault(folder, lesson, error)
            if earlier and (earlier.submission_digest, earlier.tests_digest) == (submission, tests):
                return Graded(folder, earlier)
            graded = grade_one(course, lesson, folder, fork_server)
            result = replace(graded.result, submission_digest=submission, tests_digest=tests)
            return replace(graded, result=result)

        done: list[Result] = []
        unchanged, moved = 0, {}
        progress(0, len(folders))
        tasks = (
            (folder, None if force else _earlier_result(course, lesson, marks, formgrader_safe(folder)))
            for folder in folders
        )
        for graded in _in_parallel(grade, tasks, jobs or _default_jobs()):
            try:
                before = score_before(course, lesson, marks, graded.result) if graded.work else None
                done.append(_store(course, lesson, marks, graded, feedback))
                if before is not None and (after := graded.result.score) is not None and before != after:
                    moved[graded.result.student] = (before, after)
            except DatabaseError:
                raise
            except Exception as error:
                book.db.rollback()
                done.append(_fault(graded.folder, lesson, error).result)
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
                by_student[member] = _share(course, lesson, marks, by_student[author], member, feedback)
                moved.pop(member, None)
                if author in moved:
                    moved[member] = moved[author]
        return ClassResults(list(by_student.values()), unchanged, fork_server.gaps, moved)


def _share(
    course: Course, lesson: Lesson, marks: LessonMarks, result: Result, member: str, feedback: Feedback
) -> Result:
    """Gives a member of a group the result and the page of the work that counts."""
    author, is_graded = result.student, result.status == "graded"
    notebook = autograded.read(course.autograded(lesson, author)) if is_graded else None
    shared = shared_result(result, member)
    save(course.feedback(lesson, member), feedback(lesson, shared, notebook, marks.read(author)))
    return shared


def _fault(folder: str, lesson: Lesson, error: Exception) -> Graded:
    cause = str(error) if isinstance(error, GraderFault) else f"{type(error).__name__}: {error}"
    return Graded(folder, Result(formgrader_safe(folder), "error", lesson.max_score, notes=(cause,)))


def _default_jobs() -> int:
    """One more than the cores, so that none stands idle while a worker waits for the grader."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores + 1


def _in_parallel(
    function: Callable[..., Graded], tasks: Iterable[tuple[Any, ...]], jobs: int
) -> Iterator[Graded]:
    """Results as they come. Only a few are under way at once, so memory does not grow with the class."""
    pool = ThreadPoolExecutor(jobs)
    running: set[Future[Graded]] = set()
    try:
        for task in tasks:
            running.add(pool.submit(function, *task))
            if len(running) >= 2 * jobs:
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in finished)
        yield from (future.result() for future in as_completed(running))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _earlier_result(course: Course, lesson: Lesson, marks: LessonMarks, student: str) -> Result | None:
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


def _store(course: Course, lesson: Lesson, marks: LessonMarks, graded: Graded, feedback: Feedback) -> Result:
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
        if stamp := receipts.get(TIMESTAMP, b"").decode(errors="replace").strip():
            try:
                marks.set_timestamp(student, parse_utc(stamp))
            except (ValueError, OverflowError):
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
