"""Proves that a lesson's tests work, before it is released."""

from blackjack_course.checks.running.crashes import shorten
from blackjack_course.errors import InputError
from blackjack_grader.grading import plain_tests
from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.model.work import Work
from blackjack_grader.publish import own_checks
from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault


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
    if lesson.name in course.config.Autograde.get("exclude_overwriting", {}):
        raise refuse(
            "Autograde.exclude_overwriting names it, but of a student's files only the notebook is graded."
        )
    in_shell, model = plain_tests.needs_shell(lesson), plain_tests.model_work(lesson)
    try:
        with fork_server_for(lesson, course.root) as fork_server:
            if in_shell and (fault := _fault_in_shell(model, lesson, fork_server)):
                raise refuse(fault)
            solved, untouched = (
                score_work(work, lesson, fork_server) for work in (model, recognise(released, lesson))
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
    if fault := own_checks.first_fault(lesson, with_tests=not in_shell):
        raise refuse(fault)


def _fault_in_shell(model: Work, lesson: Lesson, fork_server: ForkServer) -> str:
    """Runs the solved lesson with its hidden tests, and then as a student would, with its checks."""
    with plain_tests.run(model, lesson, fork_server) as session:
        for shown in session.shown:
            if shown.forbidden:
                return (
                    f"it has `{shorten(shown.forbidden, 100)}`, and a notebook that is being graded cannot start "
                    "a process, use the network, or use files outside its folder. Do this in Python, with "
                    "files beside the lesson. If no test needs the cell, tag it skip-execution."
                )
        for test in lesson.tests:
            if error := plain_tests.failure(session.shown[plain_tests.place_of(test, model)]):
                return f"its solution fails the test {test.name}. {' '.join(error.split())}"
    with plain_tests.run(model, lesson, fork_server, lambda test: test.released, "validate") as session:
        for test in lesson.tests:
            if error := plain_tests.failure(session.shown[plain_tests.place_of(test, model)]):
                return own_checks.fails_own_check(test.exercise, error)
    return ""
