"""Turns a mistakes.toml, which holds answers, into the digests of results that students' checks may hold.

`python -m blackjack_grader.publish.known_mistakes LESSON...`, in a checkout, does it for the course's own.
"""

import json
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from blackjack_course.checks.diagnosis import mistakes as digests
from blackjack_course.checks.notebook import help
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model import mistakes
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.mistakes import WrittenMistake, read_mistakes
from blackjack_grader.publish.model_notebook import SubprocessFailed, run_in_subprocess
from blackjack_grader.publish.samples import shipped_mistakes, solutions

SECONDS = 600
_RUNNER = f"{__package__}.mistake_results"


def write_own(lesson: Lesson) -> None:
    """For the mistakes that an instructor keeps beside the lesson. Their steps of help are looked over too."""
    help.read_help(lesson.path.with_name(help.FILE))
    written = read_mistakes(lesson.path.with_name(mistakes.FILE), solutions(lesson))
    target = lesson.path.with_name(digests.FILE)
    if not written:
        target.unlink(missing_ok=True)
    elif (content := compiled(lesson, written)) != (target.is_file() and target.read_bytes()):
        save(target, content)


def shipped_file(lesson: Lesson) -> Path:
    return Path(str(files("blackjack_course.checks")), lesson.module, digests.FILE)


def compiled(lesson: Lesson, written: Sequence[WrittenMistake]) -> bytes:
    """Raises InputError, naming them all, if some cannot be told by their results."""
    tested = [mistake for test in lesson.tests for mistake in written if mistake.exercise == test.exercise]
    faults = [f"{each.exercise} has no test cell." for each in written if each not in tested]
    results = iter(_results(lesson, tested))
    owners: dict[tuple[str, str], WrittenMistake] = {}
    table: dict[str, list[dict[str, Any]]] = {}
    for mistake in tested:
        found: list[str] = []
        for number, result in zip(range(1, len(mistake.codes) + 1), results, strict=False):
            if fault := _fault(mistake, result, owners):
                way = f" (way {number})" if len(mistake.codes) > 1 else ""
                faults.append(f'The mistake of {mistake.exercise} "{mistake.hint[:50]}"{way} {fault}')
            else:
                found += result
        flags = {flag: True for flag in ("forgiven", "given") if getattr(mistake, flag)}
        table.setdefault(mistake.exercise, []).append(
            {"hint": mistake.hint, "results": sorted(set(found)), **flags}
        )
    if faults:
        raise InputError(f"{lesson.name} has known mistakes that cannot be used. " + "\n".join(faults))
    rows = (
        f"{json.dumps(name)}: [\n" + ",\n".join(map(json.dumps, each)) + "\n]" for name, each in table.items()
    )
    return ("{\n" + ",\n".join(rows) + "\n}\n").encode()


def _results(lesson: Lesson, written: Sequence[WrittenMistake]) -> list[list[str] | str]:
    cells: list[tuple[str, list[str] | None]] = []
    for slot, cell in zip(lesson.slots, lesson.source.cells, strict=True):
        if slot.role == "test":
            codes = [code for each in written if each.exercise == slot.exercise for code in each.codes]
            cells += [(slot.cell.source, codes)] if codes else []
        elif slot.is_code:
            cells.append((cell.source, None))
    try:
        return list(run_in_subprocess(_RUNNER, lesson.path.parent, cells, SECONDS))
    except SubprocessFailed as error:
        raise InputError(f"The known mistakes of {lesson.name} {error}") from error


def _fault(
    mistake: WrittenMistake, result: list[str] | str, owners: dict[tuple[str, str], WrittenMistake]
) -> str:
    if isinstance(result, str):
        return f"does not run: {result}"
    if not result:
        return "fails no case of `check` or `grade`. Add a case that shows it."
    if not any(result):
        return "gives a constant or never ends, as many mistakes do, so its results cannot tell it. Leave it out."
    result[:] = filter(None, result)
    for each in result:
        if (other := owners.setdefault((mistake.exercise, each), mistake)) is not mistake:
            return f'gives the same results as "{other.hint[:50]}". Join them, or add a case that tells them apart.'
    return ""


if __name__ == "__main__":
    course = Course.open(Path())
    try:
        for lesson in map(course.lesson, sys.argv[1:]) if sys.argv[1:] else course.lessons:
            if written := shipped_mistakes(lesson):
                save(shipped_file(lesson), compiled(lesson, written))
    except InputError as error:
        sys.exit(str(error))
