import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import widgets
from blackjack_course.engine import play_values
from blackjack_course.errors import InputError
from blackjack_course.game import Rules, shuffled_shoe
from blackjack_course.widgets.casino_table.model import BANKROLL, CHIPS, Casino
from support.views import Shown


def table(*rounds, **rules):
    """Each round is dealt player, upcard, player, hole card, and then as drawn."""
    shoes = (cards.split() for cards in rounds)
    return Casino(Rules(**rules), lambda: next(shoes))


@pytest.mark.parametrize(
    ("cards", "plays", "bankroll", "message"),
    [
        ("10 9 K 10", "Stand", 210, "Your 20 beats 19. You win $10."),
        ("10 K 9 10", "Stand", 190, "The dealer's 20 beats 19. You lose $10."),
        ("10 9 9 10", "Stand", 200, "A tie at 19. No money moves."),
        ("10 6 6 10 K", "Hit", 190, "You bust with 26. You lose $10."),
        ("6 6 5 10 2 K", "Double", 220, "The dealer busts with 26. You win $20."),
        ("A 9 K 10", "", 215, "A natural! You win $15."),
        ("9 A 9 K", "", 190, "The dealer has a natural. You lose $10."),
        ("A A K K", "", 200, "A tie at 21. No money moves."),
        ("10 K 6 9", "Surrender", 195, "You surrender half your bet. You lose $5."),
        ("8 9 8 10 3 K 9", "Split Double Stand", 210, "Each hand is settled alone. You win $10."),
    ],
)
def test_a_round_is_paid_and_explained(cards, plays, bankroll, message):
    casino = table(cards, surrender=True)
    for play in plays.split():
        casino.play(play)
    assert (casino.bankroll, casino.message(), casino.rounds) == (bankroll, message, 1)


def test_a_new_bet_waits_for_the_next_round():
    casino = table("10 9 K 10", "A 9 K 10")
    casino.choose_bet("25")
    casino.play("Stand")
    assert casino.bankroll == 210
    casino.deal()
    assert (casino.bankroll, casino.message()) == (247.5, "A natural! You win $37.50.")


def test_nobody_bets_money_that_they_do_not_have():
    casino = table("9 A 9 K", "8 K 8 10", "10 9 K 10")
    casino.bankroll = 14
    casino.deal()
    assert casino.decision.plays == ("Hit", "Stand")
    assert casino.decision.best == "Hit"
    assert "cannot afford" in casino.message()
    with pytest.raises(InputError, match="Split is not allowed"):
        casino.play("Split")
    casino.play("Stand")
    assert casino.broke and "out of chips" in casino.message()
    with pytest.raises(InputError, match=r"only \$4\.00"):
        casino.deal()
    casino.start_again()
    assert (casino.bankroll, casino.rounds, casino.choices) == (BANKROLL, 0, [])


def test_the_coach_prices_a_choice_whatever_the_luck():
    casino = table("10 6 K 10 A K")
    values = play_values(["10", "K"], 6)
    casino.play("Hit")
    assert casino.round.net == 1
    assert casino.total_cost() == pytest.approx(10 * (values["Stand"] - values["Hit"]))
    assert casino.total_cost() > 15 and casino.best_choices() == 0


def test_the_coach_knows_how_many_places_a_resplit_has_left():
    casino = table("8 6 8 10 8 8 8")
    casino.play("Split")
    assert casino.decision.values == play_values(["8", "8"], 6, after_split=True)
    casino.play("Split")
    assert casino.decision.values == play_values(["8", "8"], 6, Rules(max_hands=3), after_split=True)
    casino.play("Split")
    assert set(casino.decision.values) == {"Hit", "Stand", "Double"}


@given(st.integers(0, 2**32), st.sampled_from([None, 0.5, 0.99]), st.sampled_from([1.2, 1.5]))
def test_any_sitting_keeps_its_accounts_and_never_empties_one_deck(seed, penetration, payout):
    rng = random.Random(seed)
    casino = Casino.shuffled(Rules(decks=1, penetration=penetration, payout=payout, surrender=True), rng)
    assert casino.decision
    won = 0
    while casino.rounds < 30:
        while casino.decision:
            assert casino.on_table <= casino.bankroll
            casino.play("Split" if "Split" in casino.decision.plays else rng.choice(casino.decision.plays))
        won += casino.stake * casino.round.net
        assert casino.bankroll == pytest.approx(BANKROLL + won, abs=1e-9) and casino.bankroll >= 0
        if casino.broke:
            break
        casino.choose_bet(rng.choice([chip for chip in CHIPS if chip <= casino.bankroll]))
        casino.deal()


@pytest.mark.parametrize(("penetration", "shuffles"), [(None, 6), (0.75, 1)])
def test_a_cut_card_keeps_the_shoe(penetration, shuffles):
    rng, shoes = random.Random(1), []
    casino = Casino(Rules(penetration=penetration), lambda: shoes.append(1) or shuffled_shoe(6, rng))
    for _ in range(5):
        if casino.decision:
            casino.play("Stand")
        casino.deal()
    assert len(shoes) == shuffles


def test_the_hole_card_and_the_coach_are_hidden_until_their_time():
    shown = Shown(widgets.casino_table, seed=1)
    assert shown.html.count("face-down card") == 1 and "★" not in shown.text
    shown.press("coach", "cost")
    assert "no choice yet" in shown.text
    shown.press("play", "Stand")
    assert "face-down" not in shown.html and "★" not in shown.text
    assert "Stand with 12 against 7 cost $" in shown.text and "Hit was best" in shown.text
    shown.press("coach", "values")
    assert "Your last choice was with 12 against 7" in shown.text and "★ best" in shown.text


def test_a_key_presses_its_button_only_while_that_is_enabled():
    shown = Shown(widgets.casino_table, seed=1311)
    for key in "npr":
        shown.key(key)
    assert "Hand 1 has" in shown.text
