"""The commands' charts, read back from the figures."""

import numpy as np
import pytest
from matplotlib.container import BarContainer
from scipy import stats

from blackjack_course import plots
from blackjack_course.engine import compare
from blackjack_course.errors import InputError


@pytest.fixture(scope="module")
def table():
    return compare(["basic", "mimic"], [1, 8], rounds=5000, seed=1)


def bars(figure):
    (axes,) = figure.axes
    assert axes.get_title() and axes.get_xlabel() and axes.get_ylabel()
    return [group for group in axes.containers if isinstance(group, BarContainer)]


def intervals(group):
    return np.array(group.errorbar.lines[2][0].get_segments())[:, :, 1]


@pytest.mark.parametrize("draw", [plots.dealer_totals, plots.dealer_cards])
def test_dealer_charts_show_simulated_with_intervals_beside_exact(draw):
    simulated, exact = bars(draw({2: 0.3, 3: 0.7}, {2: 0.35, 3: 0.6, 4: 0.05}, trials=100))
    assert (list(simulated.datavalues), list(exact.datavalues)) == ([0.3, 0.7, 0], [0.35, 0.6, 0.05])
    wilson = [stats.binomtest(count, 100).proportion_ci(method="wilson") for count in (30, 70, 0)]
    assert intervals(simulated) == pytest.approx(np.array(wilson), abs=1e-5)


def test_a_strategys_chart_shows_its_own_outcomes(table):
    shown = [group.datavalues for group in bars(plots.strategy_results(table, "mimic"))]
    assert np.transpose(shown) == pytest.approx(table[["wins", "losses", "ties"]][2:].to_numpy() / 5000)
    with pytest.raises(InputError, match="basic, mimic"):
        plots.strategy_results(table, "textbook")


def test_edges_have_intervals_and_exact_marks(table):
    figure = plots.house_edge_comparison(table)
    reach = 1.96 * table["standard_error"]
    expected = np.transpose([table["house_edge"] - reach, table["house_edge"] + reach])
    assert np.concatenate([intervals(group) for group in bars(figure)]) == pytest.approx(expected)
    marks = [line.get_ydata() for line in figure.axes[0].lines if line.get_marker() == "D"]
    assert list(np.concatenate(marks)) == list(table["exact_house_edge"])


def test_pies_pool_all_decks(table):
    wedges = plots.outcome_shares(table).axes[1].patches
    shares = [(wedge.theta2 - wedge.theta1) / 360 for wedge in wedges]
    assert shares == pytest.approx(list(table[["wins", "losses", "ties"]][2:].sum() / 10_000), abs=1e-6)
