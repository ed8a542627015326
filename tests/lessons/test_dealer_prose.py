"""What lesson 03 says about the dealer, and how its checks treat the student's notebook."""

import random

import pytest

from blackjack_course import game
from blackjack_course.checks.dealer import check
from blackjack_course.checks.dealer.judges import BUST_CHANCE
from blackjack_course.engine import dealer_odds, play_values
from blackjack_reference.dealer import grade

ONE_DECK = game.Rules(decks=1)


def percent_bust(upcard):
    return round(100 * dealer_odds(ONE_DECK, upcard=upcard).bust)


def best_play(cards, upcard):
    worth = play_values(cards, upcard, ONE_DECK)
    return max(("Hit", "Stand"), key=worth.get)


def test_the_dealer_busts_in_about_28_percent_of_hands():
    assert dealer_odds(ONE_DECK).bust == pytest.approx(BUST_CHANCE, abs=1e-7)
    assert percent_bust(None) == 28


def test_the_bust_rates_by_upcard():
    assert [percent_bust(upcard) for upcard in (2, 3, 4, 5, 6, 11)] == [35, 38, 40, 43, 42, 12]
    assert max(percent_bust(upcard) for upcard in range(7, 12)) == 26


def test_what_one_card_does_to_a_12():
    totals = {rank: game.hand_total(["9", "3", rank]) for rank in game.RANKS}
    assert round(100 * sum(total > 21 for total in totals.values()) / 13) == 31
    assert [rank for rank, total in totals.items() if 17 <= total <= 21] == list("56789")


def test_a_9_and_a_3_lose_either_way_and_stand_only_against_4_5_and_6():
    for upcard in range(2, 12):
        worth = play_values(["9", "3"], upcard, ONE_DECK)
        assert max(worth["Hit"], worth["Stand"]) < 0
        assert best_play(["9", "3"], upcard) == ("Stand" if upcard in (4, 5, 6) else "Hit")


def test_the_cards_that_make_up_a_12_can_tip_the_choice():
    assert (best_play(["10", "2"], 4), best_play(["9", "3"], 4)) == ("Hit", "Stand")


def notebook_with_slips():
    names = {"__name__": "__main__", "hand_total": game.hand_total}
    exec(
        "def shuffled_deck(): return ['K'] * 52\n"
        "def dealer_turn(cards): raise NotImplementedError\n"
        "def bust_rate(trials):\n"
        "    return sum(hand_total(dealer_turn(shuffled_deck())) > 21 for _ in range(trials)) / trials",
        names,
    )
    return names


def test_a_slip_in_an_earlier_exercise_costs_bust_rate_nothing():
    assert grade("bust_rate", notebook_with_slips()["bust_rate"], points=20) == 20


def test_the_check_gives_back_the_students_functions_and_generator():
    names = notebook_with_slips()
    before = dict(names), random.getstate(), random.seed
    assert check.verdict("bust_rate", names).status == "passed"
    assert (names, random.getstate(), random.seed) == before
