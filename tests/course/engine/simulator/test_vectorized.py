"""The simulator in NumPy, against the compiled loops and the exact engine."""

import random
from math import hypot

import numpy as np
import pytest

from blackjack_course.engine import edge_by_true_count, house_edge, simulate, simulate_bankrolls
from blackjack_course.engine.simulator import blocks, compiling, loops
from blackjack_course.engine.simulator.blocks import Block
from blackjack_course.engine.simulator.simulation_options import SimulationOptions
from blackjack_course.engine.simulator.vectorized import loops as vectorized
from blackjack_course.engine.simulator.vectorized.shoes import uniforms_from
from blackjack_course.game import ROWS, Chart, Rules
from support.simulating import random_chart, random_rules

PLAYERS, ROUNDS = 12, 40
GREEDY = Chart(tuple(("P" if "pair" in row else "H",) * 10 for row in ROWS))


def go_without_numba(monkeypatch):
    monkeypatch.setattr(compiling, "BACKEND", "NumPy")
    monkeypatch.delattr(blocks, "ThreadPoolExecutor")
    monkeypatch.delattr(loops, "play_bankrolls")
    monkeypatch.delattr(loops, "run_automaton")


def random_options(seed, rounds=ROUNDS, **fixed):
    rng = random.Random(seed)
    chosen = {"seats": rng.choice([1, 1, 2, 7]), "slip_rate": rng.choice([0, 0.3])}
    options = SimulationOptions(
        random_chart(seed),
        random_rules(seed, penetration=rng.choice([None, 0.5, 0.99])),
        rounds,
        others=random_chart(seed + 100),
        switch_to=random_chart(seed + 200),
        **chosen | fixed,
    )
    options.table["bankroll"], options.table["table_limit"] = (
        rng.choice([2, 7.5, 100, np.inf]),
        rng.choice([3, 50]),
    )
    options.table["next_bet"] = rng.choices([0, rng.choice([0, 2])], k=options.table["next_bet"].size)
    options.table["bets"] = rng.choices([1, 1.5, 4], k=options.table["bets"].size)
    return options


def assert_same_evenings(options, monkeypatch):
    """Give each shoe the random numbers that the compiled loop has for that player alone."""
    rounds = options.rounds
    path_rounds = np.array([0, 1, 7, 8, rounds - 1, rounds])
    tables = [options.table_for(Block(1, player, 1)) for player in range(PLAYERS)]
    streams = [uniforms_from(table[0]) for table in tables]
    finals, paths = np.zeros(PLAYERS), np.zeros((PLAYERS, len(path_rounds)))
    for player, table in enumerate(tables):
        loops.play_bankrolls(
            table[0],
            options.automata,
            rounds,
            finals[player : player + 1],
            paths[player : player + 1],
            path_rounds,
        )

    def own_uniforms(lanes):
        return np.array([streams[lane]([lane])[0] for lane in lanes])

    monkeypatch.setattr(vectorized, "uniforms_from", lambda table: own_uniforms)
    together = options.table_for(Block(1, 0, 1))
    our_finals, our_paths = np.zeros_like(finals), np.zeros_like(paths)
    vectorized.play_bankrolls(together[0], options.automata, rounds, our_finals, our_paths, path_rounds)
    # Rounds that are dealt ahead fill in only what their kind of run reports.
    if options.table["bankroll"] == np.inf:
        reported = ["outcomes", "player_scores", "dealer_scores"]
    else:
        reported = ["outcomes", "wagered", "wagered_squares"]
        assert (our_finals.tolist(), our_paths.tolist()) == (finals.tolist(), paths.tolist())
    for name in reported:
        assert together[name].tolist() == sum(table[name] for table in tables).tolist()


@pytest.mark.parametrize("seed", range(30))
def test_evenings_match_the_compiled_loop_card_for_card(seed, monkeypatch):
    assert_same_evenings(random_options(seed), monkeypatch)


@pytest.mark.sweep(quick=6)
@pytest.mark.parametrize("seed", range(16))
def test_dealing_ahead_changes_nothing_when_the_money_runs_short_or_the_chart_changes(seed, monkeypatch):
    assert_same_evenings(random_options(seed, rounds=150, seats=1, slip_rate=0), monkeypatch)


def test_a_shoe_that_runs_out_while_dealing_ahead(monkeypatch):
    """A shoe full of twos makes hands that are long enough for that."""
    hitting = Chart.from_function(lambda total, upcard: "Hit" if total < 20 else "Stand")
    options = SimulationOptions(hitting, Rules(decks=1, penetration=0.999), ROUNDS)
    options.table["shoe"][0, :52], options.table["hi_lo"] = [2] * 46 + [10] * 6, 0
    assert_same_evenings(options, monkeypatch)


@pytest.mark.parametrize(("seats", "penetration"), [(3, 0.999), (7, 0.999), (7, None)])
def test_shoes_that_run_out_match_too(seats, penetration, monkeypatch):
    options = SimulationOptions(GREEDY, Rules(decks=1, penetration=penetration), ROUNDS, seats=seats)
    assert_same_evenings(options, monkeypatch)


@pytest.mark.parametrize("seed", range(3))
def test_the_edge_agrees_with_the_exact_one(seed, monkeypatch):
    go_without_numba(monkeypatch)
    chart, rules = random_chart(seed), random_rules(seed)
    run = simulate(chart, rules, rounds=1_000_001, seed=seed)
    assert run.wins + run.losses + run.ties == 1_000_001
    assert abs(run.house_edge - house_edge(chart, rules)) < 4 * run.standard_error


def test_true_counts_come_up_as_often_as_in_the_compiled_loop(monkeypatch):
    """Thousands of shoes cut short would put far too many rounds at a count of 0."""
    rules = Rules(penetration=0.75)
    compiled = edge_by_true_count("textbook", rules, rounds=2_000_000, seed=1)
    go_without_numba(monkeypatch)
    ours = edge_by_true_count("textbook", rules, rounds=200_000, seed=1)
    assert sum(count.rounds for count in ours.values()) == 200_000
    for count in range(-3, 4):
        one, other = ours[count], compiled[count]
        assert one.rounds / 200_000 == pytest.approx(other.rounds / 2_000_000, abs=0.01)
        assert abs(one.house_edge - other.house_edge) < 4 * hypot(one.standard_error, other.standard_error)


@pytest.mark.parametrize("switch_after", [0, 3000, 10_000, 50_000])
def test_the_switch_comes_after_that_many_rounds(switch_after, monkeypatch):
    go_without_numba(monkeypatch)
    monkeypatch.setattr(blocks, "LARGEST_BLOCK", 1)
    stand, hit = (Chart.from_function(lambda total, upcard, play=play: play) for play in "SH")
    run = simulate(stand, rounds=10_000, switch_to=hit, switch_after=switch_after, seed=1)
    low = sum(count for score, count in run.player_scores.items() if score < 21)
    assert low == pytest.approx(
        0.95 * min(switch_after, 10_000) + 0.045 * max(10_000 - switch_after, 0), abs=100
    )


def test_a_seed_repeats_and_progress_ends_at_the_total(monkeypatch):
    go_without_numba(monkeypatch)
    monkeypatch.setattr(blocks, "LARGEST_BLOCK", 1)
    reports = []
    options = {
        "players": 5000,
        "rounds": 5,
        "bankroll": 2,
        "progress": lambda *report: reports.append(report),
    }
    first, again, other = (simulate_bankrolls("basic", seed=seed, threads=4, **options) for seed in (1, 1, 2))
    assert first.final.tolist() == again.final.tolist() != other.final.tolist()
    assert first.paths[:, -1].tolist() == first.final[:200].tolist() and 0.2 < first.ruin < 0.7
    assert reports[:2] == [(4096, 5000), (5000, 5000)]
