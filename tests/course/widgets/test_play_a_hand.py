import pytest

from blackjack_course import widgets
from blackjack_course.widgets.play_a_hand import PracticeTable
from support.views import Shown


@pytest.mark.parametrize(
    ("shoe", "plays", "message", "result"),
    [
        ("10 9 6 8 K", ["Hit"], "You lose: 26 is a bust.", "Losses"),
        ("10 6 2 10 9", ["Stand"], "You win: the dealer busts with 25.", "Wins"),
        ("10 9 9 9", ["Stand"], "You win: 19 beats 18.", "Wins"),
        ("10 9 7 9", ["Stand"], "You lose: 18 beats 17.", "Losses"),
        ("10 9 8 9", ["Stand"], "A tie: you both have 18.", "Ties"),
        ("A 9 K 9", [], "You win with a natural!", "Wins"),
        ("9 A 9 K", [], "You lose: the dealer has a natural.", "Losses"),
    ],
)
def test_a_practice_round_says_why_it_ended_so(shoe, plays, message, result):
    practice = PracticeTable(shoe.split)
    for play in plays:
        practice.play(play)
    assert (practice.message(), practice.tally) == (message, {result: 1})


def test_a_press_after_the_round_has_ended_is_dropped():
    table = Shown(widgets.play_a_hand, seed=1)
    assert "face-down card" in table.html
    table.press("play", "Stand")
    ended = table.html
    table.press("play", "Hit")
    assert table.html == ended and "face-down card" not in ended
