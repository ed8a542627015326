import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course import widgets
from blackjack_course.widgets.game_table.model import STACKS, CheckedGame
from support.views import Shown
from support.worked import worked

Game = worked("05-game")["Game"]


def game_with(*swaps):
    return worked("05-game", *swaps)["Game"]


@settings(max_examples=15)
@given(
    st.randoms(use_true_random=True),
    st.lists(st.sampled_from([*STACKS, *["hit", "stand"] * 20]), min_size=30),
)
def test_the_referee_never_faults_a_right_game(rng, presses):
    table = CheckedGame(Game, rng)
    for press in presses:
        if press in STACKS:
            table.deal(press)
        elif table.playing:
            table.play(press)
        else:
            table.deal()
        assert table.fault is None and table.message()


def test_a_long_sitting_shuffles_and_keeps_the_score():
    table, results, shuffles = CheckedGame(Game, random.Random(1)), [], 0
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
