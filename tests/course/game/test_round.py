import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course.errors import InputError
from blackjack_course.game import Round, Rules, named_chart, play_round, shuffled_shoe


@pytest.mark.parametrize(
    ("cards", "plays", "rules", "nets"),
    [
        ("A 9 K 9", "", {}, [1.5]),
        ("A 5 K 9", "", {"payout": 1.2}, [1.2]),
        ("A A K K", "", {}, [0]),
        ("5 K 6 A", "", {"surrender": True}, [-1]),
        ("K 9 9 K", "Stand", {}, [0]),
        ("K 6 6 K K", "Hit", {}, [-1]),
        ("K 6 2 K K", "Stand", {}, [1]),
        ("K 6 6 K 5 4", "Hit", {}, [1]),
        ("K 6 8 A", "Stand", {}, [1]),
        ("K 6 8 A 2", "Stand", {"hit_soft_17": True}, [-1]),
        ("K 6 8 A K", "Stand", {"hit_soft_17": True}, [1]),
        ("5 K 6 7 2", "Double", {}, [-2]),
        ("K 6 2 K K", "Double", {}, [-2]),
        ("K 6 6 K", "Surrender", {"surrender": True}, [-0.5]),
        ("A K A K K A", "Split", {}, [1, -1]),
        ("K 9 Q K A 9", "Split Stand", {}, [1, 0]),
        ("8 6 8 K 6 K K K", "Split Hit Stand", {}, [-1, 1]),
        ("8 6 8 K 6 K 7 K", "Split Hit Hit", {}, [-1, -1]),
        ("8 K 8 8 8 3 K K 9", "Split Split Double Stand Stand", {}, [2, 0, -1]),
    ],
)
def test_scripted_rounds_use_exactly_their_cards(cards, plays, rules, nets):
    shoe = [*cards.split(), "2"]
    game = Round(shoe, Rules(**rules))
    for play in plays.split():
        game.play(play)
    assert game.finished and game.legal_plays() == []
    assert [hand.net for hand in game.hands] == nets
    assert game.net == sum(nets)
    assert shoe == ["2"]


def test_what_is_legal():
    game = Round(["8", "6", "8", "K", "8", "2"], Rules(surrender=True, max_hands=2, double_after_split=False))
    assert (game.upcard, game.dealer) == (6, ["6", "K"])
    assert game.legal_plays() == ["Hit", "Stand", "Double", "Split", "Surrender"]
    game.play("Split")
    assert [hand.cards for hand in game.hands] == [["8", "8"], ["8"]]
    assert game.legal_plays() == ["Hit", "Stand"]
    with pytest.raises(InputError, match="choose Hit, Stand"):
        game.play("Double")
    game.play("Stand")
    assert (game.active, game.hands[1].cards) == (1, ["8", "2"])


def test_a_finished_round_takes_no_play():
    with pytest.raises(InputError, match="over"):
        Round(["A", "9", "K", "9"]).play("Hit")


def test_a_short_shoe_loses_nothing():
    shoe = ["A", "6", "A", "K", "9", "9"]
    game = Round(shoe)
    with pytest.raises(InputError, match="too few cards"):
        game.play("Split")
    assert (shoe, [hand.cards for hand in game.hands], game.active) == (["9", "9"], [["A", "A"]], 0)
    shoe.append("K")
    game.play("Split")
    assert game.net == 2


@pytest.mark.parametrize(
    ("code", "rules", "first_hand", "bet"),
    [
        ("Ph", {}, "8 9", 1),
        ("Ph", {"double_after_split": False}, "8 8", 1),
        ("P", {"max_hands": 1}, "8 8", 1),
        ("Rp", {}, "8 9", 1),
        ("Rp", {"surrender": True}, "8 8", 1),
        ("H", {}, "8 8 9", 1),
        ("Ds", {}, "8 8 9", 2),
    ],
)
def test_pair_rows_come_first(code, rules, first_hand, bet):
    chart = named_chart("basic").with_code("pair 8", 6, code)
    hand = play_round(["8", "6", "8", "K", "9", "9", "9"], chart, Rules(**rules)).hands[0]
    assert (hand.cards, hand.bet) == (first_hand.split(), bet)


@given(st.randoms(use_true_random=True))
def test_any_legal_plays_account_for_every_card(rng):
    shoe = shuffled_shoe(1, random.Random(rng.random()))
    dealt = shoe[:]
    game = Round(shoe, Rules(surrender=True))
    while not game.finished:
        game.play(rng.choice(game.legal_plays()))
    on_table = game.dealer + [card for hand in game.hands for card in hand.cards]
    assert sorted(on_table) == sorted(dealt[: len(on_table)])
    assert shoe == dealt[len(on_table) :]
