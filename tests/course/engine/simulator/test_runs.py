"""What a caller can count on: seeds, totals, progress, stopping, memory and refusals."""

import signal
import threading
import tracemalloc
from dataclasses import replace
from math import isnan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course.engine import compare, edge_by_true_count, house_edge, simulate, simulate_bankrolls
from blackjack_course.errors import InputError
from blackjack_course.game import Rules, named_chart
from support.simulating import random_chart, random_rules

CUT = Rules(penetration=0.75)


@pytest.mark.parametrize(
    "options",
    [{}, {"rules": CUT}, {"rules": CUT, "seats": 3, "slip_rate": 0.1, "switch_to": "mimic"}],
    ids=["plain", "cut card", "everything"],
)
def test_one_seed_gives_one_result_on_any_number_of_threads(options):
    runs = [simulate("textbook", rounds=700_001, seed=7, threads=threads, **options) for threads in (1, 2, 5)]
    assert runs[0] == runs[1] == runs[2]
    assert runs[0].wins != simulate("textbook", rounds=700_001, seed=8, **options).wins


def test_bankrolls_too_are_the_same_on_any_number_of_threads():
    rules = replace(CUT, payout=1.2)
    one, many = (simulate_bankrolls("textbook", rules, betting="count", seed=7, threads=n) for n in (1, 3))
    assert np.array_equal(one.paths, many.paths) and np.array_equal(one.final, many.final)
    assert (one.house_edge, one.standard_error) == (many.house_edge, many.standard_error)
    assert one.paths.shape == (200, 501) and one.path_rounds[[0, -1]].tolist() == [0, 1000]
    assert np.array_equal(one.paths[:, -1], one.final[:200])
    assert len({tuple(path) for path in one.paths}) == 200


def test_a_seed_still_gives_what_version_1_gave():
    run = simulate("textbook", CUT, rounds=300_000, seed=1)
    crowd = simulate_bankrolls("textbook", replace(CUT, payout=1.2), betting="martingale", seed=1)
    assert (run.wins, run.losses, crowd.rounds_played, crowd.wagered) == (129623, 143974, 345260, 1450846)


def test_a_run_without_a_seed_names_the_seed_that_repeats_it():
    first, second = simulate("basic", rounds=1000), simulate("basic", rounds=1000)
    assert first.seed != second.seed
    assert simulate("basic", rounds=1000, seed=first.seed) == first


@given(
    seed=st.integers(0, 5),
    rounds=st.integers(1, 3000),
    seats=st.integers(1, 7),
    penetration=st.none() | st.floats(0.01, 0.999),
    slip_rate=st.sampled_from([0, 0, 0.3, 1]),
)
def test_every_round_is_counted_once(seed, rounds, seats, penetration, slip_rate):
    rules = random_rules(seed, penetration=penetration)
    run = simulate(random_chart(seed), rules, rounds=rounds, seed=seed, seats=seats, slip_rate=slip_rate)
    assert run.wins + run.losses + run.ties == sum(run.dealer_scores.values()) == rounds
    assert rounds <= sum(run.player_scores.values()) <= rounds * rules.max_hands
    assert set(run.player_scores) <= set(range(4, 31)) and set(run.dealer_scores) <= set(range(4, 27))
    assert isnan(run.standard_error) == (rounds == 1)


@settings(max_examples=40)
@given(
    seed=st.integers(0, 5),
    betting=st.sampled_from(["flat", "martingale", "count", lambda count: 1.5 + abs(count)]),
    bankroll=st.floats(1, 50),
    limit=st.floats(1, 50),
    rounds=st.integers(1, 700),
)
def test_money_adds_up_and_nobody_owes_any(seed, betting, bankroll, limit, rounds):
    run = simulate_bankrolls(
        random_chart(seed),
        random_rules(seed, penetration=0.8),
        betting=betting,
        bankroll=bankroll,
        table_limit=limit,
        rounds=rounds,
        players=20,
        seed=seed,
    )
    assert run.paths.min() >= 0 and (run.paths[:, 0] == bankroll).all()
    assert (bankroll - run.final).sum() == pytest.approx(run.house_edge * run.wagered, abs=1e-3)
    assert run.rounds_played <= run.wagered <= run.rounds_played * limit * (1 + 1e-9)
    assert run.ruin == np.mean(run.final < 1)


def test_a_students_functions_play_and_bet():
    def basic(total, upcard):
        return "Hit" if total <= 11 or (total <= 16 and upcard >= 7) else "Stand"

    assert simulate(basic, seed=1, split=True) == simulate(named_chart("basic", split=True), seed=1)
    named, own = (
        simulate_bankrolls(basic, CUT, betting=betting, players=50, seed=1)
        for betting in ("count", lambda true_count: min(12, max(1, 2 * true_count - 2)))
    )
    assert np.array_equal(named.paths, own.paths)


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_to_the_total(threads):
    calls = []
    simulate("basic", rounds=500_000, threads=threads, progress=lambda *call: calls.append(call))
    assert len(calls) > 1 and calls == sorted(set(calls)) and calls[-1] == (500_000, 500_000)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_run_and_leaves_no_thread(threads):
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        simulate(
            "basic", rounds=1e12, threads=threads, progress=lambda *_: signal.raise_signal(signal.SIGINT)
        )
    assert set(threading.enumerate()) <= before


def test_memory_does_not_grow_with_the_rounds():
    simulate("basic", rounds=1)
    tracemalloc.start()
    try:
        simulate("basic", rounds=4e7, threads=2)
        assert tracemalloc.get_traced_memory()[1] < 2e6
    finally:
        tracemalloc.stop()


def test_compare_has_a_row_for_each_strategy_and_shoe():
    calls = []
    table = compare(rounds=200_000, seed=1, split=True, progress=lambda *call: calls.append(call))
    assert list(zip(table["strategy"], table["decks"], strict=True)) == [
        (name, decks) for name in ("basic", "aggressive", "conservative") for decks in (1, 2, 4, 6, 8)
    ]
    assert table["exact_house_edge"][0] == house_edge("basic", Rules(decks=1), split=True)
    misses = (table["house_edge"] - table["exact_house_edge"]) / table["standard_error"]
    assert misses.abs().max() < 4
    assert misses.std() > 0.5, "rows that share their cards would all miss the same way"
    assert (table.filter(like="dealer_").sum(axis=1) == 200_000).all()
    assert (table.filter(like="player_").sum(axis=1) > 200_000).all()
    assert calls == sorted(calls) and calls[-1] == (3_000_000, 3_000_000)


def test_compare_labels_whatever_it_is_given():
    def mine(total, upcard):
        return "Stand"

    def labels(strategies):
        return list(compare(strategies, 1, rounds=10)["strategy"])

    assert labels([" Basic", "basic", mine, named_chart("mimic")]) == ["basic", "basic-2", "mine", "chart"]
    assert labels({"timid": mine}) == ["timid"]
    assert labels("mimic") == ["mimic"]


@pytest.mark.parametrize(
    ("run", "options", "named"),
    [
        *((simulate, {"rounds": rounds}, "--rounds") for rounds in (0, -1, 1.5, "9", True, 1e99, np.nan)),
        *((simulate, {"seed": seed}, "--seed") for seed in (-1, 0.5, "a", np.inf)),
        (simulate, {"threads": 0}, "--threads"),
        (simulate, {"seats": 8}, "--seats"),
        (simulate, {"slip_rate": 5}, "--slip-rate"),
        (simulate, {"switch_after": 5}, "--switch-to"),
        (simulate, {"switch_to": "optimal"}, "textbook"),
        (simulate, {"rules": 6}, "Rules"),
        (edge_by_true_count, {"rules": CUT, "rounds": 0}, "--rounds"),
        (simulate_bankrolls, {"betting": "paroli"}, "martingale"),
        (simulate_bankrolls, {"betting": lambda count: None}, "returned None"),
        (simulate_bankrolls, {"betting": lambda count: count}, "1 or more"),
        (simulate_bankrolls, {"bankroll": 0}, "--bankroll"),
        (simulate_bankrolls, {"table_limit": np.nan}, "--table-limit"),
        (simulate_bankrolls, {"players": 10**9}, "--players"),
        (compare, {"decks": []}, "nothing to compare"),
        (compare, {"decks": [1, 17]}, "--decks"),
    ],
)
def test_bad_options_get_one_line(run, options, named):
    with pytest.raises(InputError) as refusal:
        run("basic", **options)
    assert named in refusal.value.with_flags and "--" not in str(refusal.value)
    assert "\n" not in str(refusal.value)
