import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course import widgets
from blackjack_course.game import card_value, is_natural, read_chart
from blackjack_course.widgets.shared.wording import upcard_name
from blackjack_course.widgets.split_explorer import model
from blackjack_reference.splits import hidden as reference
from support.paths import ROOT
from support.views import Shown


def play_split(pair, upcard, shoe, strategy):
    assert (strategy(16, 10), strategy(16, 6), strategy(25, 10)) == ("Hit", "Stand", "Stand")
    return reference.play_split(pair, upcard, shoe, "basic")


def unwritten(*args):
    raise NotImplementedError


def test_the_pairs_worth_splitting_are_those_of_the_published_chart():
    chart = read_chart(ROOT / "tests" / "figures" / "published_chart_s17.csv")
    for value, upcard in model.CELLS:
        published = chart.code(f"pair {upcard_name(value)}", upcard).startswith("P")
        assert (model.gain(value, upcard) > 0) == published, (value, upcard)


@settings(max_examples=100, deadline=None)
@given(st.sampled_from(model.CELLS), st.integers(0, 10**6))
def test_right_functions_agree_with_the_game(cell, seed):
    split = model.deal_split(cell, random.Random(seed), play_split, reference.settle_split)
    assert split == model.deal_split(cell, random.Random(seed))
    assert [card_value(cards[0]) for cards in (*split.hands, split.dealer)] == [cell[0], cell[0], cell[1]]
    assert not is_natural(split.dealer)


def test_it_works_before_any_function_is_written():
    shown = Shown(widgets.split_explorer, seed=1)
    assert "Split +0.406 ★ best" in shown.text and "Your rule" not in shown.text
    shown.press("deal")
    assert "Net of this split:" in shown.text
    shown.set("Pair", 10)
    assert "Stand +0.703 ★ best" in shown.text and "0.254 bets worse" in shown.text
    assert "Net of this split" not in shown.text


def test_the_students_rule_is_held_against_the_exact_values():
    shown = Shown(widgets.split_explorer, reference.should_split)
    assert "✓ Your rule splits" in shown.text
    assert shown.html.count("not the best play") == 3
    shown.press("choose", "4 5")
    assert "0.028 bets better" in shown.text and "✗ Your rule does not split" in shown.text


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (unwritten, "waiting for your"),
        (lambda value, upcard: "Split", "should return True or False"),
        (lambda value, upcard: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_broken_rule_leaves_the_exact_values_on_show(rule, message):
    text = Shown(widgets.split_explorer, rule).text
    assert message in text and "Split +0.406" in text


@pytest.mark.parametrize(
    ("play", "settle", "message"),
    [
        (unwritten, unwritten, "waiting for your"),
        (lambda *args: [["8", "<b>"], ["8"]], None, "should return a list of two hands"),
        (lambda *args: [["8"], ["8"]], None, "played these cards differently"),
        (play_split, lambda hands, dealer: 3, "settle_split says +3, but these hands come to"),
        (play_split, lambda hands, dealer: float("nan"), "should return a number"),
    ],
)
def test_a_wrong_split_is_explained(play, settle, message):
    shown = Shown(widgets.split_explorer, None, play, settle, seed=1)
    shown.press("deal")
    assert message in shown.text and "<b>" not in shown.html


def test_21_after_a_split_is_not_called_a_natural():
    assert model.describe_split(["A", "K"]) == "21"
