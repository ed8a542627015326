"""Runs a lesson's own code, which is trusted, in a process of its own, with only the statements that it needs."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import types
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from blackjack_course import mode
from blackjack_grader.sandbox import statements


class SubprocessFailed(Exception):
    """The text completes "its checks ..."."""


def run_in_subprocess(module: str, folder: Path, request: Any, seconds: float) -> Any:
    """What `module` gives to `serve_request`, in a copy of the lesson's folder."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            done = subprocess.run(
                [sys.executable, "-m", module],
                input=json.dumps(request),
                cwd=shutil.copytree(folder, Path(scratch, "lesson")),
                env=os.environ | {mode.VARIABLE: "validate", "MPLBACKEND": "agg", "PYTHONUTF8": "1"},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=seconds,
            )
        except subprocess.TimeoutExpired as error:
            raise SubprocessFailed(f"did not finish in {seconds:g} seconds.") from error
    if done.returncode:
        raise SubprocessFailed(f"could not be run. {' '.join(done.stderr.splitlines()[-1:])}")
    return json.loads(done.stdout.splitlines()[-1])


def serve_request(work: Callable[[Any], Any]) -> None:
    """The other end of `run_in_subprocess`."""
    with redirect_stdout(sys.stderr):
        result = work(json.load(sys.stdin))
    print(f"\n{json.dumps(result)}")


class ModelNotebook:
    def __init__(self) -> None:
        sys.modules["__main__"] = notebook = types.ModuleType("__main__")
        self.names: dict[str, Any] = vars(notebook)
        self.names.update(display=lambda *things: None, get_ipython=statements.Shell)
        self._above: list[statements.Statement] = []
        self._ran: set[int] = set()
        self._cells = 0

    def _split(self, source: str) -> list[statements.Statement]:
        self._cells += 1
        statements.remember(source, f"<cell {self._cells}>")
        return list(statements.split(source, f"<cell {self._cells}>"))

    def pass_over(self, source: str) -> None:
        """Its statements run when a later cell needs them."""
        self._above += self._split(source)

    def prepare(self, source: str, names: Iterable[str] = ()) -> list[statements.Statement]:
        """Run what this cell needs of those above it. A check finds its answer by a name in quotes."""
        body = self._split(source)
        needed = statements.needed(self._above, body, ["check", *names])
        for statement in (each for each in self._above if id(each) in needed - self._ran):
            # A lesson may show an error on purpose.
            with suppress(Exception):
                exec(statement.code, self.names)
        self._ran |= needed
        return body

    def run(self, source: str, *, is_test: bool = False) -> None:
        for statement in self.prepare(source, re.findall(r"\w+", source) if is_test else ()):
            exec(statement.code, self.names)
