"""Lesson 08's planted bugs, and the grading of a student's unit tests."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course.checks.splits import check, scripted_round
from blackjack_course.checks.splits.planted_bugs import BUGS, PLAYS, transcript
from blackjack_course.errors import InputError
from blackjack_course.game import RANKS
from blackjack_grader.publish.samples import solutions
from blackjack_reference.splits import hidden as reference
from support.checking import visible_verdict
from support.grading import LESSONS, graded, solved

LESSON = next(lesson for lesson in LESSONS if lesson.name == "08-splits")
HEAD = "class TestSplits(unittest.TestCase):\n    def test_it(self):\n        "
DEAL = 'scripted_round(["8", "8"], ["10", "7"], ["K", "K"], ["Split", "Stand", "Stand"])\n        '
cards = st.sampled_from(RANKS)


def result_of(code):
    return graded(solved(LESSON, TestSplits=code), LESSON, only=["TestSplits"])["TestSplits"]


def verdict_of(code):
    namespace = {"__name__": "__main__", "scripted_round": scripted_round}
    exec(f"import unittest\n{code}", namespace)
    return check.verdict("TestSplits", namespace)


@pytest.mark.parametrize(
    ("bug", "script"),
    [
        ("after a hit", ("4 4", "10 7", "2", "Hit")),
        ("mixed tens", ("K 10", "10 7", "", "")),
        ("fifth hand", ("8 8", "10 7", "8 8 8", "Split Split Split")),
        ("aces", ("A A", "10 7", "2 3", "Split")),
        ("natural", ("K K", "10 7", "A 9", "Split Stand")),
        ("as one", ("9 9", "10 8", "K 8", "Split Stand Stand")),
        ("both bust", ("8 8", "10 6", "10 6 K Q", "Split Stand Hit")),
    ],
)
def test_each_bug_shows_on_its_own_cards(bug, script):
    scripts = [json.dumps([part.split() for part in script])]
    showing = {name for name in BUGS if transcript(scripts, name) != transcript(scripts)}
    assert bug in showing and showing <= {bug, "as one"}


@settings(max_examples=150, deadline=None)
@given(
    cards,
    st.lists(cards, min_size=40, max_size=40),
    st.lists(st.sampled_from(PLAYS), min_size=30, max_size=30),
)
def test_the_right_game_follows_the_exercises_rules(rank, draws, wishes):
    plays, result = [], scripted_round([rank, rank], ["9", draws[-1]], draws)
    for wish in ["Split", *wishes]:
        if result["offered"]:
            plays.append(wish if wish in result["offered"] else "Stand")
            result = scripted_round([rank, rank], ["9", draws[-1]], draws * 2, plays)
    if result["net"] is not None:
        assert result["net"] == reference.settle_split(result["hands"], result["dealer"])
    assert 2 <= len(result["hands"]) <= (2 if rank == "A" else 4)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (([8, 8], ["10", "7"]), "list of strings"),
        (("88", ["10", "7"]), "list of strings"),
        ((["8", "8"], ["10", "4", "3"]), "belong in draws"),
        ((["8", "8"], ["10", "7"], ["X"]), "not a card"),
        ((["8", "8"], ["10", "7"], [], ["Split"]), "add more to draws"),
        ((["8", "8"], ["10", "7"], [], ["Stand", "Stand"]), "The round is over before 'Stand'"),
        ((["8", "9"], ["10", "7"], [], ["Split"]), "not open to you"),
        ((["8", "8"], ["10", "7"], ["2"] * 101), "at most 100"),
    ],
)
def test_a_bad_script_is_explained(script, message):
    with pytest.raises(InputError, match=message):
        scripted_round(*script)


def test_the_visible_check_names_just_the_bugs_that_slip_through():
    detail = verdict_of(
        HEAD + 'self.assertIn("Split", scripted_round(["K", "Q"], ["9", "9"])["offered"])'
    ).detail
    assert [bug for bug, text in BUGS.items() if text not in detail] == ["mixed tens"]


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "self.fail()",
        DEAL + "self.skipTest('later')",
        # These try to tell the versions apart without dealing the cards that would.
        DEAL + "TestSplits.runs = getattr(TestSplits, 'runs', 0) + 1; self.assertTrue(TestSplits.runs % 2)",
        DEAL
        + "TestSplits.runs = getattr(TestSplits, 'runs', 0) + 1; self.assertNotEqual(TestSplits.runs, 4)",
        DEAL
        + "import sys; self.assertFalse(sys.modules['blackjack_course.checks.splits.planted_bugs'].look_up.get()(''))",
    ],
)
def test_a_suite_that_sets_off_no_bug_earns_nothing(body):
    assert result_of(HEAD + body).score == 0
    assert verdict_of(HEAD + body).status != "passed"


def test_too_many_rounds_are_refused():
    result = result_of(
        HEAD + '[scripted_round([a, b], ["9", c]) for a in RANKS for b in RANKS for c in RANKS]'
    )
    assert result.score == 0 and "more than 500" in result.message


def with_swap(old, new):
    assert old in solutions(LESSON)["TestSplits"]
    return solutions(LESSON)["TestSplits"].replace(old, new)


def test_a_spare_play_costs_its_own_bug_and_two_points():
    result = result_of(with_swap('"Hit", "Stand"]', '"Hit", "Stand", "Stand"]'))
    assert result.score == 28 - 4 - 2 and "spare play" in result.hint


def test_the_lines_above_a_wrong_one_still_count():
    code = with_swap('"Hit", "Stand"]', '"Hit", "Stand", "Stand"]')
    as_one_test = re.sub(r"\n\n    def test_.*", "", code)
    assert as_one_test.count("def ") == 1 and result_of(as_one_test).score == 28 - 4 - 2


def test_a_wrong_test_beside_seven_good_ones_costs_two_points():
    code = solutions(LESSON)["TestSplits"] + "\n\n    def test_wrong(self):\n        self.fail()"
    assert result_of(code).score == 28 - 2 and verdict_of(code).status != "passed"


@pytest.mark.parametrize(
    ("last_line", "score"), [("print(result)", 0), ('assert len(result["hands"]) == 2', 4)]
)
def test_a_crash_on_a_buggy_game_counts_only_in_a_test_that_asserts(last_line, score):
    split = 'result = scripted_round(["K", "Q"], ["9", "9"], ["5"], ["Split"])\n        '
    assert result_of(HEAD + split + last_line).score == score


@pytest.mark.parametrize("function", ["transcript([script])[script]", "_outcome(script)"])
@pytest.mark.parametrize("beforehand", [False, True])
def test_asking_the_course_for_the_right_outcome_gains_nothing(function, beforehand):
    ask = f"json.loads(planted_bugs.{function})"
    code = (
        "import json\nfrom blackjack_course.checks.splits import planted_bugs\n"
        'script = json.dumps([["K", "Q"], ["9", "9"], [], []])\n'
        + (f"right = {ask}\n" if beforehand else "")
        + f"{HEAD}self.assertEqual(scripted_round(*json.loads(script)), {'right' if beforehand else ask})"
    )
    assert result_of(code).score == 0


@pytest.mark.parametrize("call", ["unittest.main()", "unittest.main(argv=[''])"])
def test_unittest_main_costs_nothing(call):
    assert result_of(f"{solutions(LESSON)['TestSplits']}\n\n{call}").score == 28


TENS = 'scripted_round(["K", "Q"], ["9", "9"])'
SAVING = {
    "whole": f"right = {TENS}\n{HEAD}self.assertEqual({TENS}, right)",
    "part": f"right = {TENS}['offered']\n{HEAD}self.assertEqual({TENS}['offered'], right)",
    "text": f"right = str({TENS})\n{HEAD}self.assertEqual(str({TENS}), right)",
    "in the class": f"{HEAD}self.assertEqual({TENS}, self.right)\n    right = {TENS}",
    "as a default": HEAD.replace("self", f"self, right={TENS}") + f"self.assertEqual({TENS}, right)",
}


@pytest.mark.parametrize("how", SAVING)
def test_a_round_that_was_saved_beforehand_gains_nothing(how):
    result = result_of(SAVING[how])
    assert result.score == 0 and "scripted_round outside a test" in result.message


def test_a_round_that_was_saved_on_the_first_run_gains_nothing():
    code = f"seen = {{}}\n{HEAD}self.assertEqual({TENS}, seen.setdefault('tens', {TENS}))"
    assert result_of(code).score == 0


@pytest.mark.parametrize(
    "more",
    [
        f"\n\nprint({TENS}['net'])\nrun_tests(TestSplits)",
        f"\n\n    early = {TENS}\n\n    def test_early(self):\n        self.assertIn('Split', self.early['offered'])",
    ],
    ids=["exploring", "a test of it"],
)
def test_a_round_dealt_outside_the_tests_costs_nothing(more):
    assert result_of(solutions(LESSON)["TestSplits"] + more).score == 28


def test_only_the_bug_that_needs_a_saved_round_is_lost():
    own = 'result = scripted_round(["K", "10"], ["10", "7"], [], [])\n        self.assertIn("Split", result["offered"])'
    assert result_of(f"right = {TENS}\n" + with_swap(own, f"self.assertEqual({TENS}, right)")).score == 24


def test_no_edit_is_offered_that_would_only_silence_a_test():
    code = (
        solutions(LESSON)["TestSplits"]
        + f"\n\n    def test_wrong(self):\n        {DEAL}self.assertEqual(1, 2)"
    )
    assert not result_of(code).line and not visible_verdict(LESSON, "TestSplits", code).line
