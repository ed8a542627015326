"""The simulator without Numba, against the compiled loops and the exact engine."""

import random
from math import hypot

import numpy as np
import pytest

from blackjack_course.engine import edge_by_true_count, house_edge, simulate, simulate_bankrolls
from blackjack_course.engine.simulator import blocks, compiling, loops
from blackjack_course.engine.simulator.automaton import build_automaton
from blackjack_course.engine.simulator.blocks import Block
from blackjack_course.engine.simulator.setting import Setting
from blackjack_course.engine.simulator.side_by_side import loops as side_by_side
from blackjack_course.engine.simulator.side_by_side.shoes import chances_from
from blackjack_course.game import ROWS, Chart, Rules
from support.simulating import random_chart, random_rules

PLAYERS, ROUNDS = 12, 40
GREEDY = Chart(tuple(("P" if "pair" in row else "H",) * 10 for row in ROWS))
TALLIES = ("outcomes", "player_scores", "dealer_scores", "wagered", "wagered_squares")


def go_without_numba(monkeypatch):
    monkeypatch.setattr(compiling, "HAS_NUMBA", False)
    monkeypatch.delattr(blocks, "ThreadPoolExecutor")
    monkeypatch.delattr(loops, "play_evenings")
    monkeypatch.delattr(loops, "run_automaton")


def random_setting(seed):
    rng = random.Random(seed)
    setting = Setting(
        random_chart(seed),
        random_rules(seed, penetration=rng.choice([None, 0.5, 0.99])),
        ROUNDS,
        seats=rng.choice([1, 1, 2, 7]),
        others=random_chart(seed + 100),
        switch_to=random_chart(seed + 200),
        slip_rate=rng.choice([0, 0.3]),
    )
    setting.table["bankroll"], setting.table["table_limit"] = rng.choice([2, 7.5, 100]), rng.choice([3, 50])
    setting.table["after_loss"] = rng.choice([1, 2])
    setting.table["bets"] = rng.choices([1, 1.5, 4], k=setting.table["bets"].size)
    return setting


def assert_same_evenings(setting, monkeypatch):
    """Give each shoe the random numbers that the compiled loop has for that player alone."""
    marks = np.array([0, 1, 7, ROUNDS])
    tables = [setting.table_for(Block(1, player, 1)) for player in range(PLAYERS)]
    streams = [chances_from(table[0]) for table in tables]
    finals, paths = np.zeros(PLAYERS), np.zeros((PLAYERS, len(marks)))
    for player, table in enumerate(tables):
        loops.play_evenings(table[0], ROUNDS, finals[player : player + 1], paths[player : player + 1], marks)

    def own_chances(lanes):
        return np.array([streams[lane]([lane])[0] for lane in lanes])

    monkeypatch.setattr(side_by_side, "chances_from", lambda table: own_chances)
    together = setting.table_for(Block(1, 0, 1))
    our_finals, our_paths = np.zeros_like(finals), np.zeros_like(paths)
    side_by_side.play_evenings(together[0], ROUNDS, our_finals, our_paths, marks)
    assert (our_finals.tolist(), our_paths.tolist()) == (finals.tolist(), paths.tolist())
    for name in TALLIES:
        assert together[name].tolist() == sum(table[name] for table in tables).tolist()


@pytest.mark.parametrize("seed", range(30))
def test_evenings_match_the_compiled_loop_card_for_card(seed, monkeypatch):
    assert_same_evenings(random_setting(seed), monkeypatch)


@pytest.mark.parametrize(("seats", "penetration"), [(3, 0.999), (7, 0.999), (7, None)])
def test_shoes_that_run_out_match_too(seats, penetration, monkeypatch):
    setting = Setting(GREEDY, Rules(decks=1, penetration=penetration), ROUNDS, seats=seats)
    assert_same_evenings(setting, monkeypatch)


@pytest.mark.parametrize("seed", range(20))
def test_a_plain_round_ends_as_in_the_compiled_loop(seed):
    """Both pick their cards in one way, so the same numbers must lead the automaton to the same result."""
    chart, rules = random_chart(seed), random_rules(seed, max_hands=1)
    setting, automaton = Setting(chart, rules, 1), build_automaton(chart, rules)
    for start in range(50):
        compiled, ours = (setting.table_for(Block(seed, start, 1))[0] for _ in range(2))
        visits = np.zeros(automaton.moves.shape[1], np.int32)
        loops.play_rounds(compiled, 1)
        side_by_side.run_automaton(ours, automaton.moves, automaton.first_ending, 1, visits)
        expected = [compiled["outcomes"].sum(axis=0), compiled["player_scores"], compiled["dealer_scores"]]
        assert automaton.settled[visits.argmax() - automaton.first_ending].tolist() == [
            *map(np.argmax, expected)
        ]


@pytest.mark.parametrize("decks", [1, 6])
def test_rounds_that_split_are_worth_the_same(decks):
    setting = Setting(GREEDY, Rules(decks=decks), 1)
    openings, repeats = (
        np.array([[1, 1, 1, 5], [4, 4, 4, 4], [10, 6, 10, 9]], np.uint8),
        np.array([9000, 0, 9000]),
    )
    for counts in (repeats, 9000 - repeats):
        compiled, ours = (setting.table_for(Block(1, start, 1))[0] for start in range(2))
        loops.play_openings(compiled, openings, counts.astype(np.int32))
        side_by_side.play_openings(ours, openings, counts)
        assert ours["outcomes"].sum() == counts.sum()
        for name in ("outcomes", "player_scores", "dealer_scores"):
            assert (abs(ours[name] - compiled[name]) <= 6 * np.sqrt(ours[name] + compiled[name])).all()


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
