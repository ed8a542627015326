"""The engine against slow, plain enumerations that share none of its reasoning."""

import copy
import random
from functools import cache

import pytest

from blackjack_course.engine import play_values
from blackjack_course.engine.exact.edge import edge_from_shoe
from blackjack_course.errors import InputError
from blackjack_course.game import ROWS, Chart, Round, Rules, hand_total, is_natural, is_soft
from blackjack_course.game.round import Hand

VALUES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")


def draws(shoe):
    for index, count in enumerate(shoe):
        if count:
            yield VALUES[index], count / sum(shoe), (*shoe[:index], count - 1, *shoe[index + 1 :])


def edge_by_playing_every_deal(chart, rules, shoe):
    """Deal every possible next card to the step-by-step round, in the true order, hole card included."""
    known = {}

    def step(game, play, cards):
        if game is None:
            return Round(list(cards), rules)
        game = copy.copy(game)
        game.hands = [Hand(hand.cards[:], hand.bet) for hand in game.hands]
        game.dealer, game._shoe = game.dealer[:], list(cards)
        game.play(play)
        return game

    def mean_after(game, play, cards, left):
        try:
            later = step(game, play, cards)
        except InputError:
            assert any(left), "the test's shoe ran dry"
            return sum(p * mean_after(game, play, (*cards, card), rest) for card, p, rest in draws(left))
        return mean(later, left)

    def mean(game, left):
        if game.finished:
            return game.net
        done = sorted(
            (min(max(hand_total(hand.cards), 16), 22), hand.bet) for hand in game.hands[: game.active]
        )
        cards = game.hands[game.active].cards
        key = (*done, len(game.hands), cards[0], *sorted(cards), *game.dealer, left)
        if key not in known:
            play = chart.choose(
                cards, game.upcard, game.legal_plays(), double_after_split=rules.double_after_split
            )
            known[key] = mean_after(game, play, (), left)
        return known[key]

    return -mean_after(None, None, (), shoe)


def random_chart(rng):
    """Any code anywhere: it hits hard 20, doubles 18 and splits tens."""
    totals = ["H", "H", "S", "S", "Dh", "Ds", "Rh", "Rs"]
    pairs = ["P"] * 8 + ["Ph", "Ph", "Rp", "Rp", "-", "-", *totals[2:], "H"]
    return Chart([rng.choices(pairs if "pair" in row else totals, k=10) for row in ROWS])


# Each shoe has a scarce card, which play can use up. The more hands, the higher the cards must be to finish.
SHOES = [
    (1, {"2": 3, "5": 3, "10": 4, "A": 3}),
    (1, {"4": 3, "6": 2, "7": 2, "9": 3, "A": 2}),
    (2, {"2": 3, "7": 4, "10": 6, "A": 2}),
    (2, {"5": 4, "6": 3, "9": 7}),
    (3, {"3": 4, "8": 6, "10": 7}),
    (3, {"9": 6, "10": 7, "A": 3}),
    (4, {"4": 5, "10": 14}),
    (4, {"6": 9, "9": 11}),
    (4, {"8": 7, "10": 10, "A": 2}),
    (4, {"7": 3, "9": 6, "10": 9}),
]


@pytest.mark.parametrize("variant", range(4))
@pytest.mark.parametrize(("max_hands", "cards"), SHOES, ids=str)
@pytest.mark.sweep(quick=5)
def test_any_chart_on_a_tiny_shoe(max_hands, cards, variant):
    rng = random.Random(f"{cards} {variant}")
    rules = Rules(
        max_hands=max_hands,
        double_after_split=variant % 2 == 0,
        surrender=variant >= 2,
        hit_soft_17=rng.random() < 0.5,
        payout=rng.choice([1, 1.2, 1.5]),
    )
    chart, shoe = random_chart(rng), tuple(cards.get(value, 0) for value in VALUES)
    expected = edge_by_playing_every_deal(chart, rules, shoe)
    assert edge_from_shoe(chart, rules, shoe) == pytest.approx(expected, abs=1e-12)


def values_by_looking_ahead(cards, upcard, rules):
    """The hole card is dealt first and is known to make no natural, which shifts the odds of every draw."""
    shoe = [rules.decks * (16 if value == "10" else 4) - [*cards, upcard].count(value) for value in VALUES]

    def holes(left):
        allowed = [draw for draw in draws(left) if not is_natural([upcard, draw[0]])]
        return [(card, p / sum(draw[1] for draw in allowed), rest) for card, p, rest in allowed]

    @cache
    def against(total, dealer, left):
        theirs = hand_total(dealer)
        if theirs < 17 or (theirs == 17 and rules.hit_soft_17 and is_soft(dealer)):
            return sum(
                p * against(total, tuple(sorted([*dealer, card])), rest) for card, p, rest in draws(left)
            )
        return 1 if theirs > 21 else (total > theirs) - (total < theirs)

    def stand(total, left):
        return (
            -1
            if total > 21
            else sum(p * against(total, (upcard, hole), rest) for hole, p, rest in holes(left))
        )

    def take_a_card(hand, left, then):
        chance = dict.fromkeys(VALUES, 0)
        for _, p, rest in holes(left):
            for card, q, _ in draws(rest):
                chance[card] += p * q
        return sum(chance[card] * then(tuple(sorted([*hand, card])), rest) for card, _, rest in draws(left))

    @cache
    def best(hand, left):
        standing = stand(hand_total(hand), left)
        return standing if hand_total(hand) >= 21 else max(standing, take_a_card(hand, left, best))

    values = {"Stand": stand(hand_total(cards), tuple(shoe)), "Hit": take_a_card(cards, tuple(shoe), best)}
    if len(cards) == 2:
        values["Double"] = 2 * take_a_card(
            cards, tuple(shoe), lambda hand, left: stand(hand_total(hand), left)
        )
    return values


@pytest.mark.parametrize(
    ("cards", "upcard", "rules"),
    [
        (["10", "6"], "10", Rules()),
        (["10", "2"], "10", Rules(decks=1)),
        (["A", "7"], "9", Rules(decks=2)),
        (["9", "5"], "A", Rules(decks=1, hit_soft_17=True)),
        (["4", "4", "4", "4"], "6", Rules(decks=1, hit_soft_17=True)),
    ],
)
def test_play_values(cards, upcard, rules):
    expected = values_by_looking_ahead(cards, upcard, rules)
    assert play_values(cards, upcard, rules) == pytest.approx(expected, abs=1e-12)
