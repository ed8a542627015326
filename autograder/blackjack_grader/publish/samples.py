"""Right and wrong answers to each exercise, and generated submissions made of them."""

import copy
import random
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

from blackjack_grader.model import SECRET_PACKAGE, mistakes
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.model.mistakes import WrittenMistake, read_mistakes, swapped
from blackjack_grader.model.release_steps import SOLUTION_MARK
from blackjack_grader.model.samples import read_samples
from blackjack_grader.model.variants import by_code_cell
from blackjack_grader.publish.variants import solved_source


@dataclass(frozen=True)
class Sample:
    """`hint` is part of the hint that a wrong answer must get, and `earns` its exact points, where they matter."""

    exercise: str
    right: bool
    code: str
    hint: str = ""
    mistake: str = ""
    earns: float | None = None
    is_known: bool = False


def solutions(lesson: Lesson, student: str = "") -> dict[str, str]:
    """Of the graded answers. In a lesson with variants they are those of the source, or of the `student`."""
    source = solved_source(lesson, student) if student else lesson.source
    cells = zip(lesson.slots, source.cells, strict=True)
    graded = [(slot, cell) for slot, cell in cells if slot.role == "answer" and not slot.is_warm_up]
    return {slot.name: SOLUTION_MARK.sub("", cell.source).rstrip() for slot, cell in graded}


def shipped_mistakes(lesson: Lesson, *, strict: bool = True) -> list[WrittenMistake]:
    return read_mistakes(
        files(SECRET_PACKAGE) / lesson.module / mistakes.FILE, solutions(lesson), strict=strict
    )


def samples(lesson: Lesson, student: str = "") -> list[Sample]:
    """A sample is `code`, or `swap`: pairs of old and new text, applied to the lesson's own solution.

    Each known mistake is a wrong sample too.
    """
    found, data = [], read_samples(lesson)
    for name, solution in solutions(lesson, student).items():
        for kind in ("right", "wrong"):
            for entry in data.get(name, {}).get(kind, []):
                code = swapped(entry.pop("code", solution).strip("\n"), entry.pop("swap", []))
                found.append(Sample(name, kind == "right", code, **entry))
    for each in shipped_mistakes(lesson, strict=False):
        found.append(Sample(each.exercise, False, each.codes[0], each.hint, each.name, is_known=True))
    return found


def submission(lesson: Lesson, answers: Mapping[str, str]) -> bytes:
    """The released notebook with these answers typed in, by grade id."""
    notebook = copy.deepcopy(lesson.release)
    for slot, cell in zip(lesson.slots, notebook.cells, strict=True):
        cell.source = answers.get(slot.name, cell.source)
    return as_bytes(notebook)


def generated_class(lesson: Lesson, size: int, seed: int = 0) -> dict[str, bytes]:
    """The first student is right throughout, the last has written nothing, and the rest are somewhere between."""
    rng, pool, solved = random.Random(seed), samples(lesson), solutions(lesson)
    notebooks = {}
    for number in range(1, size + 1):
        student = f"sample-{number:0{max(2, len(str(size)))}}"
        if lesson.variants:
            pool, solved = samples(lesson, student), solutions(lesson, student)
        skill = 1.0 if number == 1 else rng.uniform(0.35, 0.95)
        answers = dict(read_samples(lesson).get("written", {})) if rng.random() < skill + 0.2 else {}
        for name, solution in solved.items():
            right = rng.random() < skill
            choices = [sample.code for sample in pool if sample.exercise == name and sample.right == right]
            if right or not choices:
                choices.append(solution)
            if right or name in by_code_cell() or rng.random() < 0.85:
                answers[name] = rng.choice(choices)
        empty = number == size > 1
        notebooks[student] = submission(lesson, {} if empty else answers)
    return notebooks
