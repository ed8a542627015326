"""Each lost point is deserved: a slip costs once, credit fits the mistake, and the groups add up."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.image import imread
from nbformat.v4 import new_code_cell

from blackjack_course.checks import Case, Checker, Group
from blackjack_grader.grading.scoring import score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.publish.samples import solutions
from blackjack_reference.scoring import VISIBLE, Grader
from support.authoring import answer_cell, grading_cell, hidden, write_lesson
from support.editing import FULL, SOLUTIONS, add, notebook, scores
from support.grading import ADVISOR, fork_server, graded, solved
from support.worked import lesson_named

NEVER_VALID = "def is_valid(text, low, high):\n    return False"


def scored(nb, lesson=ADVISOR):
    data = nb if isinstance(nb, bytes) else json.dumps(nb).encode()
    return score_work(recognise(data, lesson), lesson, fork_server(lesson))


def test_a_right_answer_is_not_charged_for_the_function_that_it_uses():
    results = graded(solved(is_valid=NEVER_VALID))
    assert scores(results) == FULL | {"is_valid": 0}
    assert "Your run_advisor is right. It uses is_valid" in results["run_advisor"].message


def test_a_table_made_from_a_faulty_function_is_made_again():
    lesson = lesson_named("02-hands")
    right = solutions(lesson)
    faulty = "def low_total(cards):\n    return 0"
    tabled = "from blackjack_course.game import RANKS\nLOW = {rank: low_total([rank]) for rank in RANKS}\n"
    tabled += right["hand_total"].replace("low_total(cards)", "sum(LOW[rank] for rank in cards)")
    assert "LOW[" in tabled
    results = graded(solved(lesson, low_total=faulty, hand_total=tabled), lesson)
    assert [name for name, result in results.items() if result.outcome != "passed"] == ["low_total"]


def test_a_mistake_of_its_own_costs_the_same_beside_a_faulty_helper():
    own_slip = SOLUTIONS["run_advisor"].replace("4, 21", "0, 99")
    alone = graded(solved(run_advisor=own_slip))["run_advisor"]
    both = graded(solved(run_advisor=own_slip, is_valid=NEVER_VALID))["run_advisor"]
    assert 0 < both.score == alone.score < alone.max_score and "a mistake of its own" in both.message


def test_a_lent_model_answer_cannot_be_read_out():
    spy = "import inspect\ndef run_advisor():\n    raise KeyError(inspect.getsource(is_valid))"
    result = scored(solved(run_advisor=spy, is_valid=NEVER_VALID))
    assert "isdigit" in SOLUTIONS["is_valid"] and "fails even with a right is_valid" in repr(result)
    assert "isdigit" not in repr(result.outputs) + repr(result.exercises["run_advisor"])


@pytest.mark.parametrize(
    "swaps",
    [('"Hit"', '"hit"', '"Stand"', '"STAND "'), ('return "Hit"', 'return print("Hit")')],
    ids=["capitals", "printed"],
)
def test_right_logic_in_the_wrong_form_keeps_half(swaps):
    code = SOLUTIONS["advise"]
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        code = code.replace(old, new)
    assert 17.5 <= graded(solved(advise=code))["advise"].score < 35


@pytest.mark.parametrize("body", ['return "hit"', 'print("Hit")\n    print("Stand")', 'return "Hit Stand"'])
def test_a_constant_in_the_wrong_form_earns_nothing(body):
    assert graded(solved(advise=f"def advise(total, upcard):\n    {body}"))["advise"].score == 0


def test_each_lost_group_has_its_own_case():
    code = SOLUTIONS["advise"].replace("<= 16", "< 16").replace("<= 11", "< 11")
    lost = [group for group in graded(solved(advise=code))["advise"].groups if group.message]
    assert [group.detail[:10] for group in lost] == ["advise(11,", "advise(16,"]
    assert "`if total < 11:`" in lost[0].hint and "`elif total < 16:`" in lost[1].hint


@pytest.mark.slow
def test_a_loop_in_one_group_does_not_cost_the_later_ones():
    code = SOLUTIONS["advise"].replace("upcard):", "upcard):\n    while total == 12:\n        pass", 1)
    assert [group.score == 0 for group in graded(solved(advise=code))["advise"].groups].count(True) == 1


@pytest.mark.parametrize(
    "tail", ["print(advise(12, 4)", "advise(12 4)", " print(1)", "return 5", "for x in y"]
)
def test_a_definition_counts_though_a_syntax_error_follows_it(tail):
    code = f"{SOLUTIONS['advise']}\n\n{tail}"
    result = scored(solved(advise=code))
    assert scores(result.exercises) == FULL
    assert f"at line {len(code.splitlines())} of the cell: {tail.strip()}" in result.notes[0]


def test_a_helper_that_is_not_python_is_named_by_its_line():
    nb = notebook(zone="def zone(total):\n    return helper(total)")
    result = graded(add(nb, "def helper(total):\n    if total = 5:\n        pass", before="zone"))["zone"]
    assert "SyntaxError" in result.message and "if total = 5" in result.message


@pytest.mark.parametrize(("limit", "named"), [(10, True), (11, False)])
def test_a_helper_is_named_if_all_that_use_it_fail(limit, named):
    answers = {name: SOLUTIONS[name].replace("total <= 11", "is_safe(total)") for name in ("advise", "zone")}
    assert all("is_safe" in code for code in answers.values())
    helper = f"def is_safe(total):\n    return total <= {limit}"
    notes = scored(add(notebook(**answers), helper, before="zone")).notes
    assert ["use your function is_safe" in note for note in notes] == [True] * named


def test_a_helper_is_not_blamed_for_one_answers_slip():
    answers = {name: SOLUTIONS[name].replace("total <= 11", "is_safe(total)") for name in ("advise", "zone")}
    answers["advise"] = answers["advise"].replace("<= 16", "< 16")
    result = scored(add(notebook(**answers), "def is_safe(total):\n    return total <= 11", before="zone"))
    assert result.exercises["advise"].outcome == "wrong" and not result.notes


def test_a_missing_library_is_named():
    code = "import no_such_plots as sns\ndef zone(total):\n    return sns.zone(total)"
    assert "the library `no_such_plots`" in graded(solved(zone=code))["zone"].hint


@pytest.mark.parametrize(
    "filling",
    [
        "def fill():\n    global chart\n    chart = named_chart('advisor')\n    table.update(rows(chart))\nfill()",
        "for _ in range(200_000):\n    len(table)\ntable = rows(named_chart('advisor'))",
        "def later(made=rows(named_chart('advisor'))):\n    table.update(made)\nlater()",
    ],
)
def test_a_table_filled_from_the_package_beforehand_gains_nothing(filling):
    code = (
        "from blackjack_course.game import named_chart\ntable = {}\n"
        "def rows(chart):\n"
        "    return {(t, u): chart.code(f'hard {t}', u) for t in range(4, 21) for u in range(2, 12)}\n"
        f"{filling}\n"
        "def advise(total, upcard):\n    return 'Hit' if table.get((total, upcard)) == 'H' else 'Stand'"
    )
    results = graded(solved(advise=code))
    assert scores(results) == FULL | {"advise": 0} and "borrowed" in results["advise"].message


def test_exploring_the_package_in_a_cell_of_ones_own_costs_nothing():
    exploring = (
        "from blackjack_course import engine, game\nprint(game.named_chart('advisor').code('hard 12', 4))"
    )
    result = scored(add(notebook(), exploring, "print(engine.house_edge('basic') > 0)", before="advise"))
    assert scores(result.exercises) == FULL and {"S", "True"} <= set(result.outputs)


def test_the_charts_that_an_answer_drew_are_kept():
    lesson = lesson_named("04-dealer-table")
    pictures = scored(solved(lesson), lesson).pictures
    assert list(pictures) == ["charts"] and len(pictures["charts"]) == 2
    assert all(imread(io.BytesIO(picture)).std() > 0.05 for picture in pictures["charts"])


def grader(groups, visible=()):
    check = Checker()
    check.exercise("f")(lambda: visible)
    grade = Grader(check)
    grade.hidden("f")(lambda: groups)
    return grade


@given(
    st.lists(st.tuples(st.integers(1, 7), st.sampled_from(["a", "A", "b"])), min_size=1, max_size=8),
    st.integers(0, 40),
    st.sampled_from(["a", "b"]),
)
def test_the_groups_add_up_to_the_score(rows, points, penalised):
    groups = [Group(f"{n}", [Case((text,), "a")], weight=weight) for n, (weight, text) in enumerate(rows)]
    groups.append(Group("penalty", [Case((penalised,), "a")], penalty=5))
    score = grader(groups).score("f", lambda text: text, points)
    assert 0 <= score <= points and sum(part.score for part in score.parts) == pytest.approx(score)
    assert sum(part.max_score for part in score.parts) == pytest.approx(points)


@pytest.mark.parametrize(
    ("texts", "points", "earned"), [("AAAA", 15, 7.5), ("AAA", 10, 5), ("aAbA", 15, 7.5)]
)
def test_halves_are_rounded_together(texts, points, earned):
    groups = [Group(f"{n}", [Case((text,), "a")]) for n, text in enumerate(texts)]
    assert grader(groups).score("f", lambda text: text, points) == earned


def test_a_red_check_costs_points_though_every_hidden_group_passes():
    groups = [Group("one", [Case((1,), 1)]), Group("two", [Case((2,), 2)])]
    grade = grader(groups, [Case((3,), 0)])
    score = grade.score("f", lambda number: number, 10)
    assert (score, score.parts[-1].name, score.parts[-1].score) == (9, VISIBLE, -1)
    assert grade.score("f", lambda number: number, 10, drop=["one"]) == 10


def test_the_lessons_own_cells_may_call_what_an_answer_may_not(tmp_path):
    given = "from blackjack_course.game import card_value as value\nKING = value('K')"
    test = hidden(
        "from blackjack_course.checks import Case, Group\nfrom blackjack_reference import grade\n"
        "grade('card_value', card_value, add=[Group('a king', [Case(('K',), 10)])])"
    )
    answer = answer_cell("card_value", "def card_value(rank):\n    return KING")
    cells = [new_code_cell(given), answer, grading_cell("card_value_test", test, 5)]
    lesson = Lesson(write_lesson(tmp_path / "source/12-own/own.ipynb", cells))
    assert scores(graded(solved(lesson), lesson)) == {"card_value": 5}
