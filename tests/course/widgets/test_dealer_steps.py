import random
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.widgets.dealer_steps import TRICKY_STARTS, DealerSteps
from support import widget_answers as answers


@given(st.integers(), st.sampled_from(["", *TRICKY_STARTS.values()]))
def test_a_right_dealer_always_passes(seed, start):
    dealer = DealerSteps(answers.dealer_turn, random.Random(seed))
    dealer.shuffle(start)
    dealer.finish()
    assert dealer.notice().kind == "passed"


@pytest.mark.parametrize(
    ("dealer_turn", "start", "headline"),
    [
        (partial(answers.dealer_turn, stands_from=16), "10 6", "Your dealer stands on 16."),
        (partial(answers.dealer_turn, stands_from=18), "A 6", "Your dealer draws on soft 17."),
        (
            lambda cards: cards[1:3],
            "10 6",
            "The dealer's hand is the first two or more cards of the list, in order.",
        ),
    ],
)
def test_a_wrong_dealer_is_told_where(dealer_turn, start, headline):
    dealer = DealerSteps(dealer_turn, random.Random(0))
    dealer.shuffle(start)
    dealer.finish()
    assert dealer.notice().headline == headline
