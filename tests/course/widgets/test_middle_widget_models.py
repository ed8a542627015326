"""The widgets of lessons 05 and 07, without a browser."""

import random
import re
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course import engine, mode, widgets
from blackjack_course.widgets.models.coverage import RULES, STRATEGY, Coverage, experiment
from blackjack_course.widgets.models.refereed import STACKS, Refereed
from support.views import Shown
from support.worked import worked

Game = worked("05-game")["Game"]
edge_interval = worked("07-noise")["edge_interval"]


def game_with(*swaps):
    return worked("05-game", *swaps)["Game"]


@settings(max_examples=15)
@given(
    st.randoms(use_true_random=True),
    st.lists(st.sampled_from([*STACKS, *["hit", "stand"] * 20]), min_size=30),
)
def test_the_referee_never_faults_a_right_game(rng, presses):
    table = Refereed(Game, rng)
    for press in presses:
        if press in STACKS:
            table.deal(press)
        elif table.playing:
            table.play(press)
        else:
            table.deal()
        assert table.trouble is None and table.message()


def test_a_long_sitting_shuffles_and_keeps_the_score():
    table, results, shuffles = Refereed(Game, random.Random(1)), [], 0
    for _ in range(60):
        table.deal()
        shuffles += "shuffled" in table.calls[0]
        if table.playing:
            table.play("stand")
        results.append(table.table["result"])
    assert shuffles >= 6 and table.bets == sum(results) and table.tally["Losses"] == results.count(-1)


@pytest.mark.parametrize(
    ("stack", "move", "words"),
    [
        ("Dealer ahead on 16", "stand", "25, bust"),
        ("Dealer behind on 17", "stand", "You win 1 bet"),
        ("Dealer on soft 17", "stand", "soft 17"),
        ("Both would bust", "hit", "You lose 1 bet"),
        ("A hit makes 21", "hit", "You win 1 bet"),
        ("Your natural", "hit", "you win 1.5 bets"),
        ("Two naturals", "hit", "A tie"),
    ],
)
def test_a_stacked_deck_brings_its_round(stack, move, words):
    shown = Shown(widgets.game_table, Game, seed=1)
    shown.set("Deck", stack)
    shown.press("play", move)
    assert words in shown.text and "game.result()" in shown.text


@pytest.mark.parametrize(
    ("swaps", "words"),
    [
        (
            ("must_hit():", "must_hit() and self.dealer.total() <= self.player.total():"),
            "even when already ahead",
        ),
        (
            ("while self.dealer.must_hit():", "raise NotImplementedError\n        while 1:"),
            "waiting for your Game.stand",
        ),
        (("return settle(", "settle("), "result() returned None"),
        (("self.cards.append(card)", "self.cards.append(card * 0 + '<b>')"), "stopped with an error"),
        (
            (
                "        self.finished = self",
                "        self.player.cards = None\n        self.finished = 0 and self",
            ),
            "list",
        ),
    ],
)
def test_a_faulty_game_gets_a_notice(swaps, words):
    shown = Shown(widgets.game_table, game_with(*swaps), seed=1)
    shown.set("Deck", "Dealer ahead on 16")
    shown.press("play", "stand")
    assert words in shown.text and "The round has stopped" in shown.text and "<b>" not in shown.html


def test_play_goes_on_after_trouble():
    shown = Shown(widgets.game_table, game_with("return settle(", "settle("), seed=1)
    shown.set("Deck", "Dealer behind on 17")
    shown.press("play", "stand")
    shown.press("deal")
    assert "Hit or stand?" in shown.text and "referee" not in shown.text


def test_an_object_is_not_the_class():
    assert "no brackets" in Shown(widgets.game_table, Game(None)).text


def test_an_experiment_has_the_simulators_edge():
    results = experiment(5000, random.Random(1))
    run = engine.simulate(STRATEGY, RULES, rounds=5000, seed=random.Random(1).getrandbits(32))
    assert len(results) == 5000 and -fmean(results) == pytest.approx(run.house_edge)


@pytest.mark.parametrize("rounds", [100, 1000])
def test_about_five_in_a_hundred_miss(rounds):
    coverage = Coverage(edge_interval, engine.house_edge(STRATEGY, RULES), random.Random(rounds))
    for _ in range(8):
        coverage.run(rounds)
    assert coverage.seen == 800 and 24 <= coverage.missed <= 60 and coverage.notice() is None


def test_more_rounds_narrow_the_intervals_and_restart_the_count():
    shown = Shown(widgets.hundred_intervals, edge_interval, seed=1)
    shown.press("run")
    assert "±6.1" in shown.text and "of 200 this size" in shown.text
    shown.press("run", 10_000)
    assert "±1.9" in shown.text and "of 100 this size" in shown.text
    assert (
        re.search(r"Misses (\d+)", shown.text)[1] == re.search(r"(\d+) of 100 intervals miss", shown.html)[1]
    )


def unwritten(results):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (unwritten, "waiting for your unwritten"),
        (lambda results: 0.03, "two numbers"),
        (lambda results: (0.1, -0.1), "the low end first"),
        (lambda results: (float("nan"), 1), "two numbers"),
        (lambda results: 1 / 0, "ZeroDivisionError"),
        ((0.1, 0.2), "no brackets"),
        (worked("07-noise", "1.96 * standard", "standard")["edge_interval"], "too narrow"),
    ],
)
def test_a_faulty_interval_gets_a_notice(function, words):
    assert words in Shown(widgets.hundred_intervals, function, seed=1).text


def test_intervals_that_never_miss_are_too_wide():
    coverage = Coverage(lambda results: (-1, 1), 0.03, random.Random(1))
    for _ in range(6):
        coverage.run(100)
    assert "wider than they need" in coverage.notice().hint


def test_nothing_runs_under_a_grader(monkeypatch):
    calls = []
    monkeypatch.setenv(mode.VARIABLE, "autograde")
    widgets.game_table(type("Game", (), {"__init__": lambda self, deck: calls.append(deck)}))
    widgets.hundred_intervals(calls.append)
    assert calls == []
