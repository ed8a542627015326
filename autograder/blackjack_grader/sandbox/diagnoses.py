"""Reads what a worker says about an answer that fails. Like all its replies, these are untrusted."""

from typing import Any

from blackjack_course.checks.diagnosis import programs, traces
from blackjack_course.checks.diagnosis.inspection import Inspection
from blackjack_course.checks.diagnosis.programs import Program, Run
from blackjack_course.checks.diagnosis.traces import Step
from blackjack_course.checks.running.calls import Outcome
from blackjack_course.checks.running.own_code import LONGEST_SOURCE
from blackjack_grader.sandbox.wire import MalformedMessage, read_outcome, text, texts

_MOST_STEPS_SHOWN = traces.FIRST_KEPT + traces.LAST_KEPT + 2


def items(value: Any, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or length not in (None, len(value)):
        raise MalformedMessage("not a list of the right length")
    return value


def count(value: Any) -> int:
    if type(value) is not int or not 0 <= value < 10**12:
        raise MalformedMessage("not a count")
    return value


def read_inspection(message: dict[str, Any]) -> Inspection:
    steps = (items(step, 3) for step in items(message.get("trace"))[:_MOST_STEPS_SHOWN])
    return Inspection(
        text(message.get("source"), LONGEST_SOURCE),
        read_program(message.get("program")),
        [
            Step(count(line), text(code, 200), text(after, traces.LONGEST_CHANGE))
            for line, code, after in steps
        ],
        text(message.get("clue")),
        count(message.get("line")),
        text(message.get("quoted")),
    )


def read_program(value: Any) -> Program:
    code, numbers, helpers, names, functions = items(value, len(Program._fields))
    code = text(code, programs.LONGEST_PROGRAM)
    if (lines := code.count("\n")) > programs.MOST_LINES or code[-1:] not in "\n":
        raise MalformedMessage("not a program")
    numbers, helpers = list(map(count, items(numbers, lines))), texts(items(helpers, lines))
    return Program(code, numbers, helpers, texts(names, programs.MOST_NAMES), texts(functions, 20))


def read_runs(message: dict[str, Any], programs: int) -> list[Run]:
    runs = (items(run, len(Run._fields)) for run in items(message.get("runs"), programs))
    return [
        Run(list(map(_outcome, items(outcomes))), count(steps), list(map(count, items(lines))))
        for outcomes, steps, lines in runs
    ]


def _outcome(fields: Any) -> Outcome | None:
    return None if fields is None else read_outcome(fields)
