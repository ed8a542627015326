"""Collects what the rule needs from the course: its way of counting, deadlines, penalty and attempts' scores."""

from collections.abc import Mapping
from pathlib import Path
from typing import get_args

from blackjack_grader.attempts.rule import Count, Terms
from blackjack_grader.deadlines.due_dates import course_zone
from blackjack_grader.deadlines.penalty import load_penalty
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.model import stored
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson

FILE = "attempts.json"
Scores = dict[str, float | None]


def of(course: Course, lesson: Lesson, marks: LessonMarks) -> Terms:
    penalty = load_penalty(course.root)
    return Terms(
        load_count(course),
        course_zone(course, lesson.name),
        marks.deadline,
        marks.penalty,
        60 * penalty.grace_minutes if penalty else 0,
        load_scores(course, lesson)[1],
        any(slot.role == "manual" for slot in lesson.slots),
    )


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
