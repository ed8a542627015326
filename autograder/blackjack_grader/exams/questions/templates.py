"""Reads the templates of questions: a lesson's own, and those that an instructor keeps in the course folder."""

import functools
import importlib
import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields, replace
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import CodeType
from typing import Any

import jinja2

from blackjack_course.errors import InputError
from blackjack_course.files.text import decode_text
from blackjack_grader.exams.questions.listings import Explanations
from blackjack_grader.exams.questions.question import UnsuitableQuestion
from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.sandbox.listings import literal

FILE, OWN_FOLDER, TOOLS = "questions.toml", "questions", "question_tools"
EXPLAINED = "explained"
LARGEST_FILE, MOST_REFUSALS = 1_000_000, 2000
TRACES = ("output", "count", "variable", "change")
BUGS = ("faulty line", "exposing test")
Values = dict[str, Any]


@dataclass(frozen=True)
class Template:
    """One kind of question. Its keys are described in docs/exam-questions.md."""

    name: str
    file: str
    is_shipped: bool
    title: str = ""
    ask: str = ""
    draw: str = ""
    text: str = ""
    right: str = ""
    wrong: Sequence[str] = ()
    worked: str = ""
    chart: str = ""
    alt: str = ""
    code: str = ""
    exercise: str = ""
    call: str = ""
    calls: int = 1
    mistakes: Sequence[Sequence[str]] = ()

    @property
    def can_be_own(self) -> bool:
        return bool(self.exercise) and self.ask in TRACES

    def fault(self, why: object) -> InputError:
        return InputError(f"In {self.file}, the question {self.name} cannot be used: {why}.")

    @contextmanager
    def blamed(self, key: str) -> Iterator[None]:
        try:
            yield
        except (UnsuitableQuestion, InputError):
            raise
        except Exception as error:
            raise self.fault(
                f"its {key} gave {type(error).__name__}: {' '.join(str(error).split())}"
            ) from error

    def execute(self, key: str, values: Values) -> None:
        with self.blamed(key):
            exec(_python(getattr(self, key)), values)

    def values(self, rng: random.Random) -> Values:
        """The variables of one version."""
        for _ in range(MOST_REFUSALS):
            with suppress(UnsuitableQuestion):
                self.execute("draw", values := _tools() | {"rng": rng, "require": _require})
                if reserved := values.keys() & {"true", "false", "none", "self"}:
                    raise self.fault(f"{min(reserved)} has a meaning of its own in a text, so rename it")
                return values
        raise self.fault("its require is hardly ever true")

    def fill(self, text: str, values: Values) -> str:
        with self.blamed("text"):
            return _jinja(text).render(values).strip()


def _require(condition: object) -> None:
    if not condition:
        raise UnsuitableQuestion


def _written(value: Any) -> Any:
    if isinstance(value, float):
        return f"{round(value, 9) + 0.0:.10g}"
    return value if isinstance(value, str | jinja2.Undefined) else literal(value)


_ENVIRONMENT = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=_written)
_ENVIRONMENT.filters["quoted"] = literal
_jinja = functools.cache(_ENVIRONMENT.from_string)


@functools.cache
def _python(code: str) -> CodeType:
    return compile(code, "<template>", "exec")


@functools.cache
def _tools() -> Values:
    tools = vars(importlib.import_module(f"{SECRET_PACKAGE}.{TOOLS}"))
    builtins = {each.__name__: each for each in (abs, len, max, min, round, sum, zip)}
    return builtins | {name: value for name, value in tools.items() if not name.startswith("_")}


def read_templates(course: Course, lesson: Lesson) -> tuple[list[Template], Explanations]:
    """An instructor's template replaces the lesson's of the same name."""
    package = files(SECRET_PACKAGE)
    shipped = package / lesson.module / FILE
    paths = sorted((course.root / OWN_FOLDER).glob("[!.]*.toml"))
    templates: dict[str, list[Template]] = {}
    explained: dict[str, str] = {}
    for path in [shipped, *(path for path in paths if _lesson_of(course, path.stem) == lesson.name)]:
        tables = _read(path)
        explained |= tables.pop(EXPLAINED, {})
        templates |= {name: _templates(name, path, path is shipped, table) for name, table in tables.items()}
    found = [template for each in templates.values() for template in each]
    return found, Explanations(_read(package / FILE)[EXPLAINED], explained)


def _lesson_of(course: Course, stem: str) -> str:
    try:
        return course.lesson(stem).name
    except InputError as error:
        raise InputError(f"{OWN_FOLDER}/{stem}.toml must be named after a lesson. {error}") from error


def _read(path: Traversable) -> dict[str, Any]:
    if not path.is_file():
        return {}
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"{path} is too large: the limit is {LARGEST_FILE // 1_000_000} MB.")
    try:
        tables = tomllib.loads(re.sub(r"\r\n?", "\n", decode_text(data)))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} cannot be read as TOML: {error}.") from error
    for name, table in tables.items():
        if not isinstance(table, dict) or (name == EXPLAINED and not _are_texts(list(table.values()))):
            raise InputError(
                f"In {path}, {name} is out of place. Start each question with a line like [my-question]."
            )
    return tables


def _are_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _templates(name: str, path: Traversable, is_shipped: bool, table: dict[str, Any]) -> list[Template]:
    """One for each thing that the table asks."""
    blank = Template(name, str(path), is_shipped, title=name)
    keys = [field.name for field in fields(Template)][3:]
    asks = table.get("ask", "")
    asks = asks if _are_texts(asks) else [asks]
    for key, value in table.items():
        if key not in keys:
            raise blank.fault(f"it has the key {key!r}, which is none of {', '.join(keys)}")
        if key == "ask":
            fits, form = all(ask in TRACES + BUGS for ask in asks), f"among {', '.join(TRACES + BUGS)}"
        elif key == "calls":
            fits, form = type(value) is int and 1 <= value <= 4, "a number from 1 to 4"
        elif key == "wrong":
            fits, form = _are_texts(value), "a list of texts in quotes"
        elif key == "mistakes":
            fits, form = isinstance(value, list) and all(map(_are_texts, value)), 'like [["old", "new"]]'
        else:
            fits, form = isinstance(value, str), "text in quotes"
        if not fits:
            raise blank.fault(f"its {key} must be {form}")
    needed = ["call"] if "ask" in table else ["text", "right", "wrong", "worked"]
    needed += ["text"] * any(ask in BUGS for ask in asks) + ["alt"] * ("chart" in table)
    if missing := [key for key in needed if not table.get(key)]:
        raise blank.fault(f"it has no {missing[0]}")
    return [replace(blank, **table | {"ask": ask}) for ask in asks]
