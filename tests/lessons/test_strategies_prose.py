"""The numbers that lesson 06 states, and that its experiment is large enough for its conclusion."""

import math
import tempfile
from itertools import product
from pathlib import Path
from statistics import NormalDist, fmean

import matplotlib
import pandas as pd
import pytest

from blackjack_course import engine
from blackjack_course.checks.authoring.stand_ins import stands_on
from blackjack_course.checks.strategies.exercises import ROWS
from blackjack_course.checks.strategies.simulations import CHANCES
from blackjack_course.game import UPCARDS, Chart, Round, Rules, named_chart
from blackjack_reference.strategies.hidden import house_edge
from support.figures import numbers_in
from support.prose import Prose, about, less_than
from support.worked import given_cell, worked

prose = Prose("06-strategies")

FRIENDS, DECKS, ROUNDS = ("basic", "aggressive", "conservative"), (1, 2, 4, 6, 8), 50_000


def exact(name, decks):
    return engine.house_edge(name, Rules(decks=decks))


def pooled(name):
    return fmean(exact(name, decks) for decks in DECKS)


@prose.claims
def test_the_exact_edges():
    prose.says(
        "{}% for `basic`, {}% for `aggressive` and {}% for `cons", *(exact(name, 6) for name in FRIENDS)
    )
    prose.says("about {}%, against about {}% for aggressive and {}% for basic", *map(pooled, FRIENDS[::-1]))
    added = [exact(name, 8) - exact(name, 1) for name in FRIENDS]
    prose.says("adds about {} a point for `basic`", round(100 * added[0], 1))
    prose.says("the decks by {} a point at most", round(100 * max(added), 1))
    assert added[1] < 0.0005
    prose.says("by more than {} points", int(100 * (pooled("conservative") - pooled("basic"))))


def test_the_solutions_are_the_named_strategies():
    names = worked("06-strategies")
    assert [Chart.from_function(names[name]) for name in FRIENDS] == list(map(named_chart, FRIENDS))
    apart = named_chart("basic").differences(named_chart("advisor"))
    assert [cell for cell in apart if cell[0].startswith("hard")] == [("hard 12", 2), ("hard 12", 3)]


@prose.claims
def test_the_worked_edge():
    wins, losses, ties, naturals = 84, 98, 18, 10
    rounds, edge = wins + losses + ties, house_edge(wins, losses, ties, naturals)
    prose.says(
        "Take {} rounds: {} wins, of which {} were naturals, {} losses and {} ties",
        rounds,
        wins,
        naturals,
        losses,
        ties,
    )
    ordinary, down = wins - naturals, edge * rounds
    prose.says("The {} ordinary wins bring {} bets", ordinary, ordinary)
    prose.says("naturals bring {}, against {} lost", 1.5 * naturals, losses)
    prose.says(
        "lost {} bets after {} rounds, so the estimated edge is {} / {} = {}, or {}%",
        down,
        rounds,
        down,
        rounds,
        edge,
        edge,
    )
    prose.says("each 100 dollars that you bet, the house keeps {}", 100 * edge)
    prose.says("({}, not {})", edge, 100 * edge)
    assert [house_edge(*row[3:7]) for row in ROWS] == pytest.approx([row[7] for row in ROWS])


@prose.claims
def test_the_order_of_the_pooled_edges_stays_put():
    # No round's result has a standard deviation above 1.
    prose.says("moves by {} a percentage point", about(100 / math.sqrt(ROUNDS), 0.1))
    prose.says("make {} experiments", len(FRIENDS) * len(DECKS))
    prose.says("is based on {} rounds", ROUNDS * len(DECKS))
    noise = NormalDist(0, math.sqrt(2 / (ROUNDS * len(DECKS))))
    assert noise.cdf(pooled("aggressive") - pooled("conservative")) < 1e-5


@prose.claims
def test_a_dealers_ten_busts_less_than_a_quarter_of_the_time():
    odds = engine.dealer_odds(Rules(), upcard=10)
    prose.says("with a 10 showing that happens less than {} of", less_than(odds.bust / (1 - odds.natural)))


@prose.claims
def test_the_experiment_estimates_the_exact_edges_and_saves_its_files():
    matplotlib.use("agg")
    names = worked("06-strategies") | {"display": print}
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(names["plt"], "show", names["plt"].close)
        exec(given_cell("06-strategies", "experiment = "), names)
        table = pd.read_csv("simulation_results_detailed.csv")
        pictures = {path.name for path in Path().glob("*.png")}
    assert pictures == {"house_edge_comparison.png", "outcome_shares.png"}
    rounds = table["rounds"].sum()
    prose.says("plays {} rounds", rounds)
    for row in table.itertuples():
        assert row.house_edge == pytest.approx(exact(row.strategy, row.decks), abs=3.5 / math.sqrt(ROUNDS))
    totals = table.groupby("strategy").sum().loc[list(FRIENDS)]
    assert list(totals["house_edge"] / len(DECKS)) == pytest.approx(list(map(pooled, FRIENDS)), abs=0.004)
    assert totals["losses"].idxmax() == totals["ties"].idxmin() == "conservative"
    prose.says("its rounds, about {}%", about((totals["losses"] / totals["rounds"]).max(), 0.007))
    prose.says("about {} points too high", 100 * totals["naturals"].sum() / 2 / rounds)


@pytest.mark.parametrize(("lowest", "decks"), CHANCES)
def test_the_chances_that_simulations_are_judged_by(lowest, decks):
    wins, losses, ties, naturals = CHANCES[lowest, decks]
    run = engine.simulate(stands_on(lowest), Rules(decks=decks), rounds=4_000_000, seed=2)
    shares = [count / run.rounds for count in (run.wins, run.losses, run.ties)]
    assert shares == pytest.approx([wins, losses, ties], abs=0.001)
    assert losses - wins - naturals / 2 == pytest.approx(exact(stands_on(lowest), decks), abs=0.0004)


@prose.claims
def test_the_table_of_strategies():
    names, totals = worked("06-strategies"), range(4, 22)

    def is_played(name, always, also, _):
        also_totals, upcards = also.split(", if ")
        said = {
            *product(numbers_in(always, totals), UPCARDS),
            *product(numbers_in(also_totals), numbers_in(upcards)),
        }
        return said == {hand for hand in product(totals, UPCARDS) if names[name](*hand) == "Hit"}

    prose.table("Strategy", lambda rows: all(is_played(*row) for row in rows))


@prose.claims
def test_the_other_figures():
    natural = Round(["A", "9", "K", "7"]).net
    prose.says("{} for a winning natural, 1, 0 or −1", natural)
    prose.says("results of {}", natural)
    prose.given("every 12 or more", "hitting up to 17", "equal to 0", "a count of 0", "`[1, 8]`", "from 1.")
    prose.quotes("a total of 12 against", "with a 0 for each", "below 10", "of 30 or more")
    prose.given("on 14 against a 10", "on 14 wins", "Bars of 0.05", "multiplied by 100")


@prose.claims
def test_the_warm_ups_edge():
    names, counts = {}, (20, 25, 5, 4)
    exec(given_cell("06-strategies", "edge_by_hand = "), names)
    assert names["edge_by_hand"] == pytest.approx(house_edge(*counts))
    wins, losses, ties, naturals = counts
    prose.says("has {} wins, of which {} were naturals, {} losses and {} ties", wins, naturals, losses, ties)


@prose.claims
def test_the_expected_value_of_the_tickets():
    tickets = [2, -1, -1, -1]
    chances = [tickets.count(result) / len(tickets) for result in (2, -1)]
    prose.given("one wins 2 chips, and the other three lose 1 chip")
    prose.says("2 × {} − 1 × {} = {}", *chances, sum(tickets) / len(tickets))
