"""The numbers that lesson 05 states."""

import random
from itertools import accumulate

from blackjack_course import engine
from blackjack_course.game import Rules, shuffled_shoe
from support.prose import Prose, about
from support.worked import given_cell, worked

prose = Prose("05-game")


@prose.claims
def test_copying_the_dealer_wins_41_and_loses_49():
    names, rng = worked("05-game"), random.Random(5)
    names["shuffled_shoe"] = lambda decks: shuffled_shoe(decks, rng)
    exec(given_cell("05-game", "def copy_the_dealer"), names)
    exec(given_cell("05-game", "game = Game(Deck())"), names)
    results = names["results"]
    assert sum(results) < 0
    prose.says("play {} of them", len(results))
    prose.says("wins about {}%", about(sum(result > 0 for result in results) / len(results), 0.01))
    many = engine.simulate("mimic", Rules(decks=1), rounds=1_000_000, seed=5)
    wins, losses = many.wins / many.rounds, many.losses / many.rounds
    prose.says("wins about {}% of rounds and loses about {}%", wins, losses)
    prose.says("losing about {}% of rounds and winning about {}%", losses, wins)


@prose.claims
def test_both_would_bust_in_about_8_rounds_of_100():
    bust = engine.dealer_odds(Rules(decks=1)).bust
    prose.says("busts about {}% of the time", bust)
    prose.says("about {} × {}, or {}%", bust, bust, bust**2)


def test_twenty_cards_always_finish_a_round():
    # With aces as 1, the player holds at most 20 before their last card and the dealer at most 16.
    lowest_first = sorted([*range(1, 11), 10, 10, 10] * 4)
    before_the_last_two = sum(total <= 20 + 16 for total in accumulate(lowest_first))
    assert before_the_last_two + 2 <= 20


def test_only_the_drafts_first_answer_is_right(capsys):
    names = worked("05-game")
    cell = given_cell("05-game", "def draft_settle")
    exec(cell, names)
    exec(cell.replace("print(draft_settle", "print(settle"), names)
    assert capsys.readouterr().out.split() == ["1", "1", "0", "1", "-1", "1.5"]


@prose.claims
def test_the_results():
    settle = worked("05-game")["settle"]
    natural, high, low, bust = ["A", "K"], ["K", "Q"], ["K", "8"], ["K", "Q", "5"]
    rounds = [(bust, bust), (natural, natural), (natural, high), (high, natural), (low, bust)]
    results = [settle(*hands) for hands in rounds]
    win, tie, loss = settle(high, low), settle(low, low), settle(low, high)
    prose.table(
        "Situation", lambda rows: [eval(result) for _, result in rows] == [*results, (win, tie, loss)]
    )
    prose.says("{} for a win, {} for a loss, and {} for a tie", win, loss, tie)
    for result in settle(natural, high), tie:
        prose.says("a result of {}", result)


@prose.claims
def test_the_other_figures():
    prose.says("{} for no cards", worked("05-game")["Player"]().total())
    prose.quotes("fewer than 20 cards left", "`points` that is 0", "is over 23")
    names = {}
    exec(given_cell("05-game", "def ticket_price"), names)
    price = names["ticket_price"]
    prose.says(
        "member pays {}. Any other child pays {}, any other member pays {}, and everyone else pays {}",
        price(True, True),
        price(True, False),
        price(False, True),
        price(False, False),
    )
    prose.given("a bust hand of 25", "Dealer ahead on 16", "Twenty cards are always enough")
