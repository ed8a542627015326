"""Every small slip in a solution that the hidden test notices, the visible check notices first."""

import ast
from dataclasses import replace

from blackjack_grader.publish.samples import solutions
from support.checking import checker, visible_verdict
from support.grading import each_lesson, graded, solved

PAIRS = [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.And, ast.Or), (ast.Add, ast.Sub)]
SLIPS = dict(PAIRS) | {new: old for old, new in PAIRS} | {ast.Eq: ast.GtE}
# Drawing is slow, and the numbers in these are mostly sizes.
DRAWINGS = {"charts", "edge_chart", "outcome_pies"}


def slips(solution):
    """The solution with one operator changed, or one whole number off by one."""
    tree = ast.parse(solution)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Constant) and type(node.value) is int:
            field, changes = "value", [node.value - 1, node.value + 1]
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in SLIPS:
            field, changes = "ops", [[SLIPS[type(node.ops[0])](), *node.ops[1:]]]
        elif type(getattr(node, "op", None)) in SLIPS:
            field, changes = "op", [SLIPS[type(node.op)]()]
        else:
            continue
        original = getattr(node, field)
        for change in changes:
            setattr(node, field, change)
            yield ast.unparse(tree)
        setattr(node, field, original)


@each_lesson
def test_a_slip_that_passes_the_check_loses_no_points(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exercises, passing, tried = checker(lesson).exercises, [], 0
    for name, solution in solutions(lesson).items():
        with monkeypatch.context() as patch:
            patch.setitem(exercises, name, replace(exercises[name], seconds=0.5))
            for code in [] if name in DRAWINGS else slips(solution):
                tried += 1
                if visible_verdict(lesson, name, code).status == "passed":
                    passing.append((name, code))
    results = [
        (code, graded(solved(lesson, **{name: code}), lesson, only=[name])[name]) for name, code in passing
    ]
    assert tried > len(passing)
    assert [(code, result.message) for code, result in results if result.outcome != "passed"] == []
