import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import game, widgets
from blackjack_course.widgets.hand_builder import MOST_CARDS, HandBuilder
from support.views import Shown


@given(st.lists(st.sampled_from(game.RANKS), min_size=1, max_size=MOST_CARDS))
def test_the_hand_builder_adds_up_and_accepts_right_answers(cards):
    hand = HandBuilder(game.hand_total, lambda cards: np.bool_(game.is_soft(cards)), game.is_natural)
    hand.cards = cards
    assert hand.sum_text().split(" = ")[1].removesuffix(", a bust") == str(game.hand_total(cards))
    assert [reading.notice for reading in hand.readings()] == [None] * 3


def test_the_hand_builder_stops_at_empty_and_at_full():
    shown = Shown(widgets.hand_builder, game.hand_total)
    for _ in range(3):
        shown.press("take_back")
    assert "Pick a card" in shown.text
    for _ in range(MOST_CARDS + 2):
        shown.press("add", "A")
    assert f"Your hand_total {MOST_CARDS} ✓" in shown.text
