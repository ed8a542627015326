"""The compiled loops against the step-by-step game, on the very same cards."""

import random
from collections import Counter
from math import floor

import numpy as np
import pytest

from blackjack_course.engine import simulate_bankrolls, textbook
from blackjack_course.engine.simulator import loops
from blackjack_course.engine.simulator.blocks import Block
from blackjack_course.engine.simulator.hands import full_shoe
from blackjack_course.engine.simulator.simulation_options import SimulationOptions
from blackjack_course.engine.simulator.table import nets
from blackjack_course.engine.simulator.tally import play_general, play_plain
from blackjack_course.game import Round, Rules, hand_total, is_natural, play_round
from support.simulating import NAMES, numpy_bits, pick_cards, random_chart, random_rules, value

SEED = 5
BITS = numpy_bits(SEED, 200)


def reported(table, rules):
    """Net result, player's scores and dealer's score of the one round that a table has tallied."""
    (net,) = np.repeat(nets(rules), table["outcomes"][0].sum(axis=0))
    player, dealer = (
        np.repeat(range(32), table[name][0]).tolist() for name in ("player_scores", "dealer_scores")
    )
    return net, player, dealer


def expected(game):
    return game.net, sorted(hand_total(hand.cards) for hand in game.hands), [hand_total(game.dealer)]


def on_script(options, script):
    """One round of the general loop, with the script put where its random numbers will look."""
    places = pick_cards(range(52 * options.rules.decks), 0, BITS)[: len(script)]
    options.table["shoe"][0, places] = [value(rank) for rank in script]
    return play_general(options, Block(SEED, 0, 1))


def scripts(seed, count):
    """Shoes rich in a few ranks, so that resplits, soft hands and long hands come up often."""
    rng = random.Random(seed)
    for _ in range(count):
        yield rng.choices(
            [*NAMES.values(), *rng.choices([*NAMES.values()], k=2) * rng.choice([0, 3, 12])], k=104
        )


@pytest.mark.parametrize(
    ("script", "net"),
    [
        ("A 9 K 7", 1.5),
        ("A A K Q", 0),
        ("8 10 8 A", -1),
        ("10 6 9 10 3", 0),
        ("6 6 5 10 9 K", 2),
        ("10 10 6 9", -0.5),
        ("8 7 8 9 6 10 10 10", 0),  # A split hand that busts loses, though the dealer busts too.
        ("8 7 8 9 6 10 7 10", -2),
        ("A 6 A 10 K Q 4", 2),  # 21 after a split is no natural.
        ("A 6 A 10 A A 2", -2),  # Aces are split once, and take one card.
        ("8 6 8 10 8 8 8 10 10 10 2", -1),  # The fifth 8 cannot be split.
        ("8 6 8 10 8 8 3 10 3 10 3 10 3 10 4", 8),
    ],
)
def test_rounds_worked_by_hand(script, net):
    rules, cards = Rules(surrender=True), script.split()
    table = on_script(SimulationOptions("textbook", rules, 1), cards)
    assert reported(table, rules)[0] == net
    assert table["dealt"] == len(cards)


@pytest.mark.parametrize("seed", range(24))
def test_general_loop_plays_as_the_game_does(seed):
    chart, rules = random_chart(seed), random_rules(seed, decks=2)
    options = SimulationOptions(chart, rules, 1)
    for script in scripts(seed, 300):
        table, left = on_script(options, script), script[:]
        assert reported(table, rules) == expected(play_round(left, chart, rules)), script
        assert table["dealt"] == len(script) - len(left), script


@pytest.mark.parametrize("seed", range(24))
def test_automaton_plays_as_the_game_does(seed):
    chart, rules = random_chart(seed), random_rules(seed, decks=2)
    options = SimulationOptions(chart, rules, 1)
    places = list(dict.fromkeys((number >> 32) * 104 >> 32 for number in BITS))
    splits = 0
    for script in scripts(seed, 300):
        script = script[: len(places)]
        options.table["shoe"][0, places] = [value(rank) for rank in script]
        table = play_plain(options, Block(SEED, 0, 1))
        if table["dealt"]:
            # A split is dealt anew after its first four cards, which leaves the cards at the shoe's front.
            dealt = [NAMES[card] for card in table["shoe"][0, : table["dealt"][0]]]
            assert dealt[:4] == script[:4]
            script, splits = dealt, splits + 1
        left = script[:]
        game = play_round(left, chart, rules)
        assert reported(table, rules) == expected(game), script
        if table["dealt"]:
            assert len(game.hands) > 1 and not left
        else:
            assert len(game.hands) == 1
            assert np.count_nonzero(table["stamps"]) == len(script) - len(left)
    assert splits or rules.max_hands == 1


@pytest.mark.parametrize("rounds", [2, 3, 2001])
def test_both_lanes_deal_without_replacement_from_numpys_stream(rounds):
    rules, chart = Rules(decks=1, max_hands=1), textbook(Rules(decks=1))
    shoe, bits, results = full_shoe(1), numpy_bits(SEED, 20_000), Counter()
    for shift, count in ((32, rounds - rounds // 2), (0, rounds // 2)):
        picks, at = [(number >> shift) % 2**32 * 52 >> 32 for number in bits], 0
        for _ in range(count):
            places = list(dict.fromkeys(picks[at : at + 40]))
            left = [NAMES[shoe[place]] for place in places]
            results[play_round(left, chart, rules).net] += 1
            at = picks.index(places[len(places) - len(left) - 1], at) + 1
    table = play_plain(SimulationOptions(chart, rules, 1), Block(SEED, 0, rounds))
    assert Counter(np.repeat(nets(rules), table["outcomes"][0].sum(axis=0))) == results


def play_seats(cards, charts, rules, spare_bets):
    """A round for several seats, from the game's own steps: the last seat's net, and the cards used."""
    seats = len(charts)
    upcard, hole, used, status_of_student = cards[seats], cards[2 * seats + 1], 2 * seats + 2, False
    for seat, chart in enumerate(charts):
        game = Round([cards[seat], upcard, cards[seats + 1 + seat], hole, *cards[used:]], rules)
        plays = not game.finished
        while not game.finished:
            broke = seat == seats - 1 and sum(hand.bet for hand in game.hands) > spare_bets
            legal = [play for play in game.legal_plays() if not (broke and play in ("Double", "Split"))]
            held = game.hands[game.active].cards
            game.play(chart.choose(held, game.upcard, legal, double_after_split=rules.double_after_split))
        used += sum(len(hand.cards) for hand in game.hands) - 2
        status_of_student |= plays and any(
            hand_total(hand.cards) <= 21 and not hand.surrendered for hand in game.hands
        )
    if status_of_student and not is_natural([upcard, hole]):
        dealer = Round(["10", upcard, "10", hole, *cards[used:]], rules)
        dealer.play("Stand")
        used += len(dealer.dealer) - 2
    return game.net, used


@pytest.mark.parametrize("betting", ["flat", "martingale", "count"])
@pytest.mark.parametrize(("seats", "bankroll"), [(1, 3), (1, 300), (3, 8), (7, 200)])
def test_whole_evenings_with_cut_card_seats_count_and_money(betting, seats, bankroll):
    rules, rounds, players, limit = Rules(decks=4, penetration=0.6, surrender=True), 60, 6, 10
    first, later, others = textbook(rules), random_chart(1), random_chart(2)
    run = simulate_bankrolls(
        first,
        rules,
        betting=betting,
        bankroll=bankroll,
        table_limit=limit,
        rounds=rounds,
        players=players,
        seed=SEED,
        seats=seats,
        others=others,
        switch_to=later,
        switch_after=45,
    )
    shoe, bits, at, bets, won = full_shoe(4).tolist(), numpy_bits(SEED, 20_000), 0, [], []
    for player in range(players):
        path, dealt, wanted = [bankroll], 0, 1
        while len(path) <= rounds and path[-1] >= 1:
            dealt = 0 if dealt >= 0.6 * 208 else dealt
            running = sum((2 <= card <= 6) - (card in (1, 10)) for card in shoe[:dealt])
            if betting == "count":
                wanted = min(12, max(1, 2 * (running * 52 // (208 - dealt) - 1)))
            bet = min(wanted, limit, floor(path[-1]))
            cards = [NAMES[card] for card in pick_cards(shoe, dealt, bits[at : at + 80])[dealt:]]
            charts = [others] * (seats - 1) + [first if len(path) <= 45 else later]
            net, used = play_seats(cards, charts, rules, path[-1] / bet - 1)
            shoe, at, dealt = pick_cards(shoe, dealt, bits[at : at + used]), at + used, dealt + used
            if betting == "martingale" and net:
                wanted = 1 if net > 0 else 2 * bet
            path.append(path[-1] + bet * net)
            bets.append(bet)
            won.append(bet * net)
        assert run.paths[player].tolist() == path + path[-1:] * (rounds + 1 - len(path))
    edge = -sum(won) / sum(bets)
    spread = np.std(np.array(won) + edge * np.array(bets), ddof=1) * len(bets) ** 0.5 / sum(bets)
    assert (run.wagered, run.rounds_played) == (sum(bets), len(bets))
    assert (run.house_edge, run.standard_error) == pytest.approx((edge, spread))


@pytest.mark.parametrize("first_unseen", [0, 48])
def test_a_shoe_that_runs_out_goes_on_with_the_discards_or_else_a_new_shoe(first_unseen):
    table = SimulationOptions("basic", Rules(decks=1), 1).table_for(Block(SEED, 0, 1))
    table["start"], table["dealt"], table["end"] = first_unseen, first_unseen, 52
    discards = table["shoe"][0, : first_unseen or 52].tolist()
    # The loop's own Python source, on a record whose fields read as attributes.
    with pytest.MonkeyPatch.context() as patch, np.errstate(over="ignore"):
        for name in ("sfc64", "scale", "random_bits"):
            patch.setattr(loops, name, getattr(loops, name).py_func)
        record = table.view(np.recarray)[0]
        cards = [int(loops.draw.py_func(record)) for _ in range(52 - first_unseen + len(discards))]
    assert sorted(cards[52 - first_unseen :]) == discards
    assert table["ran_out"]
