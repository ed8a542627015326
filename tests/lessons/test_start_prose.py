"""The rules that lesson 00 states are those of the game."""

from blackjack_course.game import Round, hand_total
from support.prose import Prose

prose = Prose("00-start")


@prose.claims
def test_a_natural_wins_15_on_a_bet_of_10_and_7_and_a_half_on_5():
    net = Round(["A", "9", "K", "7"]).net
    prose.says("a bet of 10 wins {} and a bet of 5 wins {}", 10 * net, 5 * net)
    prose.says("bet 10 and you win {}", 10 * net)
    prose.says("you win {} chips for every 2", 2 * net)
    assert (10 * net, 5 * net) == (15, 7.5)


def test_the_dealers_natural_ends_the_round_before_you_play():
    game = Round(["5", "A", "6", "K"])
    assert game.finished and game.net == -1


def test_a_bust_loses_although_the_dealer_would_have_bust_too():
    game = Round(["K", "10", "6", "6", "Q", "J"])
    game.play("Hit")
    assert game.finished and game.net == -1


def test_the_dealer_hits_16_and_stands_on_17_and_equal_totals_tie():
    game = Round(["K", "10", "7", "6", "A", "4"])
    game.play("Stand")
    assert list(game.dealer) == ["10", "6", "A"] and game.net == 0


@prose.claims
def test_the_other_figures():
    prose.says("or {} if {} would take", hand_total(["K", "K", "A"]) - 20, hand_total(["A"]))
    prose.given("a total below 17", "`20.0`. It is equal to 20", "a whole number, 1 or more")
    prose.given("100 chips, lose 3 bets of 10 chips each, and then win 25", "18, 14 and 20", "only 6 to 5")
