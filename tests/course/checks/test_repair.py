"""A failing answer is searched for a small edit that makes it pass, and the hint says where that is."""

import ast
import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.diagnosis.edits.listing import model_edits, own_edits
from blackjack_course.checks.diagnosis.edits.source import Vocabulary
from blackjack_course.checks.notebook.display import as_html
from blackjack_grader.publish.samples import solutions
from support.checking import run_cell
from support.grading import LESSONS
from support.mutating import mutants

RIGHT = """def f(numbers, limit):
    total = 0
    count = 0
    for index in range(len(numbers)):
        if numbers[index] >= limit:
            total += numbers[index]
            count += 1
    if count == 0:
        return "None"
    return total / (count + 1)
"""
ARGUMENTS = [
    ([], 3),
    ([3], 3),
    ([1, 2], 5),
    ([4, 1, 7], 4),
    ([9, 2, 8, 5], 3),
    ([2, 6, 6, 1, 10], 6),
    ([5, 4], 1),
]


def checked(code, right=RIGHT, arguments=ARGUMENTS, notebook=None):
    model = run_cell(right, {"__name__": "__main__"})["f"]
    check = Checker()
    check.exercise("f")(lambda: [Case(args, model(*args)) for args in arguments])
    notebook = {"__name__": "__main__"} if notebook is None else notebook
    return check.verdict("f", run_cell(code, notebook))


def slipped(old, new):
    assert old in RIGHT
    return RIGHT.replace(old, new, 1)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("len(numbers))", "len(numbers) - 1)", 4, "the range stops one short"),
        ("range(", "range(1, ", 4, "the range starts"),
        (">=", ">", 5, "right at its limit"),
        ("(count + 1)", "count + 1", 10, "Brackets are missing"),
        ("total += numbers[index]", "total += index", 6, "`index`"),
        ("total +=", "total =", 6, "thrown away"),
        ("            count += 1", "        count += 1", 7, "outside the `if`"),
        ('"None"', '"none"', 9, "Capitals"),
        ("return total", "return count", 10, "`count` is not the variable"),
        ("    count = 0", "    count = 0\n    numbers.clear()", 4, "should not happen"),
        ("total = 0", "total = 1", 2, "off by one"),
        ("    return total / (count + 1)", "    total / (count + 1)", 10, "lost"),
    ],
)
def test_a_slip_is_placed_on_its_line(old, new, line, words):
    code = slipped(old, new)
    verdict = checked(code)
    assert (verdict.line, verdict.general) == (line, False)
    assert words in verdict.hint and f"line {line}, `{code.splitlines()[line - 1].strip()}`" in verdict.hint
    assert f"`{RIGHT.splitlines()[line - 1].strip()}`" not in verdict.hint or "outside" in words


def test_two_slips_are_both_placed():
    verdict = checked(slipped(">=", ">").replace('"None"', '"none"'))
    assert "line 5" in verdict.hint and "line 9" in verdict.hint


def test_a_slip_in_a_helper_or_in_a_table_is_placed_there():
    right = "def f(rank):\n    return {'J': 11, 'Q': 12, 'K': 13}[rank]"
    arguments = [("J",), ("Q",), ("K",)]
    table = "TABLE = {'J': 11, 'Q': 12, 'K': 14}\n\ndef f(rank):\n    return TABLE[rank]"
    assert checked(table, right, arguments).line == 1
    notebook = run_cell(
        "def place(rank):\n    return 'JKQ'.find(rank) if rank == 'J' else 'JQK'.find(rank) + 1",
        {"__name__": "__main__"},
    )
    verdict = checked("def f(rank):\n    return 11 + place(rank)", right, arguments, notebook)
    assert "line 2 of the cell of `place`" in verdict.hint


def test_an_endless_loop_is_repaired_within_the_steps():
    check = Checker()
    check.exercise("f", seconds=0.2)(lambda: [Case((n,), list(range(n))) for n in range(4)])
    code = "def f(n):\n    found, i = [], 0\n    while i < n:\n        found.append(i)\n    i += 1\n    return found"
    verdict = check.verdict("f", run_cell(code, {"__name__": "__main__"}))
    assert verdict.line == 5 and "outside the `while`" in verdict.hint
    assert verdict.trace[-1].code == "… and it goes on"


def test_the_search_leaves_the_notebook_as_it_was(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = (
        "import random\nSEEN = [1, 2]\nSEEN.append(3)\n"
        "def f(numbers, limit):\n    mine, name = [], 'x'\n    mine.append(len(SEEN))\n    print(limit)\n"
        "    if limit < 0:\n        open(name, 'w').close()\n        random.random()\n"
        "    while limit > 100:\n        limit *= limit\n    return sum(mine)"
    )
    notebook = run_cell(code, {"__name__": "__main__"})
    before, state = dict(notebook), random.getstate()
    assert checked("", notebook=notebook).status == "wrong"
    assert {name: notebook[name] for name in before} == before and notebook["SEEN"] == [1, 2, 3]
    assert set(notebook) - set(before) <= {"_ih"}
    assert (os.listdir(), random.getstate(), capsys.readouterr().out) == ([], state, "")


def test_the_trace_has_the_lines_in_order_and_what_they_set():
    verdict = checked(slipped(">=", ">"), arguments=[([3], 3)])
    assert [(line, after) for line, _, after in verdict.trace] == [
        (1, "numbers = [3]; limit = 3"),
        (2, "total = 0"),
        (3, "count = 0"),
        (4, "index = 0"),
        (5, ""),
        (4, ""),
        (8, ""),
        (9, "returns 'None'"),
    ]
    assert "numbers[index] &gt; limit" in as_html("verdict", verdict, "").partition("<details")[2]


def test_a_long_trace_keeps_its_start_and_its_end():
    trace = checked(slipped("(count + 1)", "count"), arguments=[([1] * 50, 0)]).trace
    assert len(trace) == 35 and "more steps" in trace[24].code and trace[-1].after == "returns 1.0"


def test_a_case_may_have_a_hint_with_evidence():
    check = Checker()
    check.exercise("f")(lambda: [Case((), "x", hint=Hint("it is no number.", lambda miss: miss.got == 7))])
    verdict = check.verdict("f", run_cell("def f():\n    return 7", {"__name__": "__main__"}))
    assert str(verdict).endswith("\n  Hint: it is no number.")


def test_numpys_sort_is_not_said_to_give_none():
    code = "import numpy as np\ndef f(numbers, limit):\n    names = np.sort(numbers)\n    return 5"
    assert "None" not in checked(code).hint
    assert "gives back None" in checked(code.replace("np.sort(numbers)", "numbers.sort()")).hint


SLIPS = sorted(set(mutants(RIGHT)))


@pytest.mark.slow
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from(SLIPS))
def test_a_hint_never_blames_a_line_that_is_as_in_the_right_answer(code):
    verdict, right = checked(code), ast.unparse(ast.parse(RIGHT)).splitlines()
    (changed,) = (n for n, (a, b) in enumerate(zip(code.splitlines(), right, strict=True), start=1) if a != b)
    assert not verdict.line or f"line {changed}," in verdict.hint
    assert checked(code) == verdict


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_every_kind_of_code_has_edits_and_each_names_one_of_its_lines(lesson):
    for code in solutions(lesson).values():
        text = code.replace("total", "tötal") + "\n"
        edits = [*own_edits(text, Vocabulary()), *(model_edits(text, code + "\n") if len(code) < 500 else ())]
        assert edits
        assert all(1 <= edit.line <= text.count("\n") and edit.words for edit in edits)


def test_no_edit_closes_a_file_of_the_kernels(tmp_path):
    with open(tmp_path / "held", "w") as held:
        code = "def f(path, number):\n    with open(path) as file:\n        return 0"
        right = "def f(path, number):\n    return number + 1000"
        assert checked(code, right, [(__file__, held.fileno())]).status == "wrong"
        assert os.fstat(held.fileno()).st_size == 0
