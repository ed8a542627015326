"""Tries a lesson's model answers on the checks that students run: those of its warm-ups and of its exercises."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from blackjack_grader.publish.model_notebook import (
    ModelNotebook,
    SubprocessFailed,
    run_in_subprocess,
    serve_request,
)

if TYPE_CHECKING:
    from blackjack_grader.model.lesson import Lesson

SECONDS = 120


class Cell(NamedTuple):
    """`checked` is the name that is checked here: after a warm-up has defined it, or by a test's visible lines."""

    source: str
    checked: str = ""
    is_test: bool = False


def first_fault(lesson: "Lesson", with_tests: bool = True) -> str:
    """Why a model answer would not pass in a student's notebook, or ""."""
    cells = [
        Cell(slot.released, slot.exercise, True)
        if slot.role == "test"
        else Cell(cell.source, slot.defines if slot.is_warm_up else "")
        for slot, cell in zip(lesson.slots, lesson.source.cells, strict=True)
        if slot.is_code and (with_tests or slot.role != "test")
    ]
    if not any(cell.checked for cell in cells):
        return ""
    try:
        return str(run_in_subprocess(__name__, lesson.path.parent, cells, SECONDS))
    except SubprocessFailed as error:
        return f"its checks {error}"


def fails_own_check(name: str, error: str) -> str:
    said = " ".join(error.split()).removeprefix("CheckFailed: ")
    return f"the solution of {name} fails the check that students run. {said}"


def _try(request: list[list[Any]]) -> str:
    cells, notebook = [Cell(*each) for each in request], ModelNotebook()
    # A check may look up a word that the notebook sets, such as the term's.
    words = [name for cell in cells for name in re.findall(r"""^(\w+) *= *["']""", cell.source, re.MULTILINE)]
    for source, name, is_test in cells:
        if not name:
            notebook.pass_over(source)
        elif is_test:
            notebook.prepare("", words)
            try:
                notebook.run(source, is_test=True)
            except Exception as error:
                return fails_own_check(name, f"{type(error).__name__}: {error}")
        elif fault := _try_warm_up(notebook, source, name, cells):
            return fault
    return ""


def _try_warm_up(notebook: ModelNotebook, source: str, name: str, cells: list[Cell]) -> str:
    try:
        notebook.run(source)
    except Exception as error:
        return f"the solution of the warm-up {name} stops with {type(error).__name__}: {error}"
    check = notebook.names.get("check")
    if check and name in getattr(check, "warm_ups", ()):
        if (verdict := check.verdict(name, notebook.names)).status != "passed":
            return f"the solution of the warm-up {name} fails its check. {' '.join(str(verdict).split())}"
    elif any(f'check("{name}")' in cell.source for cell in cells):
        return f"the warm-up {name} has no visible check. Add one with check.warm_up or warm_up_value."
    return ""


if __name__ == "__main__":
    serve_request(_try)
