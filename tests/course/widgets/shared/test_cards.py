from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.game import RANKS
from blackjack_course.widgets.shared.cards import PIPS, SUITS, with_suits
from blackjack_course.widgets.shared.rendering import card


def test_every_card_is_well_formed_and_has_its_pips():
    for rank in RANKS:
        for suit in SUITS:
            svg = ElementTree.fromstring(card(rank, suit))
            assert svg.get("aria-label").endswith(f" of {suit}")
            if rank in PIPS:
                assert len(svg.findall("path")) == len(set(PIPS[rank])) == int(rank)


def test_a_deck_is_drawn_as_52_different_cards():
    assert len(set(with_suits(RANKS * 4))) == 52


@given(st.lists(st.sampled_from(RANKS), min_size=1))
def test_cards_keep_their_suits_as_the_hand_grows(ranks):
    assert with_suits(ranks)[:-1] == with_suits(ranks[:-1])
