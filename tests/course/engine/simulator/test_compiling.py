"""The compiled code in fresh processes: its cache on disk, and that it stays within its arrays."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import blackjack_course

pytestmark = pytest.mark.slow

REPORT_CACHE = """
from blackjack_course.engine import simulate
from blackjack_course.engine.simulator import loops
print(simulate("basic", rounds=1000, seed=1).wins, sum(loops.run_automaton.stats.cache_hits.values()))
"""

CROWDED_TABLES = """
from blackjack_course.engine import simulate, simulate_bankrolls
from blackjack_course.engine.simulator.blocks import Block
from blackjack_course.engine.simulator.hands import full_shoe
from blackjack_course.engine.simulator.simulation_options import SimulationOptions
from blackjack_course.engine.simulator.tally import play_general
from blackjack_course.game import ROWS, Chart, Rules

greedy = Chart(tuple(("P" if "pair" in row else "H",) * 10 for row in ROWS))
ran_out = 0
for seats in range(1, 8):
    for penetration in (None, 0.999):
        rules = Rules(decks=1, penetration=penetration)
        options = SimulationOptions(greedy, rules, 1, seats=seats)
        for rounds in (*range(1, 200), 50_000):
            table = play_general(options, Block(rounds, 0, rounds))
            assert sorted(table["shoe"][0, :52]) == list(full_shoe(1)) and not table["shoe"][0, 52:].any()
            assert table["outcomes"].sum() == rounds
            ran_out += table["ran_out"][0]
        simulate_bankrolls(greedy, rules, seats=seats, betting="count", slip_rate=0.5, players=300, seed=1)
simulate(greedy, Rules(decks=16), seed=1)
print(ran_out)
"""


def python(code, **variables):
    kept = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=kept | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return [int(word) for word in done.stdout.split()]


@pytest.fixture
def unwritable_package(tmp_path):
    """A copy whose cache folder cannot be made. Unlike permissions, a file in the way stops root too."""
    copy = tmp_path / "site" / "blackjack_course"
    shutil.copytree(
        Path(blackjack_course.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "engine" / "simulator" / "__pycache__").touch()
    return copy.parent


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache folder in the way of Linux")
def test_a_read_only_package_is_cached_in_the_users_folder_or_else_not_at_all(unwritable_package, tmp_path):
    wins, hits = python(REPORT_CACHE, PYTHONPATH=unwritable_package, XDG_CACHE_HOME=tmp_path / "cache")
    assert hits == 0 and list((tmp_path / "cache").rglob("*.nbc"))
    assert python(REPORT_CACHE, PYTHONPATH=unwritable_package, XDG_CACHE_HOME=tmp_path / "cache") == [wins, 1]
    (tmp_path / "file").touch()
    assert python(REPORT_CACHE, PYTHONPATH=unwritable_package, XDG_CACHE_HOME=tmp_path / "file") == [wins, 0]


def test_one_deck_serves_seven_greedy_seats_with_every_index_checked(tmp_path):
    (ran_out,) = python(CROWDED_TABLES, NUMBA_BOUNDSCHECK=1, NUMBA_CACHE_DIR=tmp_path)
    assert ran_out > 10
