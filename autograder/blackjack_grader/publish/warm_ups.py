"""Tries the solutions of a lesson's warm-ups on their visible checks, since no hidden test covers them.

They run in a process of their own, with only those statements of the cells above them that they need.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import types
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blackjack_course import mode
from blackjack_grader.sandbox import statements

if TYPE_CHECKING:
    from blackjack_grader.model.lesson import Lesson

SECONDS = 120


def first_fault(lesson: "Lesson") -> str:
    """Why a warm-up cannot be released, or ""."""
    cells = [
        (slot.defines if slot.is_warm_up else "", cell.source)
        for slot, cell in zip(lesson.slots, lesson.source.cells, strict=True)
        if slot.is_code and slot.role != "test"
    ]
    if not any(name for name, _ in cells):
        return ""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            done = subprocess.run(
                [sys.executable, "-m", __name__],
                input=json.dumps(cells),
                cwd=shutil.copytree(lesson.path.parent, Path(scratch, "lesson")),
                env=os.environ | {mode.VARIABLE: "autograde", "MPLBACKEND": "agg", "PYTHONUTF8": "1"},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=SECONDS,
            )
        except subprocess.TimeoutExpired:
            return f"its warm-ups did not finish in {SECONDS} seconds."
    if done.returncode:
        return f"its warm-ups could not be checked. {' '.join(done.stderr.splitlines()[-1:])}"
    return done.stdout.strip()


def _try(cells: list[tuple[str, str]]) -> str:
    """`cells` has each code cell's text, after the name that it defines if it is a warm-up."""
    sys.modules["__main__"] = notebook = types.ModuleType("__main__")
    names: dict[str, Any] = vars(notebook)
    names.update(display=lambda *things: None, get_ipython=statements.Shell)
    above: list[statements.Statement] = []
    ran: set[int] = set()
    for index, (name, source) in enumerate(cells):
        statements.remember(source, f"<cell {index}>")
        body = list(statements.split(source, f"<cell {index}>"))
        if not name:
            above += body
            continue
        needed = statements.needed(above, body, ["check"])
        for statement in (each for each in above if id(each) in needed - ran):
            # A lesson may show an error on purpose.
            with suppress(Exception):
                exec(statement.code, names)
        ran |= needed
        try:
            for statement in body:
                exec(statement.code, names)
        except Exception as error:
            return f"the solution of the warm-up {name} stops with {type(error).__name__}: {error}"
        check = names.get("check")
        if check and name in getattr(check, "warm_ups", ()):
            if (verdict := check.verdict(name, names)).status != "passed":
                return f"the solution of the warm-up {name} fails its check. {' '.join(str(verdict).split())}"
        elif any(f'check("{name}")' in text for _, text in cells):
            return f"the warm-up {name} has no visible check. Add one with check.warm_up or warm_up_value."
    return ""


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        fault = _try(json.load(sys.stdin))
    print(fault)
