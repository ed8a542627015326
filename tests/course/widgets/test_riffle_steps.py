import random
from collections import Counter

import pytest

from blackjack_course import widgets
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.widgets.riffle_steps.model import RiffledDeck
from support.riffles import pairs_after
from support.views import Shown
from support.worked import worked


@pytest.mark.parametrize("times", [1, 4, 6])
def test_its_riffles_follow_the_lessons_model(times):
    deck, seen = RiffledDeck(random.Random(times)), Counter()
    pairs_in_order = worked("12-shuffles")["pairs_in_order"]
    for _ in range(600):
        deck.start_again()
        for _ in range(times):
            deck.riffle_once()
        assert len(deck.rising_sequences()) == 52 - pairs_in_order(deck.cards)
        seen[pairs_in_order(deck.cards)] += 1
    exact = pairs_after(times)
    assert all(plausible_count(seen[pairs], 600, exact.get(pairs, 0)) for pairs in range(52))


def test_riffling_shuffling_and_starting_again():
    shown = Shown(widgets.riffle_steps, seed=1)
    assert "Riffles 0 Rising lines 1 " in shown.text
    shown.press("riffle")
    shown.press("riffle")
    assert "After 2 riffles" in shown.text and "Rising lines 4 " in shown.text
    shown.press("fair")
    shown.press("riffle")
    assert "Riffles – " in shown.text
    shown.press("new")
    assert "A new deck" in shown.text and "1 2 3 4 5 6 7 8 9 10" in shown.text
