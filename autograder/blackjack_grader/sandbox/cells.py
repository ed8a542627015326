"""Inside the worker: runs a notebook's cells, statement by statement."""

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, NoReturn

from blackjack_course.checks.running import forbidden_calls
from blackjack_course.checks.running.calls import CappedOutput
from blackjack_course.checks.running.crashes import describe_crash
from blackjack_grader.sandbox import statements, wire
from blackjack_grader.sandbox.statements import Statement


@dataclass(frozen=True)
class Code:
    """A cell to run. Of a `given` cell only the needed parts run.

    `test` names the test that stands here. Only in IPython's shell does it have a `source`, or a cell `seconds`.
    `answers` is the exercise that the cell answers. A cell that is `lent` holds the model answer, which then
    keeps that name whatever the student's cells say. `own` means that the student wrote it.
    """

    source: str
    given: bool = False
    test: str = ""
    answers: str = ""
    lent: bool = False
    own: bool = False
    seconds: float = 0.0


def filename(index: int) -> str:
    return f"<cell {index}>"


class MissingName:
    """Takes the name of a library that is missing, or of a function that is not Python, and says so when used."""

    def __init__(self, error: BaseException) -> None:
        self.error = error

    def __call__(self, *args: Any, **options: Any) -> NoReturn:
        raise self.error.with_traceback(None)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        self()


class _ModelNames(dict[str, Any]):
    """A model answer's own names, so that its helpers and the student's cannot take each other's place."""

    def __missing__(self, name: str) -> Any:
        return vars(sys.modules["__main__"])[name]


class Cells:
    """`about_to_run` is told the place of each step, so that one which ends the worker can be in `skip` next time."""

    def __init__(self, cells: list[Code], skip: list[str], about_to_run: Callable[[str], None]) -> None:
        self._cells, self._skip, self._about_to_run = cells, skip, about_to_run
        self._names = vars(sys.modules["__main__"])
        self._lent: dict[str, Any] = {}
        self._models = {
            index: _ModelNames(__name__="__main__") for index, cell in enumerate(cells) if cell.lent
        }
        self._printed = [CappedOutput(wire.LONGEST_TEXT) for _ in cells]
        self._errors = [""] * len(cells)
        self.names_at_test: dict[str, dict[str, Any]] = {}
        self.may_have_changed_modules = False
        self._parsed = self._parse()

    def run(self, essentials_only: bool) -> None:
        needed, too_early = self._needed(essentials_only), []
        for index, cell in enumerate(self._cells):
            for position, statement in enumerate(self._parsed[index]):
                if f"{index}.{position}" in self._skip or id(statement) not in needed:
                    continue
                failure = self._execute(index, position)
                if isinstance(failure, NameError):
                    too_early.append((index, position))
                elif failure:
                    self._note(index, statement, failure)
                del failure
            if cell.answers in self._models.get(index, ()):
                self._lent[cell.answers] = self._names[cell.answers] = self._models[index][cell.answers]
            if cell.test:
                self.names_at_test[cell.test] = dict(self._names)
        # Students run cells in any order, so what needed a name from further down gets a second go.
        for index, position in too_early:
            if failure := self._execute(index, position):
                self._note(index, self._parsed[index][position], failure)

    def report(self) -> dict[str, Any]:
        everything = [statement for body in self._parsed for statement in body]
        answers = [cell.answers for cell in self._cells if cell.answers]
        return {
            "printed": [text.text for text in self._printed],
            "errors": self._errors,
            "reaches": {name: sorted(statements.reached(name, everything)) for name in answers},
            "helpers": helpers(self._cells, self._parsed),
        }

    def _parse(self) -> list[tuple[Statement, ...]]:
        parsed: list[tuple[Statement, ...]] = [()] * len(self._cells)
        flags = 0
        for index, cell in enumerate(self._cells):
            if not cell.source:
                continue
            flags |= statements.future_flags(cell.source)
            statements.remember(cell.source, filename(index))
            if not cell.own:
                forbidden_calls.given_cells.add(filename(index))
            if f"{index}" in self._skip:
                continue
            if not cell.given:
                self._about_to_run(f"{index}")
            try:
                parsed[index] = statements.split(cell.source, filename(index), flags)
            except Exception as error:
                self._errors[index] = describe_crash(error)
        return parsed

    def _needed(self, essentials_only: bool) -> set[int]:
        """The ids of the statements to run."""
        given: list[Statement] = []
        own: list[Statement] = []
        for cell, body in zip(self._cells, self._parsed, strict=True):
            (given if cell.given else own).extend(body)
        if essentials_only:
            certain = [statement for statement in own if statement.is_definition]
            return statements.needed(given + own, certain, [cell.answers for cell in self._cells])
        return statements.needed(given, own) | set(map(id, own))

    def _execute(self, index: int, position: int) -> BaseException | None:
        statement = self._parsed[index][position]
        if statement.error:
            return statement.error
        if not statement.is_inert:
            self._about_to_run(f"{index}.{position}")
            self.may_have_changed_modules |= not (self._cells[index].given and statement.is_import)
        try:
            with redirect_stdout(self._printed[index]), redirect_stderr(CappedOutput(0)):
                exec(statement.code, self._models.get(index, self._names))
        except BaseException as error:
            return error
        finally:
            self._names.update(self._lent)
        return None

    def _note(self, index: int, statement: Statement, failure: BaseException) -> None:
        self._errors[index] = self._errors[index] or describe_crash(failure)
        if isinstance(failure, SyntaxError | ImportError) and statement.is_definition:
            for name in statement.binds:
                self._names.setdefault(name, MissingName(failure))


def helpers(cells: Sequence[Code], parsed: Sequence[Sequence[Statement]]) -> dict[str, list[str]]:
    """For each answer, the student's own further functions that it uses, and not by way of another answer."""
    answers = {cell.answers for cell in cells} - {""}
    bodies = zip(cells, parsed, strict=True)
    own = {each.function for cell, body in bodies if cell.own for each in body} - {"", *answers}
    found = {}
    for name in sorted(answers) if own else ():
        direct = [each for body in parsed for each in body if each.binds.isdisjoint(answers - {name})]
        found[name] = sorted(own & statements.reached(name, direct))
    return found
