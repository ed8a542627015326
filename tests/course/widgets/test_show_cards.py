import pytest

from blackjack_course import widgets
from blackjack_course.errors import InputError


@pytest.mark.parametrize("cards", ["A K", ["a"], [10], 7, [["A"]], ["2"] * 1000])
def test_show_cards_refuses_what_is_not_a_hand(cards):
    with pytest.raises(InputError):
        widgets.show_cards(cards)
