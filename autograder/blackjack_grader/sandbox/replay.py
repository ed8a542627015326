"""Inside the worker: runs an ordinary test again, on the student's answer or on an edited copy of it."""

import linecache
import marshal
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from inspect import ismodule
from typing import Any

from blackjack_course.checks.diagnosis import programs
from blackjack_course.checks.diagnosis.edits.source import UNREADABLE
from blackjack_course.checks.diagnosis.inspection import Inspection, inspect_answer
from blackjack_course.checks.diagnosis.search import ProgramResult
from blackjack_course.checks.running.crashes import describe_crash
from blackjack_course.checks.running.steps import OutOfSteps, StepLimit
from blackjack_grader.sandbox import seeding, symptoms
from blackjack_grader.sandbox.cells import filename
from blackjack_grader.sandbox.last_values import as_number
from blackjack_grader.sandbox.outputs import Output
from blackjack_grader.sandbox.replay_script import LAST_VALUE, OPERAND, Script, Step
from blackjack_grader.sandbox.shell import Notebook
from blackjack_grader.sandbox.symptoms import Symptom

# What a statement may take while the student's own code is watched.
FIRST_STEPS = 200_000
# Of a list or a table that is copied, so that no run sees what an earlier one did to it.
MOST_ITEMS = 10_000
# Of a test's failing checks.
MOST_WATCHED = 12


class Snapshot:
    """The notebook's names at one moment."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names, self._values = names, dict(names)
        self._copiers: dict[str, Callable[[], Any]] = {}
        self.variables = {name for name, value in names.items() if not (callable(value) or ismodule(value))}
        for name, value in names.items():
            if str(name).startswith("_") or name in ("In", "Out"):
                continue
            if type(value) in (list, dict, set, tuple) and len(value) <= MOST_ITEMS:
                with suppress(ValueError):
                    self._copiers[name] = partial(marshal.loads, marshal.dumps(value))
            elif type(value).__name__ in ("ndarray", "DataFrame", "Series") and value.size <= MOST_ITEMS:
                self._copiers[name] = value.copy().copy

    def restore(self, used: Collection[str]) -> None:
        self._names.clear()
        self._names.update(self._values)
        self._names.update({name: copy() for name, copy in self._copiers.items() if name in used})


class Replay:
    """Of the answer cell at `answer`, for the test cells in `points`. A check is known by its place in `steps`."""

    def __init__(
        self, notebook: Notebook, script: Script, before: Snapshot, answer: int, points: dict[int, float]
    ) -> None:
        self._notebook, self._before, self._answer, self._points = notebook, before, answer, points
        self._names = notebook.shell.user_ns
        self._lines = script.answer_lines(answer)
        self.steps = script.between(answer, points)
        self.checks = [at for at, step in enumerate(self.steps) if step.strength]
        everything = [*script.steps[answer], *self.steps]
        self._used = {name for step in everything for name in step.statement.uses}
        # A check that uses a variable may change it for the next, and so runs even when it is not asked for.
        made = [step.statement for step in everything if not step.statement.is_definition]
        variables = before.variables.union(*(statement.binds for statement in made)) - {LAST_VALUE}
        self._optional = {at for at in self.checks if self.steps[at].statement.uses.isdisjoint(variables)}
        self._operands: dict[str, Any] = {}
        self._raised: BaseException | None = None

    def program(self) -> programs.Program:
        self._start(None, FIRST_STEPS)
        hidden = self._notebook.shell.user_ns_hidden
        names = {name: value for name, value in self._names.items() if name not in hidden}
        return programs.from_rows([(line, number, "") for number, line in self._lines], names)

    def run(
        self, text: str | None, checks: Sequence[int], limit: int, to_the_end: bool = False
    ) -> ProgramResult:
        """`text` takes the answer's place, unless it is None. Unless `to_the_end`, a crash ends the run."""
        counters, error = [self._start(text, limit)], self._notebook.shell.output.error
        passed, failed, unfinished = list[int](), list[int](), 0
        if error and text is not None:
            return ProgramResult(
                (), checks[:1], counters[0].steps, error.partition("\n")[0], sorted(counters[0].lines)
            )
        for check, steps in self._route(checks):
            fault = ""
            for step, counts in steps:
                counters.append(counter := StepLimit(limit, programs.FILE))
                found = self._run_step(step, counter)
                if counter.ran_out or (fault := found if counts else ""):
                    break
            if counters[-1].ran_out:
                unfinished += 1
            else:
                (failed if fault else passed).append(check)
            is_crash = fault and not fault.startswith("AssertionError")
            error = error or (fault if is_crash else "")
            if not to_the_end and (is_crash or unfinished >= programs.MOST_UNFINISHED):
                break
        lines = sorted(set[int]().union(*(counter.lines for counter in counters)))
        return ProgramResult(
            passed, failed, sum(each.steps for each in counters), error.partition("\n")[0], lines
        )

    def _route(self, checks: Sequence[int]) -> Iterator[tuple[int, list[tuple[Step, bool]]]]:
        """For each check, the steps that have still to run, and whether their failure is the check's."""
        start = 0
        for check in sorted(checks):
            index = self.steps[check].index
            before = [self.steps[at] for at in range(start, check) if at not in self._optional]
            steps = [(step, step.index == index and not step.strength) for step in before]
            yield check, [*steps, (self.steps[check], True)]
            start = check + 1

    def _start(self, text: str | None, limit: int) -> StepLimit:
        self._before.restore(self._used)
        self._names[OPERAND] = self._see
        seeding.reset()
        _close_figures()
        counter = StepLimit(limit, programs.FILE)
        self._notebook.shell.output = output = Output()
        if text is None:
            # Under its own name and line numbers, so that a hint can quote it.
            file, lines = filename(self._answer), dict(self._lines)
            text = "\n".join(lines.get(number, "") for number in range(1, max(lines, default=0) + 1))
        else:
            file = programs.FILE
        linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
        try:
            code = compile(text, file, "exec", self._notebook.flags, dont_inherit=True)
        except UNREADABLE as error:
            output.error = describe_crash(error)
        else:
            self._evaluate(code, counter)
        _close_figures()
        return counter

    def _run_step(self, step: Step, counter: StepLimit) -> str:
        """Why it failed, or ""."""
        self._notebook.shell.output = output = Output()
        self._operands.clear()
        self._evaluate(step.statement.code, counter)
        value = as_number(self._names.pop(LAST_VALUE, None))
        is_short = value is False or not (
            value is None or value is True or value >= self._points.get(step.index, 0)
        )
        return output.error or ("AssertionError" if output.stderr or is_short else "")

    def _evaluate(self, code: Any, counter: StepLimit) -> None:
        self._raised = None
        try:
            with counter:
                if (coroutine := eval(code, self._names)) is not None:
                    self._notebook.loop.run_until_complete(coroutine)
        except OutOfSteps:
            pass
        except BaseException as error:
            self._raised = error
            self._notebook.shell.note(error)
        self._notebook.flush()

    def _see(self, role: str, value: Any) -> Any:
        self._operands[role] = value
        return value

    def _up_to_the_fault(self, check: int) -> list[Step]:
        """Runs the student's own code until this check fails, or a step that prepares it. Returns what ran."""
        ((_, route),) = self._route([check])
        self._start(None, FIRST_STEPS)
        for at, (step, counts) in enumerate(route):
            if (self._run_step(step, counter := StepLimit(FIRST_STEPS)) and counts) or counter.ran_out:
                return [step for step, _ in route[: at + 1]]
        return [step for step, _ in route]

    def symptom(self, check: int, source: str) -> Symptom:
        self._up_to_the_fault(check)
        if self._raised and not isinstance(self._raised, AssertionError):
            return symptoms.of_crash(self._raised, filename(self._answer), source)
        if not self._raised or len(self._operands) < 2:
            return Symptom()
        got, expected = self._operands["got"], self._operands["expected"]
        return symptoms.of_result(got, expected, self._notebook.shell.output.printed.text)

    def inspect(self, check: int, name: str) -> Inspection:
        """What the student's own `name` does in a check that fails."""
        *before, at_fault = self._up_to_the_fault(check)
        self._start(None, FIRST_STEPS)
        for step in before:
            self._run_step(step, StepLimit(FIRST_STEPS))

        def call() -> None:
            with suppress(Exception, SystemExit):
                exec(at_fault.statement.code, self._names)

        return inspect_answer(self._names.get(name), name, self._names, call, (), ())


def _close_figures() -> None:
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
        pyplot.close("all")


class Replays:
    """Answers the grader's questions about the tests that failed in `notebook`."""

    def __init__(self, notebook: Notebook) -> None:
        self._notebook, self._before = notebook, dict[int, Snapshot]()
        self._replays: dict[int, Replay] = {}
        self._script: Script | None = None

    def remember(self, index: int) -> None:
        """To be called before each cell."""
        if self._notebook.cells[index].answers and self._notebook.cells[index].own:
            self._before[index] = Snapshot(self._notebook.shell.user_ns)

    def examine(self, test: int, points: dict[int, float], failed: Collection[int]) -> dict[str, Any]:
        """`points` has those of each test cell. The reply is empty if no answer of the student's is to blame."""
        cells, time.sleep = self._notebook.cells, lambda seconds: None
        self._notebook.shell.may_run = None
        script = self._script = self._script or Script(cells, self._notebook.parse)
        used = {index: script.answers_used(index) for index in points}
        answer, names = next(iter(used[test].items()), (-1, set()))
        if answer not in self._before:
            return {}
        # A repair could make up for an earlier answer's fault, and so blame the wrong line.
        for other in failed:
            earlier, its_names = next(iter(used[other].items()), (-1, set()))
            if earlier != answer and (shared := its_names & used[test].get(earlier, set())):
                return {"waits_for": min(shared)}
        # It must also pass the answer's other tests, but for those that fail for a reason of their own.
        required = {
            index: points[index]
            for index, answers in used.items()
            if next(iter(answers), None) == answer and (index not in failed or answers[answer] == names)
        }
        replay = self._replays[test] = Replay(self._notebook, script, self._before[answer], answer, required)
        doubtful = [check for check in replay.checks if replay.steps[check].index in failed]
        passed = replay.run(None, doubtful, FIRST_STEPS, to_the_end=True).passed
        failing = [check for check in doubtful if check not in passed]
        if (first := next((check for check in failing if replay.steps[check].index == test), None)) is None:
            return {}
        program = replay.program()
        name = cells[answer].answers if cells[answer].answers in names else min(names)
        inspection = replay.inspect(first, name)
        own = [check for check in failing if replay.steps[check].index == test]
        found = [replay.symptom(check, program.text) for check in own[:MOST_WATCHED]]
        return {
            "answer": answer,
            "inspection": inspection._replace(program=program)._asdict(),
            "symptom": next((each for each in found if not each.general), found[0])._asdict(),
            "lines": replay.steps[first].lines,
            "failing": failing,
            "passing": [check for check in replay.checks if check not in failing],
            "strength": sum(replay.steps[check].strength for check in replay.checks),
        }

    def try_programs(self, test: int, texts: list[str], checks: list[int], limit: int) -> list[ProgramResult]:
        return [self._replays[test].run(text, checks, limit) for text in texts]
