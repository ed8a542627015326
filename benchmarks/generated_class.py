"""A class to time grading on. No two answers have the same code, so nothing can be reused between students."""

import ast
import random

from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish.samples import samples, solutions, submission

# How many answers are wrong in each of nine submissions in a row: two thirds of them have at least one.
WRONG_ANSWERS = (0, 1, 1, 0, 1, 2, 0, 1, 2)


def varied_class(lesson: Lesson, size: int) -> dict[str, bytes]:
    """The answers are drawn from the lesson's right and wrong samples, its known mistakes and its model answers."""
    rng, notebooks = random.Random(0), {}
    for number in range(1, size + 1):
        student = f"sample-{number:04}"
        pool, solved = samples(lesson, student), solutions(lesson, student)
        can_be_wrong = sorted({sample.exercise for sample in pool if not sample.right})
        wrong = rng.sample(can_be_wrong, WRONG_ANSWERS[number % len(WRONG_ANSWERS)])
        answers = {}
        for name, solution in solved.items():
            choices = [each.code for each in pool if each.exercise == name and each.right != (name in wrong)]
            code = rng.choice(choices if name in wrong else [*choices, solution])
            answers[name] = f"# By {student}\n{with_own_names(code, number)}"
        notebooks[student] = submission(lesson, answers)
    return notebooks


def with_own_names(code: str, number: int) -> str:
    """Adds the student's number to the name of each function's parameters and variables."""
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return code
    lines = code.encode().split(b"\n")
    places = set()
    for function in tree.body:
        nodes = list(ast.walk(function))
        if isinstance(function, ast.FunctionDef) and not any(map(names_things_from_outside, nodes)):
            own = {node.arg for node in nodes if isinstance(node, ast.arg) and not function.args.defaults}
            own |= {
                node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            }
            for node in nodes:
                name = getattr(node, "id", None) or (node.arg if isinstance(node, ast.arg) else None)
                if name in own:
                    places.add((node.lineno - 1, node.col_offset + len(name)))
    for line, end in sorted(places, reverse=True):
        lines[line] = lines[line][:end] + b"_%d" % number + lines[line][end:]
    return b"\n".join(lines).decode()


def names_things_from_outside(node: ast.AST) -> bool:
    return isinstance(node, ast.Global | ast.Nonlocal)
