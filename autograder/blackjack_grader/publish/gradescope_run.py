"""What runs on Gradescope: it grades one submission into results.json, or, with none, tries the model answers.

A fault of ours leaves no results, which Gradescope shows as a failed autograder and not as a zero.
"""

import importlib
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from traitlets.config import Config

from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise, take_in
from blackjack_grader.intake.reading import Unreadable
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import ExerciseResult
from blackjack_grader.model.work import Work
from blackjack_grader.publish.gradescope import SETTINGS
from blackjack_grader.publish.samples import solutions, submission


def unpacked(source: Path) -> tuple[dict[str, Any], Course]:
    settings = json.loads((source / SETTINGS).read_bytes())
    return settings, Course(
        Config(settings["config"] | {"CourseDirectory": {"root": str(source / "secret")}})
    )


def main(source: Path, handed_in: Path | None = None, out: Path | None = None) -> None:
    settings, course = unpacked(source)
    lesson = course.lesson(settings["lesson"])
    if not (handed_in and out):
        _try_model_answers(lesson, source)
        return
    try:
        work = take_in(handed_in, lesson, course.lessons)
    except Unreadable as error:
        results = {"score": 0, "output": f"{error} Upload your {lesson.path.name}."}
    else:
        results = as_results(lesson, _score(work, lesson, source), work.notes, settings["visibility"])
    out.write_text(json.dumps(results, indent=1), "utf-8")


def as_results(
    lesson: Lesson, exercises: dict[str, ExerciseResult], notes: tuple[str, ...], visibility: str
) -> dict[str, Any]:
    if written := sum(slot.points for slot in lesson.slots if slot.role == "manual"):
        notes += (f"Written answers are worth {written:g} more points, and are marked by hand.",)
    return {
        "score": round(sum(one.score for one in exercises.values()), 2),
        "output": "\n".join(notes),
        "output_format": "text",
        "test_output_format": "text",
        "visibility": visibility,
        "tests": [
            {"name": name, "score": one.score, "max_score": one.max_score, "output": _feedback(one)}
            for name, one in exercises.items()
        ],
    }


def _feedback(exercise: ExerciseResult) -> str:
    lines = [exercise.message, *(note for note in exercise.notes if note not in exercise.message), ""]
    for group in exercise.groups:
        if group.max_score or group.score:
            points = f"{group.score:g} / {group.max_score:g}" if group.max_score else f"{group.score:g}"
            lines.append(f"{group.name}: {points}")
        if group.message and group.message not in exercise.message:
            lines += [f"    {line}" for line in group.message.splitlines()]
    return "\n".join(lines).strip()


def _score(work: Work, lesson: Lesson, source: Path) -> dict[str, ExerciseResult]:
    with fork_server_for(lesson, source, unprivileged=True) as fork_server:
        return score_work(work, lesson, fork_server).exercises


def _try_model_answers(lesson: Lesson, source: Path) -> None:
    # A worker may not write Python's compiled files, and without them it would start slowly every time.
    for module in ("IPython", *lesson.imports):
        with suppress(ImportError):
            importlib.import_module(module)
    work = recognise(submission(lesson, solutions(lesson)), lesson)
    if wrong := [one.message for one in _score(work, lesson, source).values() if one.score < one.max_score]:
        sys.exit("\n".join([f"The model answers of {lesson.name} do not earn full marks here:", *wrong]))
    print(f"The model answers of {lesson.name} earn all {lesson.max_score:g} points.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
