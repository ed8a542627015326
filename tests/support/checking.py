"""A lesson's visible checks, run in this process."""

import importlib
from contextlib import suppress
from functools import cache

from blackjack_course.checks.notebook import cell_runs
from blackjack_grader.publish.samples import solutions
from blackjack_grader.sandbox import statements


def checker(lesson):
    return importlib.import_module(f"blackjack_course.checks.{lesson.module}").check


def grader(lesson):
    reference = importlib.import_module(f"blackjack_reference.{lesson.module}")
    return reference.grader_for("example", "example") if lesson.variants else reference.grade


def hidden_groups(lesson, name):
    return grader(lesson)._groups.get(name, list)()


def visible_cases(lesson, name):
    return (grader(lesson)._check if lesson.variants else checker(lesson)).visible_cases(name)


def exercises(lesson):
    return [test.exercise for test in lesson.tests]


def visible_verdict(lesson, name, code, diagnose=True):
    """What check() says in a notebook where this is the answer and the answers above it are right."""
    answers = solutions(lesson) | {name: code}
    given, own, in_order = [], [], []
    for slot in lesson.slots:
        if slot.role == "test" and slot.exercise == name:
            break
        if slot.is_code and slot.role != "test" and not slot.is_warm_up:
            source, file = answers.get(slot.name, slot.released), f"<cell {len(in_order)}>"
            statements.remember(source, file)
            body = statements.split(source, file)
            (given if slot.role == "given" else own).extend(body)
            in_order += body
    needed = statements.needed(given, own, ["TERM"]) | set(map(id, own))
    namespace = {"__name__": "__main__"}
    for statement in in_order:
        if id(statement) in needed:
            with suppress(Exception):
                exec(statement.code, namespace)
    return checker(lesson).verdict(name, namespace, diagnose=diagnose)


@cache
def dependents(lesson, name):
    """The other exercises whose solutions use this one."""
    body = [each for code in solutions(lesson).values() for each in statements.split(code, "<cell>")]
    return [other for other in solutions(lesson) if name in statements.reached(other, body)]


def run_cell(code, namespace, cell_id=""):
    """As IPython does: the text is remembered even if it does not run."""
    history = namespace.setdefault("_ih", [])
    history.append(code)
    file = f"<typed {id(history)} {len(history)}>"
    statements.remember(code, file)
    cell_runs.record(namespace, code, cell_id)
    try:
        exec(compile(code, file, "exec"), namespace)
    except (SyntaxError, ZeroDivisionError) as error:
        cell_runs.record(namespace, code, cell_id, error)
    return namespace


def verdict_on(code, name, check):
    return check.verdict(name, run_cell(code, {"__name__": "__main__"}))
