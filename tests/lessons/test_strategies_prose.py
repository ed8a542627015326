"""The numbers that lesson 06 states, and that its experiment is large enough for its conclusion."""

import math
from statistics import NormalDist, fmean

import matplotlib
import pandas as pd
import pytest

from blackjack_course import engine
from blackjack_course.checks.core.stand_ins import stands_on
from blackjack_course.checks.strategies.exercises import ROWS
from blackjack_course.checks.strategies.tables import CHANCES
from blackjack_course.game import Chart, Rules, named_chart
from blackjack_reference.strategies.hidden import house_edge
from support.worked import given_cell, worked

FRIENDS, DECKS, ROUNDS = ("basic", "aggressive", "conservative"), (1, 2, 4, 6, 8), 50_000


def exact(name, decks):
    return engine.house_edge(name, Rules(decks=decks))


def pooled(name):
    return fmean(exact(name, decks) for decks in DECKS)


def test_the_exact_edges():
    assert [f"{exact(name, 6):.1%}" for name in FRIENDS] == ["3.3%", "5.5%", "6.8%"]
    assert [f"{pooled(name):.1%}" for name in FRIENDS] == ["3.2%", "5.5%", "6.7%"]
    added = [exact(name, 8) - exact(name, 1) for name in FRIENDS]
    assert round(added[0], 3) == round(max(added), 3) == 0.005 and added[1] < 0.0005
    assert pooled("conservative") - pooled("basic") > 0.03


def test_the_solutions_are_the_named_strategies():
    names = worked("06-strategies")
    assert [Chart.from_function(names[name]) for name in FRIENDS] == list(map(named_chart, FRIENDS))
    apart = named_chart("basic").differences(named_chart("advisor"))
    assert [cell for cell in apart if cell[0].startswith("hard")] == [("hard 12", 2), ("hard 12", 3)]


def test_the_worked_edge():
    assert house_edge(84, 98, 18, 10) == 0.045
    assert [house_edge(*row[3:7]) for row in ROWS] == pytest.approx([row[7] for row in ROWS])


def test_the_order_of_the_pooled_edges_stays_put():
    # No round's result has a standard deviation above 1.
    assert 0.004 < 1 / math.sqrt(ROUNDS) < 0.005
    noise = NormalDist(0, math.sqrt(2 / (ROUNDS * len(DECKS))))
    assert noise.cdf(pooled("aggressive") - pooled("conservative")) < 1e-5


def test_a_dealers_ten_busts_less_than_a_quarter_of_the_time():
    odds = engine.dealer_odds(Rules(), upcard=10)
    assert odds.bust / (1 - odds.natural) < 0.25


def test_the_experiment_estimates_the_exact_edges_and_saves_its_files(tmp_path, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    names = worked("06-strategies") | {"display": print}
    monkeypatch.setattr(names["plt"], "show", names["plt"].close)
    exec(given_cell("06-strategies", "experiment = "), names)
    table = pd.read_csv("simulation_results_detailed.csv")
    assert table["rounds"].sum() == 750_000
    for row in table.itertuples():
        assert row.house_edge == pytest.approx(exact(row.strategy, row.decks), abs=3.5 / math.sqrt(ROUNDS))
    totals = table.groupby("strategy").sum().loc[list(FRIENDS)]
    assert list(totals["house_edge"] / len(DECKS)) == pytest.approx(list(map(pooled, FRIENDS)), abs=0.004)
    assert totals["losses"].idxmax() == totals["ties"].idxmin() == "conservative"
    assert totals["losses"].max() / 250_000 == pytest.approx(0.51, abs=0.007)
    assert totals["naturals"].sum() / 2 / 750_000 == pytest.approx(0.02, abs=0.005)
    assert {path.name for path in tmp_path.glob("*.png")} == {
        "house_edge_comparison.png",
        "outcome_shares.png",
    }


@pytest.mark.parametrize(("lowest", "decks"), CHANCES)
def test_the_chances_that_simulations_are_judged_by(lowest, decks):
    wins, losses, ties, naturals = CHANCES[lowest, decks]
    run = engine.simulate(stands_on(lowest), Rules(decks=decks), rounds=4_000_000, seed=2)
    shares = [count / run.rounds for count in (run.wins, run.losses, run.ties)]
    assert shares == pytest.approx([wins, losses, ties], abs=0.001)
    assert losses - wins - naturals / 2 == pytest.approx(exact(stands_on(lowest), decks), abs=0.0004)
