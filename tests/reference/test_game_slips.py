"""In lesson 05, a slip in one class costs nothing in those that are built on it."""

from blackjack_grader.publish.samples import solutions
from support.grading import graded, solved
from support.worked import lesson_named

LESSON = lesson_named("05-game")


def test_a_player_who_splits_the_ten_in_two_costs_neither_dealer_nor_game():
    player = solutions(LESSON)["Player"].replace("self.cards.append(card)", "self.cards += card")
    results = graded(solved(LESSON, Player=player), LESSON)
    scores = {name: result.score for name, result in results.items()}
    assert scores == {"Deck": 15, "Player": 11.25, "Dealer": 10, "settle": 20, "Game": 30}
    for name in "Dealer", "Game":
        assert "Player" in " ".join(results[name].notes)
