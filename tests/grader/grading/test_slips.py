"""An answer that one small edit makes right earns half. A constant, given code or a large edit does not."""

import nbformat
import pytest

from blackjack_grader.grading.workers import Session
from blackjack_grader.publish.samples import solutions
from support.authoring import answer_cell, grading_cell, hidden, write_lesson
from support.editing import SLIP
from support.grading import ADVISOR, command, graded, hand_in, small_course, solved
from support.instructor import teach
from support.worked import lesson_named

HANDS, NOISE = lesson_named("02-hands"), lesson_named("07-noise")
BY_HAND = """def standard_error(results):
    n = len(results)
    mean = sum(results) / n
    squares = sum([(x - mean) ** 2 for x in results])
    variance = squares / (n - 1)
    return (variance / n) ** 0.5
"""


def result_of(lesson, name, code):
    return graded(solved(lesson, **{name: code}), lesson, only=[name])[name]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("(n - 1)", "n - 1", 5),
        ("/ n) ** 0.5", "/ n) ** 2", 6),
        ("results):", "results)", 1),
        ("standard_error", "standarderror", 1),
        ("error(results)", "error(values)", 1),
        ("    n = ", "    raise NotImplementedError()\n    n = ", 2),
        ("    variance", "   variance", 5),
    ],
)
def test_a_slip_that_spoils_every_case_earns_half(old, new, line):
    result = result_of(NOISE, "standard_error", BY_HAND.replace(old, new, 1))
    assert (result.score, result.line) == (result.max_score / 2, line), result.message
    assert sum(group.score for group in result.groups) == pytest.approx(result.score)
    assert all(
        0 < group.score <= group.max_score and "One small change" in group.message
        for group in result.groups
        if group.max_score or group.message
    )
    assert result.summary()["line"] == line


def test_a_mistyped_number_is_found_by_the_model_answer():
    code = "def rounds_needed(spread, margin):\n    x = 7.3 * spread / margin\n    return math.ceil(x * x)"
    result = result_of(NOISE, "rounds_needed", code)
    assert (result.score, result.line) == (result.max_score / 2, 2) and "1.96" not in result.hint


def test_two_edits_give_a_hint_and_no_points():
    code = BY_HAND.replace("/ (n - 1)", "/ n - 1").replace("(x - mean)", "(x - men)")
    result = result_of(NOISE, "standard_error", code)
    assert result.score == 0 and "line 4" in result.hint and "line 5" in result.hint


@pytest.mark.parametrize(
    ("lesson", "name", "code"),
    [
        (ADVISOR, "card_value", "def card_value(rank):\n    return 10"),
        (ADVISOR, "card_value", "def card_value(rank):\n    return 11 if rank else 0"),
        (ADVISOR, "advise", "def advise(total, upcard):\n    return 'hit'"),
        (ADVISOR, "is_valid", "def is_valid(text, low, high):\n    return text == '7'"),
        (HANDS, "is_natural", "def is_natural(cards):\n    return len(cards) > 100"),
        (HANDS, "low_total", "def low_total(cards):\n    return sum(cards)"),
        (NOISE, "standard_error", "def standard_error(results):\n    return len(results)"),
    ],
)
def test_a_constant_or_a_mere_start_earns_nothing(lesson, name, code):
    assert result_of(lesson, name, code).score == 0


def test_a_copy_of_given_code_with_its_bug_earns_nothing():
    draft = solutions(HANDS)["mended_total"].replace("<= 11", "< 11")
    for code in (
        draft,
        draft.replace("others", "rest").replace("    return", "    print(total)\n    return"),
    ):
        assert result_of(HANDS, "mended_total", code).score == 0


def test_no_result_comes_from_a_worker_that_has_tried_edits(monkeypatch):
    asked, real = {}, Session._ask

    def noted(self, request, seconds):
        asked.setdefault(self._process.process.pid, []).append(request["do"])
        return real(self, request, seconds)

    monkeypatch.setattr(Session, "_ask", noted)
    slips = {
        "zone": "def zone(total)\n    return 'Safe'",
        "advise": SLIP,
        "is_valid": "def is_valid(a, b, c): 1",
    }
    assert [graded(solved(**slips))[name].outcome for name in slips] == ["crashed", "wrong", "wrong"]
    after_edits = [
        kinds[kinds.index("try_programs") :] for kinds in asked.values() if "try_programs" in kinds
    ]
    assert after_edits and all(set(kinds) == {"try_programs"} for kinds in after_edits)

    asked.clear()
    result = result_of(NOISE, "standard_error", BY_HAND.replace("(n - 1)", "n - 1"))
    first, confirming = asked.values()
    assert result.score == result.max_score / 2 and first.count("run_calls") == 1
    assert confirming == ["run_cells", "try_programs"]


@pytest.mark.slow
def test_an_instructor_adds_a_mistake_and_steps_of_help(tmp_path):
    course = small_course(tmp_path, ())
    answer = "def area(w, h):\n    ### BEGIN SOLUTION\n    return w * h\n    ### END SOLUTION"
    cases = "[Case((w, h), w * h) for w in range(1, %d) for h in (1, 5)]"
    test = f'from blackjack_course.checks import Case, Checker\ncheck = Checker()\ncheck("area", cases={cases % 3})\n'
    test += hidden(
        "from blackjack_course.checks import Case, Group\nfrom blackjack_reference import grade\n"
        f'grade("area", area, add=[Group("rectangles", {cases % 6})])'
    )
    path = write_lesson(
        tmp_path / "source/20-area/area.ipynb",
        [answer_cell("area", answer), grading_cell("area_test", test, 10)],
    )
    path.with_name("help.toml").write_text('[area]\nnudge = "Count the squares."')
    mistake = '[[area]]\nswap = ["%s", "2 * (w + h)"]\nhint = "that is the perimeter."'
    path.with_name("mistakes.toml").write_text(mistake % "w x h")
    assert "mistake 1 of area swaps 'w x h'" in teach(course, "release", status=2).err
    path.with_name("mistakes.toml").write_text(mistake % "w * h")
    teach(course, "release")

    released = tmp_path / "release/20-area/area.ipynb"
    assert sorted(each.name for each in released.parent.iterdir()) == [
        "area.ipynb",
        "help.toml",
        "known_mistakes.json",
    ]
    assert "w + h" not in released.with_name("known_mistakes.json").read_text()
    notebook = nbformat.read(released, 4)
    notebook.cells[0].source = "def area(w, h):\n    return sum([w, h, w, h])"
    notebook.cells.append(
        nbformat.v4.new_code_cell('assert check.help["area"]["nudge"] == "Count the squares."')
    )
    nbformat.write(notebook, released)
    said = command("blackjack", "check", released, cwd=tmp_path, status=1).stdout
    assert "Hint: that is the perimeter." in said and "stopped with" not in said
    hand_in(course, "one", released.read_bytes(), "area.ipynb", "20-area")
    (row,) = teach(course, "grade 20 --json").json
    assert "Hint: that is the perimeter." in row["exercises"]["area"]["message"]
    (page,) = tmp_path.glob("feedback/one/20-area/*.html")
    assert "returns 4" in page.read_text().partition("<details")[2]
