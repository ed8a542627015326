"""Inside the worker: picks the statements that lead from an answer cell to the checks in its tests."""

import ast
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from blackjack_course.checks.diagnosis.edits.source import names_in
from blackjack_grader.sandbox import statements
from blackjack_grader.sandbox.cells import Code, filename
from blackjack_grader.sandbox.statements import Statement

# In the notebook's names: a test's last value, and the function that sees both sides of an asserted comparison.
LAST_VALUE, OPERAND = "__last_value__", "__operand__"
# How unlikely a check is to be passed by accident: one that expects a small constant, and any other.
WEAK, STRONG = 1, 3
_DEFINED = re.compile(r"^(?: *(?:def|async def|class) +|(?=\w+ *=))(\w+)", re.MULTILINE)
Parse = Callable[[str], ast.Module]


@dataclass(frozen=True)
class Step:
    """A top-level statement of the cell at `index`. A check has a `strength`, and `lines` are its first and last."""

    statement: Statement
    index: int
    lines: tuple[int, int]
    strength: int = 0


def _steps_of(cells: Sequence[Code], index: int, parse: Parse, answers: set[str]) -> list[Step]:
    cell, steps = cells[index], []
    body = parse(statements.without_syntax_errors(cell.source, parse)[0]).body
    for node in body:
        is_last = bool(cell.test) and node is body[-1]
        strength = _strength(node) if cell.test and (is_last or _asserts(node)) else 0
        if is_last and isinstance(node, ast.Expr) and not cell.source.rstrip().endswith(";"):
            node = ast.copy_location(ast.Assign([ast.Name(LAST_VALUE, ast.Store())], node.value), node)
        if isinstance(node, ast.Assign) and names_in(node.value) & answers:
            answers = answers.union(*map(names_in, node.targets))
        if strength:
            _watch_operands(node, answers)
        try:
            statement = statements.compiled(ast.fix_missing_locations(node), filename(index))
        except SyntaxError:
            continue
        steps.append(Step(statement, index, (node.lineno, node.end_lineno or node.lineno), strength))
    return steps


def _is_assertion(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2].startswith("assert")


def _asserts(node: ast.stmt) -> bool:
    return not isinstance(node, statements.DEFINITIONS) and any(
        isinstance(part, ast.Assert | ast.Raise) or _is_assertion(part) for part in ast.walk(node)
    )


def _sides(node: ast.AST) -> list[ast.expr]:
    """The two values that an assertion holds to be equal."""
    match node:
        case ast.Assert(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            return [left, right]
        case ast.Call(args=[left, right, *_]) if re.search(
            r"assert\w*equals?$", ast.unparse(node.func), re.I
        ):
            return [] if "not" in ast.unparse(node.func).lower() else [left, right]
    return []


def _strength(node: ast.stmt) -> int:
    expected = _sides(node.value if isinstance(node, ast.Expr) else node)[1:]
    match expected:
        case [ast.Constant(value=str() | None)]:
            return WEAK
        case [ast.Constant(value=int(number))]:
            return WEAK if number < 100 else STRONG
    return WEAK if isinstance(node, ast.Assert) and not expected else STRONG


def _watch_operands(statement: ast.stmt, answers: set[str]) -> None:
    """Only where just one side is a result: `answers` are the names of answers, and of what they gave."""

    def watched(side: ast.expr) -> ast.expr:
        role = ast.Constant("got" if names_in(side) & answers else "expected")
        return ast.copy_location(ast.Call(ast.Name(OPERAND, ast.Load()), [role, side], []), side)

    for node in list(ast.walk(statement)):
        if sum(bool(names_in(side) & answers) for side in _sides(node)) == 1:
            if isinstance(node, ast.Call):
                node.args[:2] = map(watched, _sides(node))
            elif isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
                node.test.left, node.test.comparators[0] = map(watched, _sides(node))


class Script:
    """The notebook's statements, with what each test depends on."""

    def __init__(self, cells: Sequence[Code], parse: Parse) -> None:
        self.cells = cells
        answers = {name for cell in cells if cell.answers for name in _DEFINED.findall(cell.source)}
        self.steps = [_steps_of(cells, index, parse, answers) for index in range(len(cells))]

    def defined_by(self, index: int) -> set[str]:
        """Also by a definition that Python cannot read."""
        made = [step.statement for step in self.steps[index]]
        variables = {name for each in made if not each.is_definition for name in each.binds}
        return variables | set(_DEFINED.findall(self.cells[index].source))

    def answers_used(self, test: int) -> dict[int, set[str]]:
        """By cell, the names of the answers above a test that it depends on. The nearest is first."""
        wanted, its_own, found = set[str](), set[str](), {}
        for step in self.steps[test]:
            its_own |= step.statement.binds
            wanted |= step.statement.uses - its_own
        if "get_ipython" in wanted:  # a magic holds its code as text
            wanted |= set(re.findall(r"\w+", self.cells[test].source))
        for index in reversed(range(test)):
            if self.cells[index].answers and (names := self.defined_by(index) & wanted):
                found[index] = names
            made = [step.statement for step in self.steps[index]]
            wanted = wanted.union(*(statements.reached(name, made) for name in wanted))
            wanted -= found.get(index, set())
        return found

    def between(self, answer: int, tests: Collection[int]) -> list[Step]:
        """All of these tests, and as much of the other cells from the answer down to them as they need."""
        steps = [step for index in range(answer + 1, max(tests) + 1) for step in self.steps[index]]
        certain = [step.statement for step in steps if step.index in tests]
        optional = [step.statement for step in steps if step.index not in tests and not step.strength]
        needed = statements.needed(optional, certain)
        return [step for step in steps if step.index in tests or id(step.statement) in needed]

    def answer_lines(self, index: int) -> list[tuple[int, str]]:
        """An answer's numbered lines, less its magics and the lines in which the student tries it out."""
        names = self.defined_by(index)
        functions = {step.statement.function for step in self.steps[index]} - {""}
        trials = [
            step
            for step in self.steps[index]
            if (step.statement.binds | step.statement.changes).isdisjoint(names)
            and not step.statement.is_definition
            and step.statement.uses & (functions | {"print"})
        ]
        shared = {number for step in self.steps[index] if step not in trials for number in step.lines}
        left_out = {number for step in trials for number in range(step.lines[0], step.lines[1] + 1)} - shared
        lines = enumerate(self.cells[index].source.split("\n"), 1)
        return [(at, line) for at, line in lines if at not in left_out and not line.startswith(("%", "!"))]
