"""Grades a class: the submissions side by side, while this process keeps the gradebook.

A submission's record is written last. If grading is killed, whatever has no current record is done again.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.grading.fingerprint import pages_digest, tests_digest
from blackjack_grader.grading.parallel import Pool
from blackjack_grader.grading.scoring import fork_server_for
from blackjack_grader.grading.sharing import authors
from blackjack_grader.grading.steps import Progress, Steps
from blackjack_grader.grading.storing import Feedback, earlier_result, load_written, save_written, share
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
        steps = Steps(course, lesson, fork_server, feedback, tests_digest(lesson, course.lessons))
        one = steps.publish(steps.enter(steps.grade(folder), LessonMarks(book, lesson, course.config)))
        return _with_notes(one), one.before


def grade_class(
    course: Course,
    lesson: Lesson,
    feedback: Feedback,
    *,
    jobs: int | None = None,
    force: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
    started: ForkServer | None = None,
) -> ClassResults:
    """Grades what is in submitted/ and has changed, and brings everybody's feedback up to date."""
    with (
        course.lock(),
        fork_server_for(lesson, course.root, started) as fork_server,
        open_gradebook(course) as book,
    ):
        marks = LessonMarks(book, lesson, course.config)
        digests = tests_digest(lesson, course.lessons), pages_digest(lesson)
        steps, folders = Steps(course, lesson, fork_server, feedback, *digests), course.submitters(lesson)
        done: list[Result] = []
        unchanged, moved, written = 0, {}, {}
        progress(0, len(folders))
        for one in _brought_up_to_date(steps, marks, folders, jobs, force):
            done.append(_without_traces(_with_notes(one)))
            student, after = one.result.student, one.result.score
            if one.before is not None and after is not None and one.before != after:
                moved[student] = (one.before, after)
            if one.marks and not one.notes:
                written[student] = one.written
            unchanged += one.result.status == "graded" and one.answered is None
            progress(len(done), len(folders))
        save_written(course, lesson, written)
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


def _brought_up_to_date(
    steps: Steps, marks: LessonMarks, folders: list[str], jobs: int | None, force: bool
) -> Iterator[Progress]:
    course, lesson = steps.course, steps.lesson
    written, left = {} if force else load_written(course, lesson), []
    for folder in folders:
        if untouched := _untouched(steps, marks, folder, written.get(formgrader_safe(folder))):
            yield untouched
        else:
            steps.fork_server.warm_up()
            left.append(folder)
    marks.commit()
    known = marks.timestamps().keys()

    def earlier(student: str) -> Result | None:
        return (
            None
            if force or student not in known
            else earlier_result(course, lesson, marks.read(student), student)
        )

    if left:
        steps.fork_server.share()
    with Pool(steps, jobs, len(left)) as pool:
        graded = pool.map(Steps.grade, ((folder, earlier(formgrader_safe(folder))) for folder in left))
        yield from pool.map(Steps.publish, ((steps.enter(one, marks),) for one in graded))


def _untouched(steps: Steps, marks: LessonMarks, folder: str, written: str | None) -> Progress | None:
    """The last run's result, if neither the work, nor its marks, nor anything that was made of them has changed."""
    course, lesson, student = steps.course, steps.lesson, formgrader_safe(folder)
    if not (written and (result := results.load(course.records(lesson), student))):
        return None
    settled = marks.settle(student)
    with suppress(OSError):
        is_same_work = result.submission_digest == digest(course.submitted(lesson, folder))
        if is_same_work and written == steps.written_digest(folder, result, settled):
            return Progress(folder, result, marks=settled, written=written)
    return None


def _with_notes(one: Progress) -> Result:
    return replace(one.result, notes=(*one.result.notes, *one.notes))


def _without_traces(result: Result) -> Result:
    """They are in the record and on the page. Kept for a whole class, they would take much memory."""
    exercises = {
        name: replace(
            each, groups=tuple(replace(group, trace=()) if group.trace else group for group in each.groups)
        )
        for name, each in result.exercises.items()
    }
    return replace(result, exercises=exercises)
