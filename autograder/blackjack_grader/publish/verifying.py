"""Proves that a lesson's tests work, before it is released."""

from blackjack_course.errors import InputError
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.publish import warm_ups
from blackjack_grader.sandbox.confinement import SECRET_PACKAGE
from blackjack_grader.sandbox.fork_server import GraderFault


def verify(course: Course, lesson: Lesson) -> None:
    def refuse(reason: str) -> InputError:
        return InputError(f"{lesson.name} was not released, and release/ is as it was: {reason}")

    released = as_bytes(lesson.release)
    if lesson.rubric_fault:
        raise refuse(lesson.rubric_fault)
    if SECRET_PACKAGE.encode() in released:
        raise refuse(
            f"{SECRET_PACKAGE} is named outside the HIDDEN TESTS lines, where students would see it."
        )
    try:
        with fork_server_for(lesson, course.root) as fork_server:
            solved, untouched = (
                score_work(recognise(data, lesson), lesson, fork_server)
                for data in (as_bytes(lesson.source), released)
            )
    except GraderFault as error:
        raise refuse(str(error)) from error
    for name, result in solved.exercises.items():
        if result.outcome != "passed":
            raise refuse(
                f"its solution earns {result.score:g} of {result.max_score:g} points. {result.message}"
            )
        if untouched.exercises[name].score:
            raise refuse(f"{name} earns {untouched.exercises[name].score:g} points without an answer.")
    if fault := warm_ups.first_fault(lesson):
        raise refuse(fault)
