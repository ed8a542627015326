from dataclasses import replace

import pytest

from blackjack_course import widgets
from blackjack_course.engine import simulate_bankrolls
from blackjack_course.game import Rules
from blackjack_course.widgets.bankroll_paths.model import Plan, simulate_plan
from blackjack_course.widgets.shared.jobs import complete
from support.views import Shown

CUT_CARD = Rules(penetration=0.75)


def test_a_summary_reports_the_simulators_figures():
    options = {"betting": "martingale", "rounds": 100, "seats": 2, "slip_rate": 0.05, "switch_to": "mimic"}
    summary = complete(simulate_plan(Plan(**options), CUT_CARD, seed=1))
    run = simulate_bankrolls("textbook", CUT_CARD, seed=1, **options)
    assert (summary.ruin, summary.edge) == (run.ruin, run.house_edge)
    assert summary.ahead == (run.final > 100).mean()
    assert summary.mean_result == pytest.approx(run.final.mean() - 100)
    low, high = summary.ruin_interval
    assert high - low == pytest.approx(2 * 1.96 * (run.ruin * (1 - run.ruin) / 1000) ** 0.5, rel=0.01)
    assert [money[-1] for _, money in summary.paths] == run.final[:30].tolist()
    assert {rounds[-1] < 100 for rounds, _ in summary.paths} == {True, False}
    assert all(money[0] == 100 and min(money[:-1]) >= 1 for _, money in summary.paths)
    assert summary.plan.unusual() == "then mimic, 100 rounds, 2 seats, 5% slips"


def test_luck_is_never_called_an_advantage_for_bets_that_ignore_the_cards():
    def verdict(betting, edge, rules=CUT_CARD):
        summary = complete(simulate_plan(Plan(betting=betting, rounds=20), rules, seed=1))
        return replace(summary, edge=edge, edge_margin=0.01).verdict

    assert verdict("martingale", 0.02).startswith("The house has")
    assert verdict("martingale", -0.02).startswith("The house keeps")
    assert verdict("count", -0.02, Rules()).startswith("The house keeps")
    assert verdict("count", -0.005).startswith("We cannot tell")
    assert verdict("count", -0.02).startswith("These players have")
    assert verdict("flat", -0.02, Rules(payout=2)).startswith("These players have")


def test_going_back_to_a_setting_gives_its_figures_again():
    shown = Shown(widgets.bankroll_paths, seed=1)
    shown.set("Rounds", 100)
    shown.set("Second half", "conservative")
    before = shown.text.partition("Your runs")[0]
    shown.press("betting", "martingale")
    shown.press("betting", "flat")
    assert shown.text.partition("Your runs")[0] == before
    assert shown.text.count("then conservative") == 2
    shown.press("again")
    assert shown.text.partition("Your runs")[0] != before
