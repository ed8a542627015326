"""The one-page plan of a lab. Its texts are in lectures/LESSON.toml, and its mistakes are the known ones."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blackjack_course.errors import InputError
from blackjack_course.files.limits import too_large
from blackjack_course.files.text import read_text
from blackjack_grader.lectures.pages import render, with_pictures
from blackjack_grader.model import mistakes
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish.samples import shipped_mistakes, solutions

HINTS_SHOWN = 2
LARGEST_PLAN = 100_000
_KINDS: dict[type, str] = {str: "text", list: "list", dict: "table"}


@dataclass(frozen=True)
class Task:
    task: str
    answer: str


@dataclass(frozen=True)
class StickingPoint:
    """Hints that hold one of the phrases in `about` are shown before the exercise's others."""

    exercise: str
    ask: str
    about: Sequence[str]


@dataclass(frozen=True)
class LabPlan:
    goal: str
    timing: Sequence[tuple[int, str]]
    homework: str
    pairs: Task
    stuck: Sequence[StickingPoint]
    check: Task


def read_plan(path: Path) -> LabPlan:
    if path.stat().st_size > LARGEST_PLAN:
        raise too_large(path, f"{LARGEST_PLAN // 1000} kB")
    try:
        return _plan(tomllib.loads(read_text(path)))
    except ValueError as error:
        raise InputError(f"{path} is not a lab plan: {error}.") from error


def _plan(written: dict[str, Any]) -> LabPlan:
    timing = _field(written, "timing", list)
    if not all(isinstance(row, list) and list(map(type, row)) == [int, str] and row[0] > 0 for row in timing):
        raise ValueError('each row of timing needs minutes and a text, such as [10, "Pairs"]')
    pairs, check = _field(written, "pairs", dict), _field(written, "check", dict)
    stuck = [
        StickingPoint(
            _field(one, "exercise", str),
            _field(one, "ask", str),
            list(map(str, _field(one, "about", list, []))),
        )
        for one in _field(written, "stuck", list)
    ]
    return LabPlan(
        _field(written, "goal", str),
        timing,
        _field(written, "homework", str, ""),
        Task(_field(pairs, "task", str), _field(pairs, "answer", str)),
        stuck,
        Task(_field(check, "question", str), _field(check, "answer", str)),
    )


def _field(table: Any, key: str, kind: type, default: Any = None) -> Any:
    value = table.get(key, default) if isinstance(table, dict) else None
    if not isinstance(value, kind):
        raise ValueError(f"it needs {key}, as a {_KINDS[kind]}")
    return value


def known_hints(lesson: Lesson, stuck: StickingPoint) -> list[str]:
    """Of the instructor's own known mistakes and the course's, with those that the plan is about first."""
    own = mistakes.read_mistakes(lesson.path.with_name(mistakes.FILE), solutions(lesson))
    hints = [
        one.hint for one in own + shipped_mistakes(lesson, strict=False) if one.exercise == stuck.exercise
    ]
    chosen = [next((hint for hint in hints if phrase in hint), "") for phrase in stuck.about]
    return list(dict.fromkeys(filter(None, chosen + hints)))[:HINTS_SHOWN]


def plan_page(lesson: Lesson, path: Path) -> str:
    plan, exercises = read_plan(path), solutions(lesson)
    for one in plan.stuck:
        if one.exercise not in exercises:
            raise InputError(
                f"{path} names {one.exercise!r}, but {lesson.name} has only: {', '.join(exercises)}."
            )
    stuck = [(one, known_hints(lesson, one)) for one in plan.stuck]
    return with_pictures(render("lab_plan.html", title=lesson.title, plan=plan, stuck=stuck), path.parent, {})
