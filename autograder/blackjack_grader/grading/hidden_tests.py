"""Tests that use the reference. Their hidden lines run here, in the grader, on answers that live in a worker."""

import ast
import builtins
import re
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from blackjack_course.checks.diagnosis.score import Score, cell_points
from blackjack_course.checks.diagnosis.verdict import Verdict
from blackjack_course.checks.running.crashes import shorten
from blackjack_grader.grading import personal, plain_tests
from blackjack_grader.grading.workers import Attempt, WorkerAnswer
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.sandbox.fork_server import GraderFault
from blackjack_grader.sandbox.last_values import as_number

_HIDDEN = re.compile(r"BEGIN HIDDEN TESTS.*?\n(.*?)^[^\n]*END HIDDEN TESTS", re.DOTALL | re.MULTILINE)


def score(attempt: Attempt, lesson: Lesson) -> Score:
    test = attempt.test
    token = cell_points.set(test.points)
    try:
        body, last, names = _compiled(test.cell.source)
        namespace: dict[str, Any] = {name: WorkerAnswer(name, attempt) for name in names}
        if casino := attempt.workers.casino:
            namespace |= {personal.CODE: casino.code, personal.TERM: casino.term}
        namespace["__builtins__"] = vars(builtins) | {"__import__": _importer(lesson.path.parent)}
        exec(body, namespace)
        value = eval(last, namespace)
    except GraderFault:
        raise
    except Exception as error:
        if not attempt.called_directly:
            raise GraderFault(
                f"The test {test.name} failed to run: {type(error).__name__}: {error}"
            ) from error
        detail = shorten(str(error)) if isinstance(error, AssertionError) else ""
        return Score(0, test.points, Verdict(test.exercise, "wrong", "a hidden test fails", detail))
    finally:
        cell_points.reset(token)

    if isinstance(value, Score):
        return value
    if not attempt.called_directly:
        raise GraderFault(
            f"The test {test.name} neither ends with grade(...) nor calls the student's function."
        )
    return plain_tests.from_value(test, as_number(value))


@lru_cache(maxsize=256)
def _compiled(source: str) -> tuple[CodeType, CodeType, set[str]]:
    """A test's statements, its final expression, and the names that it takes from the notebook."""
    tree = ast.parse("\n".join(_HIDDEN.findall(source)) or source)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - vars(builtins).keys()
    last = tree.body[-1] if tree.body else None
    value = ast.parse("None", mode="eval")
    if isinstance(last, ast.Expr):
        value = ast.Expression(last.value)
        tree.body.pop()
    return compile(tree, "<test>", "exec"), compile(value, "<test>", "eval"), names


def _importer(folder: Path) -> Any:
    """Lets a test import a module that lies beside its lesson. Two lessons may each have a `probes.py`."""

    def import_module(name: str, *args: Any) -> Any:
        path = folder / f"{name}.py"
        return _module(path, path.stat().st_mtime_ns) if path.is_file() else __import__(name, *args)

    return import_module


@lru_cache(maxsize=32)
def _module(path: Path, modified: int) -> ModuleType:
    module = ModuleType(path.stem)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
