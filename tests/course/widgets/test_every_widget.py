import random
import subprocess
import sys
from collections import deque
from decimal import Decimal
from pathlib import Path
from unittest import mock

import comm
import numpy as np
import pytest

from blackjack_course import game, mode, widgets
from blackjack_course.errors import InputError
from support import widget_answers as answers
from support.views import Shown
from support.widget_answers import advise

FUNCTIONS_TAKEN = {
    "advice_tool": 1,
    "decision_grid": 1,
    "hand_builder": 3,
    "dealer_steps": 1,
    "settling_estimate": 1,
    "table_stages": 5,
}


@pytest.mark.parametrize("name", FUNCTIONS_TAKEN)
@pytest.mark.parametrize(
    ("function", "said"),
    [
        (answers.unwritten, "is waiting for your"),
        (lambda *args: None, "without reaching a return"),
        (lambda *args: "<b>", 'returned "<b>"'),
        (lambda *args: np.array([[1, 2], [3, 4]]), "should return"),
        (lambda *args: [[1], [2, 3]], "should return"),
        (lambda *args: 1 / 0, "ZeroDivisionError"),
        (lambda *args: input(), "input() was called"),
        (17, "but was given 17"),
    ],
)
def test_a_faulty_function_gets_a_notice(name, function, said):
    assert said in Shown(getattr(widgets, name), *[function] * FUNCTIONS_TAKEN[name]).text


@pytest.mark.parametrize(("name", "count"), [*FUNCTIONS_TAKEN.items(), ("play_a_hand", 0), ("show_cards", 1)])
def test_nothing_happens_under_a_grader(name, count, monkeypatch, capsys):
    monkeypatch.setenv(mode.VARIABLE, "autograde")
    function = mock.Mock()
    getattr(widgets, name)(*[function] * count)
    assert not function.called
    assert capsys.readouterr().out == ""


def test_nothing_runs_under_a_grader(monkeypatch):
    calls = []
    monkeypatch.setenv(mode.VARIABLE, "autograde")
    widgets.game_table(type("Game", (), {"__init__": lambda self, deck: calls.append(deck)}))
    widgets.hundred_intervals(calls.append)
    assert calls == []


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("strategy_comparison", {"strategies": advise}, "as a dict"),
        ("strategy_comparison", {"strategies": dict.fromkeys("abcdefg", "basic")}, "6 or fewer"),
        ("bankroll_paths", {"betting": "double"}, "flat, martingale or count"),
    ],
)
def test_bad_arguments_are_named(name, options, message):
    with pytest.raises(InputError, match=message):
        getattr(widgets, name)(**options)


@pytest.mark.parametrize(
    "name", ["casino_table", "card_advice", "chart_editor", "strategy_comparison", "bankroll_paths"]
)
def test_nothing_is_shown_under_a_grader(name, monkeypatch, capsys):
    monkeypatch.setattr(mode, "unattended", lambda: True)
    assert getattr(widgets, name)() is None
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("casino_table", {"rules": 6}, "give Rules"),
        ("card_advice", {"cards": "A7"}, "list of ranks"),
        ("card_advice", {"upcard": 12}, "not a card"),
    ],
)
def test_bad_rules_and_cards_are_named(name, options, message):
    with pytest.raises(InputError, match=message):
        getattr(widgets, name)(**options)


@pytest.mark.parametrize("name", answers.ARGUMENTS)
def test_the_first_state_is_whole(name, monkeypatch):
    sent = []
    monkeypatch.setattr(
        comm.DummyComm, "publish_msg", lambda self, kind, data=None, **_: sent.append((kind, data))
    )
    shown = Shown(getattr(widgets, name), *answers.ARGUMENTS[name])
    pages = [data["state"].get("html") for kind, data in sent if kind == "comm_open"]
    assert all(view.html.strip() and view.html in pages for view in shown.views) and not shown.busy
    assert [data for kind, data in sent if kind == "comm_msg"] == []


@pytest.mark.parametrize(
    ("name", "functions", "said"),
    [
        ("hand_builder", [lambda cards: 17.0, lambda cards: 1, lambda cards: 0], "is_natural 0 ✓"),
        ("hand_builder", [lambda cards: Decimal(17), lambda cards: np.int64(1)], "is_soft 1 ✓"),
        ("dealer_steps", [lambda cards: np.array(answers.dealer_turn(cards))], "Turn over the next card"),
        ("dealer_steps", [lambda cards: deque(answers.dealer_turn(cards))], "Turn over the next card"),
        ("advice_tool", [lambda *hand: np.where(True, "Hit", "Stand")], "You should: Hit"),
        ("split_explorer", [lambda *pair: np.int64(1)], "✓ Your rule splits"),
    ],
)
def test_a_widget_accepts_what_a_check_accepts(name, functions, said):
    shown = Shown(getattr(widgets, name), *functions)
    assert said in shown.text and "bj-notice" not in shown.html


def test_none_is_not_false_in_a_widget_either():
    assert (
        "should return True or False" in Shown(widgets.hand_builder, game.hand_total, lambda cards: None).text
    )


@pytest.mark.parametrize("name", ["strategy_comparison", "chart_editor", "decision_grid"])
def test_a_strategy_that_uses_random_is_told_to_give_one_answer(name):
    rng = random.Random(1)

    def coin(total, upcard):
        return rng.choice(["Hit", "Stand"])

    shown = Shown(getattr(widgets, name), {"mine": coin} if name == "strategy_comparison" else coin)
    shown.press("price")
    assert "coin gave different answers" in shown.text and "must always give one answer" in shown.text
    assert 'data-strategy="mine"' not in shown.html and "The differences" not in shown.text


@pytest.mark.slow
def test_every_widget_works_as_in_a_browser():
    program = """
import sys, _thread, threading
sys.modules.update(numba=None, pandas=None, matplotlib=None)
def refuse(*args):
    raise RuntimeError("can't start new thread")
threading.Thread.start = _thread.start_new_thread = refuse

from blackjack_course import widgets
from blackjack_course.widgets.shared.student import StudentFunction
from support.views import Shown
from support.widget_answers import ARGUMENTS

shown = {name: Shown(getattr(widgets, name), *arguments) for name, arguments in ARGUMENTS.items()}
assert [name for name in shown if "bj-crashed" in shown[name].html] == []
paths, comparison = shown["bankroll_paths"], shown["strategy_comparison"]
paths.set("Seats", 3)
assert "Flat 100 rounds, 3 seats" in paths.text and paths.control("Rounds").value == 100
paths.set("Rounds", 20)
paths.set("Seats", 1)
assert "Flat 20 rounds" in paths.text and max(value for _, value in paths.control("Rounds").options) == 1000
comparison.set("Rounds", 1_000_000, wait=False)
comparison.press("stop")
assert "Stopped" in comparison.text

def endless(total, upcard):
    while True:
        pass
StudentFunction.__init__.__kwdefaults__["seconds"] = 0.05
assert "still running" in Shown(widgets.advice_tool, endless).text
"""
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=Path(answers.__file__).parents[1], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_importing_a_widgets_module_does_not_hide_the_widget():
    from blackjack_course.widgets.advice_tool import advice_tool

    assert widgets.advice_tool.__wrapped__ is advice_tool
    assert {"advice_tool", "show_cards"} <= set(dir(widgets))
    assert all(getattr(widgets, name).__name__ == name for name in dir(widgets))


def test_a_misspelt_widget_lists_the_real_ones():
    with pytest.raises(AttributeError, match="advice_tool"):
        _ = widgets.advise_tool


def test_the_first_lessons_widgets_import_nothing_heavy():
    program = """
import sys
from blackjack_course import game, widgets
widgets.show_cards(["A"])
widgets.play_a_hand()
widgets.advice_tool(lambda total, upcard: "Hit")
widgets.decision_grid(lambda total, upcard: "Hit")
widgets.hand_builder(game.hand_total)
widgets.dealer_steps(lambda cards: cards[:2])
widgets.table_stages, widgets.settling_estimate
print({"numpy", "matplotlib", "pandas", "numba", "blackjack_course.engine"} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.splitlines()[-1] == "set()"
