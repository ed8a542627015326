"""Grades the files in one folder. It writes nothing."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from blackjack_grader.grading import autograded
from blackjack_grader.grading.scoring import score_work
from blackjack_grader.intake.finding import take_in
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.results import Result
from blackjack_grader.model.work import Work
from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault, NotConfined


@dataclass(frozen=True)
class GradedSubmission:
    """`folder` is the student's in submitted/. There is no `work` when it is unreadable or was graded before."""

    folder: str
    result: Result
    work: Work | None = None
    notebook: dict[str, Any] | None = None


def grade_one(
    course: Course, lesson: Lesson, folder: str, fork_server: ForkServer, files: Path | None = None
) -> GradedSubmission:
    """`files` are graded in place of those in the student's folder in submitted/."""
    student = formgrader_safe(folder)
    try:
        work = take_in(files or course.submitted(lesson, folder), lesson, course.lessons)
        scored = score_work(work, lesson, fork_server)
    except Unreadable as error:
        return GradedSubmission(folder, Result(student, "unreadable", lesson.max_score, notes=(str(error),)))
    except NotConfined:
        raise
    except Exception as error:
        return fault(folder, lesson, error)
    work = replace(work, notes=(*work.notes, *scored.notes))
    variant = scored.variant if scored.variant and scored.variant.code else None
    result = Result(student, "graded", lesson.max_score, scored.exercises, work.notes, variant=variant)
    return GradedSubmission(folder, result, work, autograded.build(work, lesson, scored))


def fault(folder: str, lesson: Lesson, error: Exception) -> GradedSubmission:
    cause = str(error) if isinstance(error, GraderFault) else f"{type(error).__name__}: {error}"
    return GradedSubmission(
        folder, Result(formgrader_safe(folder), "error", lesson.max_score, notes=(cause,))
    )
