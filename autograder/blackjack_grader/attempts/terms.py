"""Collects what the rule needs from the course: its way of counting, deadlines, penalty and attempts' scores."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Literal, get_args

from blackjack_grader.attempts.store import Attempt
from blackjack_grader.attempts.written import written_answers
from blackjack_grader.deadlines.due_dates import course_zone
from blackjack_grader.deadlines.penalty import load_penalty
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.intake.finding import take_in
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson

FILE = "attempts.json"
Count = Literal["last", "best", "on-time"]
Scores = dict[str, float | None]
_VERY_LATE = 1000 * 86_400


@dataclass(frozen=True)
class CountingRules:
    """What the course has set for a lesson.

    `deadline` is a student's own. `penalty` takes a student, points and seconds, and gives the points lost.
    `scores` are autograded, by an attempt's content; None stands for work that cannot be graded.
    The written answers' points, and an attempt's texts and marks, go by grade id.
    """

    count: Count = "last"
    zone: tzinfo | None = None
    deadline: Callable[[str], datetime | None] = lambda student: None
    penalty: Callable[[str, float, float], float] = lambda student, points, seconds: 0
    grace_seconds: float = 0
    scores: Mapping[str, float | None] = field(default_factory=dict)
    written_points: Mapping[str, float] = field(default_factory=dict)
    written_answers: Callable[[Attempt], Mapping[str, str]] = lambda attempt: {}
    written_marks: Callable[[Attempt], Mapping[str, float]] = lambda attempt: {}

    def penalises(self, student: str) -> bool:
        """Can late work cost this student anything?"""
        return bool(self.penalty(student, 100, _VERY_LATE))


def of(course: Course, lesson: Lesson, marks: LessonMarks) -> CountingRules:
    penalty = load_penalty(course.root)
    return CountingRules(
        load_count(course),
        course_zone(course, lesson.name),
        marks.deadline,
        marks.penalty,
        60 * penalty.grace_minutes if penalty else 0,
        load_scores(course, lesson)[1],
        {slot.name: slot.points for slot in lesson.slots if slot.role == "manual"},
        functools.cache(functools.partial(answers_in, course, lesson)),
        functools.partial(_marks_given, marks),
    )


def answers_in(course: Course, lesson: Lesson, attempt: Attempt) -> dict[str, str]:
    try:
        return written_answers(take_in(attempt.folder, lesson, course.lessons))
    except Unreadable:
        return {}


def _marks_given(book: LessonMarks, attempt: Attempt) -> dict[str, float]:
    """Not those that were given to another attempt, and have stayed in the gradebook."""
    marks = book.read(attempt.student)
    cells = marks.cells if marks and marks.digest == attempt.content else {}
    return {name: mark.score for name, mark in cells.items() if mark.score is not None and not mark.flagged}


def load_count(course: Course) -> Count:
    def build(count: Count) -> Count:
        if count not in get_args(Count):
            raise ValueError(f"count is one of {', '.join(get_args(Count))}")
        return count

    return stored.load(course.root / stored.FOLDER / FILE, build) or "last"


def save_count(course: Course, count: str) -> None:
    stored.save(course.root / stored.FOLDER / FILE, {"count": count})


def load_scores(course: Course, lesson: Lesson) -> tuple[str, Scores]:
    """The digest of the tests, and the scores by them. Like any record, they can be made again."""
    try:
        found = stored.load(_scores_path(course, lesson), lambda tests, scores: (str(tests), dict(scores)))
    except stored.Damaged:
        found = None
    return found or ("", {})


def save_scores(course: Course, lesson: Lesson, tests: str, scores: Mapping[str, float | None]) -> None:
    stored.save(_scores_path(course, lesson), {"tests": tests, "scores": scores})


def _scores_path(course: Course, lesson: Lesson) -> Path:
    return course.records(lesson) / "attempts" / "scores.json"
