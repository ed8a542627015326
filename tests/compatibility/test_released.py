"""What was released keeps working. Never edit a release-N.json: add one for the next release.

A signature is written as its parameters' names, with `=` after one that has a default, and `/` before one that
cannot be named in a call.
"""

import ast
import importlib
import inspect
import json
from functools import reduce
from pathlib import Path

import pytest
import typer.main

from blackjack_course.checks import Case, Group
from blackjack_course.cli.main import app as student_app
from blackjack_grader.cli.main import app as teacher_app
from blackjack_grader.publish.samples import solutions
from support.worked import lesson_named, worked

RELEASES = [json.loads(path.read_bytes()) for path in sorted(Path(__file__).parent.glob("release-*.json"))]


def each(part):
    items = [item for release in RELEASES for item in release[part].items()]
    return pytest.mark.parametrize(("key", "released"), items, ids=[key for key, _ in items])


def assert_still_takes(function, released):
    """Every call that the released signature allowed is still allowed, and means the same."""
    positional, _, keywords = (part.split() for part in released.partition("*"))
    names = [name.strip("/=") for name in positional]
    signature = inspect.signature(function)
    parameters = [parameter for parameter in signature.parameters.values() if parameter.name != "self"]
    signature = signature.replace(parameters=parameters)
    by_position = signature.bind(*names, **{name.rstrip("="): None for name in keywords})
    assert [by_position.arguments[name] for name in names] == names
    required = [name for name in positional + keywords if not name.endswith("=")]
    unnamed = [name for name in required if name.startswith("/")]
    signature.bind(*unnamed, **{name: None for name in required if name not in unnamed})


@each("names")
def test_released_names_import_and_take_the_same_arguments(key, released):
    module = __import__(key, fromlist=[name.split(".")[0] for name in released])
    for name, signature in released.items():
        found = reduce(getattr, name.split("."), module)
        if signature is not None:
            assert_still_takes(found, signature)


@each("commands")
def test_released_commands_keep_their_flags(key, released):
    program, name = key.split()
    app = student_app if program == "blackjack" else teacher_app
    parameters = typer.main.get_command(app).commands[name].params
    flags = {flag for parameter in parameters for flag in parameter.opts + parameter.secondary_opts}
    assert flags >= set(released["flags"])
    assert sum(parameter.param_type_name == "argument" for parameter in parameters) >= released["arguments"]


@each("exercises")
def test_released_exercises_keep_their_arguments_and_points(key, released):
    lesson = lesson_named(key)
    points = {slot.exercise: slot.points for slot in lesson.slots if slot.role in ("test", "manual")}
    for name, exercise in released.items():
        assert points[name] == exercise["points"]
        if exercise.get("arguments") is not None:
            body = ast.parse(solutions(lesson)[name]).body
            (definition,) = (node for node in body if getattr(node, "name", "") == name)
            assert ast.unparse(definition.args) == exercise["arguments"]


@each("exercises")
def test_released_group_names_can_still_be_dropped(key, released):
    lesson = lesson_named(key)
    grade = importlib.import_module(f"blackjack_reference.{lesson.module}").grade
    answers = worked(key)
    for name, exercise in released.items():
        if groups := exercise.get("groups"):
            own = Group("an instructor's own", [Case(("no", "such", "call"), None)])
            assert grade(name, answers[name], points=10, drop=groups, add=[own]) == 0
            with pytest.raises(LookupError, match="has no group"):
                grade(name, answers[name], points=10, drop=["no such group"])
