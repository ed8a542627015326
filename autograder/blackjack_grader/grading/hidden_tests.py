"""Tests that use the reference. Their hidden lines run here, in the grader, on answers that live in a worker."""

import ast
import builtins
import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from blackjack_course.checks.diagnosis.answers import Answer, LocalAnswer
from blackjack_course.checks.diagnosis.score import Score
from blackjack_course.checks.diagnosis.verdict import Verdict
from blackjack_course.checks.running.crashes import shorten
from blackjack_course.errors import InputError
from blackjack_grader.grading import plain_tests
from blackjack_grader.grading.workers import Conditions, WorkerAnswer, Workers
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.variants import TERM
from blackjack_grader.sandbox.fork_server import GraderFault
from blackjack_grader.sandbox.last_values import as_number

_HIDDEN = re.compile(r"BEGIN HIDDEN TESTS.*?\n(.*?)^[^\n]*END HIDDEN TESTS", re.DOTALL | re.MULTILINE)
_AS_ANSWER = "__as_answer__"


@dataclass(frozen=True)
class Outcome:
    """Of one run of a test. `refused_in_cells` has the functions that the student's cells were not allowed."""

    score: Score
    never_lend: set[str]
    refused_in_cells: set[str]
    pictures: list[bytes]


def run(test: Slot, lesson: Lesson, workers: Workers, conditions: Conditions) -> Outcome:
    try:
        *_, names = _compiled(test.cell.source)
    except SyntaxError as error:
        raise _fault(test, error) from error
    answers = {name: WorkerAnswer(name, test, workers, conditions) for name in sorted(names)}
    namespace: dict[str, Any] = answers | {
        "__builtins__": vars(builtins) | {"__import__": _importer(lesson.path.parent)},
        _AS_ANSWER: partial(_as_answer, points=test.points),
    }
    if lesson.variants and (variant := workers.variant):
        namespace |= {lesson.variants.code_cell: variant.code, TERM: variant.term}
    used = answers.values()
    return Outcome(
        _score(test, namespace, used),
        {name for answer in used for exercise in answer.exercises for name in exercise.never_lend},
        {name for answer in used for name in answer.refused_in_cells},
        [picture for answer in used for picture in answer.pictures],
    )


def _score(test: Slot, namespace: dict[str, Any], answers: Collection[WorkerAnswer]) -> Score:
    body, last, _ = _compiled(test.cell.source)
    try:
        exec(body, namespace)
        value = eval(last, namespace)
    except GraderFault:
        raise
    except Exception as error:
        # An InputError is about the way in which the test calls grade.
        if isinstance(error, InputError) or not any(answer.was_called for answer in answers):
            raise _fault(test, error) from error
        detail = shorten(str(error)) if isinstance(error, AssertionError) else ""
        return Score(0, test.points, Verdict(test.exercise, "wrong", "a hidden test fails", detail))

    if isinstance(value, Score):
        if value.out_of != test.points:
            raise GraderFault(
                f"The test {test.name} has {test.points:g} points, but grades for {value.out_of:g}."
            )
        return value
    if not any(answer.was_called for answer in answers):
        raise GraderFault(
            f"The test {test.name} neither ends with grade(...) nor calls the student's function."
        )
    return plain_tests.from_value(test, as_number(value))


def _fault(test: Slot, error: Exception) -> GraderFault:
    cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return GraderFault(f"The test {test.name} failed to run: {cause}")


def _as_answer(value: Any, points: float) -> Answer:
    return value if isinstance(value, Answer) else LocalAnswer(value, points=points)


class _PassPoints(ast.NodeTransformer):
    """`grade` gets its points with the answer. So an answer that the test makes, such as a lambda, needs them too."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(func=ast.Name(id="grade") | ast.Attribute(attr="grade")):
                node.args[1:2] = map(self._with_points, node.args[1:2])
                for keyword in node.keywords:
                    if keyword.arg == "answer":
                        keyword.value = self._with_points(keyword.value)
        return ast.fix_missing_locations(node)

    def _with_points(self, answer: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(_AS_ANSWER, ast.Load()), [answer], [])


@lru_cache(maxsize=256)
def _compiled(source: str) -> tuple[CodeType, CodeType, set[str]]:
    """A test's statements, its final expression, and the names that it takes from the notebook."""
    tree = ast.parse("\n".join(_HIDDEN.findall(source)) or source)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - vars(builtins).keys()
    _PassPoints().visit(tree)
    last = tree.body[-1] if tree.body else None
    value = ast.parse("None", mode="eval")
    if isinstance(last, ast.Expr):
        value = ast.Expression(last.value)
        tree.body.pop()
    return compile(tree, "<test>", "exec"), compile(value, "<test>", "eval"), names


def _importer(folder: Path) -> Any:
    """Lets a test import a module that lies beside its lesson. Two lessons may each have a `probes.py`."""

    def import_module(name: str, *args: Any) -> Any:
        path = os.path.join(folder, f"{name}.py")
        return (
            _module(Path(path), os.stat(path).st_mtime_ns)
            if os.path.isfile(path)
            else __import__(name, *args)
        )

    return import_module


@lru_cache(maxsize=32)
def _module(path: Path, modified: int) -> ModuleType:
    module = ModuleType(path.stem)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
