"""Tries a lesson's model answers on the checks that students run: those of its warm-ups and of its exercises.

They run in a process of their own, with only those statements of the cells above them that they need.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import types
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from blackjack_course import mode
from blackjack_grader.sandbox import statements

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
    with tempfile.TemporaryDirectory() as scratch:
        try:
            done = subprocess.run(
                [sys.executable, "-m", __name__],
                input=json.dumps(cells),
                cwd=shutil.copytree(lesson.path.parent, Path(scratch, "lesson")),
                env=os.environ | {mode.VARIABLE: "validate", "MPLBACKEND": "agg", "PYTHONUTF8": "1"},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=SECONDS,
            )
        except subprocess.TimeoutExpired:
            return f"its checks did not finish in {SECONDS} seconds."
    if done.returncode:
        return f"its checks could not be run. {' '.join(done.stderr.splitlines()[-1:])}"
    return done.stdout.strip()


def fails_own_check(name: str, error: str) -> str:
    said = " ".join(error.split()).removeprefix("CheckFailed: ")
    return f"the solution of {name} fails the check that students run. {said}"


def _try(cells: list[Cell]) -> str:
    sys.modules["__main__"] = notebook = types.ModuleType("__main__")
    names: dict[str, Any] = vars(notebook)
    names.update(display=lambda *things: None, get_ipython=statements.Shell)
    above: list[statements.Statement] = []
    ran: set[int] = set()
    for index, (source, name, is_test) in enumerate(cells):
        statements.remember(source, f"<cell {index}>")
        body = list(statements.split(source, f"<cell {index}>"))
        if not name:
            above += body
            continue
        # A check looks up its answer, and any constant that it needs, by a name in quotes.
        constants = [name for each in above if not each.uses for name in each.binds]
        wanted = [*re.findall(r"\w+", source), *constants] if is_test else []
        needed = statements.needed(above, body, ["check", *wanted])
        for statement in (each for each in above if id(each) in needed - ran):
            # A lesson may show an error on purpose.
            with suppress(Exception):
                exec(statement.code, names)
        ran |= needed
        try:
            for statement in body:
                exec(statement.code, names)
        except Exception as error:
            if is_test:
                return fails_own_check(name, f"{type(error).__name__}: {error}")
            return f"the solution of the warm-up {name} stops with {type(error).__name__}: {error}"
        if is_test:
            continue
        check = names.get("check")
        if check and name in getattr(check, "warm_ups", ()):
            if (verdict := check.verdict(name, names)).status != "passed":
                return f"the solution of the warm-up {name} fails its check. {' '.join(str(verdict).split())}"
        elif any(f'check("{name}")' in cell.source for cell in cells):
            return f"the warm-up {name} has no visible check. Add one with check.warm_up or warm_up_value."
    return ""


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        fault = _try([Cell(*each) for each in json.load(sys.stdin)])
    print(fault)
