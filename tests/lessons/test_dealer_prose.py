"""What lesson 03 says about the dealer."""

import pytest

from blackjack_course import game
from blackjack_course.checks.dealer.rates import BUST_CHANCE
from blackjack_course.engine import dealer_odds, play_values
from blackjack_reference.advisor.hidden import advise
from support.prose import Prose
from support.worked import given_cell, worked

prose = Prose("03-dealer")

ONE_DECK = game.Rules(decks=1)


def best_play(cards, upcard):
    worth = play_values(cards, upcard, ONE_DECK)
    return max(("Hit", "Stand"), key=worth.get)


@prose.claims
def test_the_dealer_busts_in_about_28_percent_of_hands():
    assert bust(None) == pytest.approx(BUST_CHANCE, abs=1e-7)
    prose.says("busts in about {}% of hands", bust(None))


@prose.claims
def test_the_bust_rates_by_upcard():
    assert [round(100 * bust(upcard)) for upcard in (4, 5, 6)] == [40, 43, 42]
    weak, strong = [bust(upcard) for upcard in (4, 5, 6)], [bust(upcard) for upcard in range(7, 12)]
    prose.says("a 4, 5 or 6: about {}% to {}%", min(weak), max(weak))
    prose.says("{}% or less with a 7 or higher", max(strong))
    prose.says("With a 2 or 3 the dealer busts about {}% and {}%", bust(2), bust(3))
    prose.says("{}% or more with a 4, 5 or 6, and only {}% with an ace", min(weak), bust(11))


@prose.claims
def test_what_one_card_does_to_a_12():
    totals = {rank: game.hand_total(["9", "3", rank]) for rank in game.RANKS}
    busts = sum(total > 21 for total in totals.values()) / 13
    prose.says("bust you, about {}%", busts)
    prose.says("more than my {}%", busts)
    good = [int(rank) for rank, total in totals.items() if 17 <= total <= 21]
    prose.says("a {}, {}, {}, {} or {} gives you 17 to 21", *good)


def test_a_9_and_a_3_lose_either_way_and_stand_only_against_4_5_and_6():
    for upcard in range(2, 12):
        worth = play_values(["9", "3"], upcard, ONE_DECK)
        assert max(worth["Hit"], worth["Stand"]) < 0
        assert best_play(["9", "3"], upcard) == ("Stand" if upcard in (4, 5, 6) else "Hit")


def test_the_cards_that_make_up_a_12_can_tip_the_choice():
    assert (best_play(["10", "2"], 4), best_play(["9", "3"], 4)) == ("Hit", "Stand")


def bust(upcard):
    return dealer_odds(ONE_DECK, upcard=upcard).bust


@prose.claims
def test_the_advisors_12():
    stands = [upcard for upcard in game.UPCARDS if advise(12, upcard) == "Stand"]
    for phrase in "a {}, {} or {}", "about {}, {} and {}":
        prose.says(phrase, *stands)
    prose.given("on 12", "your 12", "the 12", "a 2 or 3", "a 9 and a 3", "makes 17 to 21", "every 100 that")


@prose.claims
def test_the_worked_examples():
    names = worked("03-dealer")
    for warm_up in "weeks_to_save", "first_heavy", "count_votes", "goals_per_match":
        exec(given_cell("03-dealer", f"def {warm_up}"), names)
    prose.examples(names)
    prose.table(
        "`cards`", lambda rows: all(names["dealer_turn"](eval(cards)) == eval(hand) for cards, hand in rows)
    )
    hands = '[["K", "6", "9"], ["10", "8"], ["5", "J", "2"]]'
    prose.says(f"`{hands}` the result is `{names['bust_rate_by_upcard'](eval(hands))}`")
    sums = [first + second for first in range(1, 7) for second in range(1, 7)]
    prose.says("{} of the {} ways for two dice to fall make 7", sums.count(7), len(sums))
    prose.says("answer is one in {}", len(sums) / sums.count(7))


@prose.claims
def test_the_other_figures():
    prose.quotes("a bet of 1 and", "At 16 the question", "at least 20", "add up to 7", "each key a 0")
    prose.given("one hand in ten? One in four? One in two?", "an ace and a 6", "from index 0", "from 0 to 1")
    prose.given("`trials` is 1 or more", "once in a million", "within one percentage", "only one is worth 5")
    prose.given("It is 0 if none", "Try 500 trials", "exactly 0 or 1", 'started at 0, or `"5"` for `5`')
    prose.quotes("save 15 each week", "greater than 10", "size 12 with a delivery charge of 4")
