"""An ordinary nbgrader test that fails gets a hint, and keeps its score."""

import pytest
from nbformat.v4 import new_code_cell

from support.authoring import answer_cell, grading_cell, hidden
from support.own_lessons import Exercise, own_course, points, scored

TOTAL = "def total(n):\n    result = 0\n    for i in range(1, n + 1):\n        result += i\n    return result"
TESTS = "assert total(0) == 0\n" + hidden("assert total(4) == 10\nassert total(777) == 302253")


@pytest.mark.slow
def test_a_slip_is_placed_on_its_line_and_no_hidden_value_is_shown(tmp_path):
    slips = {
        TOTAL.replace("n + 1", "n"): (3, "stops one short"),
        "\n# My answer\n" + TOTAL.replace("+=", "=") + "\nprint(total(3))": (6, "thrown away"),
        TOTAL.replace("    return", "        return"): (5, "return"),
        TOTAL.replace("return result", "return resutl"): (5, "`resutl`"),
        TOTAL.replace("+ 1):", "+ 1)"): (3, "for i in range"),
        "def total(n):\n    result = 0\n    while n > 0:\n        result += n\n    n -= 1\n    return result": (
            5,
            "`while`",
        ),
    }
    _, lesson = own_course(tmp_path, {"q1": Exercise(TOTAL, TESTS)}, "c.Execute.timeout = 1")
    for (line, words), each in zip(
        slips.values(), scored(lesson, *({"q1": slip} for slip in slips)), strict=True
    ):
        result = each.exercises["q1"]
        assert (result.score, result.line) == (0, line) and words in result.message.partition("Hint:")[2], (
            result
        )
        assert "777" not in repr(result) and "n = 4" not in repr(result)


def test_tests_of_any_form_give_hints(tmp_path):
    exercises = {
        "variable": Exercise(
            "mean = sum(data) / len(data)",
            "assert mean == 2.5",
            "mean = sum(data) // len(data)",
            "data = [1, 2, 3, 4]",
        ),
        "changes": Exercise(
            "def largest(items):\n    items.sort()\n    return items.pop(-1)",
            "assert largest(data) == 4\nassert largest(data) == 3\nassert data == [1, 2]",
            "def largest(items):\n    items.sort()\n    return items.pop(-2)",
        ),
        "partial": Exercise(
            "def square(x):\n    return x * x",
            "sum(square(n) == n**2 for n in range(4)) / 2",
            "def square(x):\n    return x + x",
        ),
        "waits": Exercise(
            "async def after(x):\n    return x + 1",
            "for n in range(5):\n    assert await after(n) == n + 1",
            "async def after(x):\n    return x - 1",
        ),
        "method": Exercise(
            "class Box:\n    items = ()\n    def add(self, item):\n        self.items = (*self.items, item)",
            "import unittest\nbox = Box()\nbox.add(1)\nunittest.TestCase().assertEqual(box.items, (1,))",
            "class Box:\n    items = ()\n    def add(self, item):\n        items = (*self.items, item)",
        ),
    }
    (result,) = scored(
        own_course(tmp_path, exercises)[1], {name: each.wrong for name, each in exercises.items()}
    )
    assert points(result) == dict.fromkeys(exercises, 0) | {"partial": 1}
    assert [each.line for each in result.exercises.values()] == [1, 3, 2, 2, 4]


def test_an_answer_is_found_through_a_given_cell_and_must_pass_all_its_tests(tmp_path):
    cells = [
        answer_cell("q", TOTAL),
        grading_cell("first_test", "assert total(0) == 0", 1),
        new_code_cell("table = [total(n) for n in (1, 4)]"),
        grading_cell("second_test", "assert table == [1, 10]", 1),
    ]
    (result,) = scored(own_course(tmp_path, {}, above=cells)[1], {"q": TOTAL.replace("n + 1", "n")})
    assert [(each.score, each.line) for each in result.exercises.values()] == [(1, None), (0, 3)]


def test_a_right_answer_is_not_blamed_for_an_earlier_one(tmp_path):
    twice = Exercise("def twice(n):\n    return 2 * total(n)", "assert [twice(n) for n in (1, 4)] == [2, 20]")
    _, lesson = own_course(tmp_path, {"total": Exercise(TOTAL, TESTS), "twice": twice})
    (result,) = scored(lesson, {"total": TOTAL.replace("n + 1", "n")})
    assert result.exercises["twice"].line is None and "uses `total`" in result.exercises["twice"].hint


def test_without_a_repair_the_result_still_gives_a_hint_and_a_visible_line_a_trace(tmp_path):
    _, lesson = own_course(tmp_path, {"total": Exercise(TOTAL, TESTS)})
    (result,) = scored(lesson, {"total": "def total(n):\n    print('no idea')"})
    assert "Hint: print shows a value" in result.exercises["total"].message
    assert result.exercises["total"].groups[0].trace[0].after == "n = 0"


@pytest.mark.slow
def test_a_crash_or_a_result_is_described_by_its_kind_and_never_by_its_values(tmp_path):
    bodies = {
        "return (777,)": "the result is a tuple, where a list is needed.",
        "return [2, 777, 1]": "the result has the right items, but not in the right order.",
        "return [777]": "every item in the result belongs there, but one or more are missing.",
        "return {}[items[0]]": "in line 2, `return {}[items[0]]`, what is looked for is not in `{}`.",
        "items.clear(); items[0]": "`items` is empty at some point in the test",
        "range(items)": "a value is of the wrong kind for this step: `items` is a list.",
        "items.shake()": "`items` is a list, which has nothing called `shake`.",
    }
    model = "def odd(items):\n    return [items[2] // 2, items[1] + 1, items[0] * 7]"
    _, lesson = own_course(
        tmp_path, {"odd": Exercise(model, hidden("assert [1, 2, 777] == odd([111, 1, 2])"))}
    )
    results = scored(lesson, *({"odd": f"def odd(items):\n    {body}"} for body in bodies))
    for words, each in zip(bodies.values(), results, strict=True):
        result = each.exercises["odd"]
        assert words in result.message.partition("Hint:")[2] and "111" not in result.hint
