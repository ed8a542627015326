from dataclasses import replace

import pytest

from blackjack_course import widgets
from blackjack_course.engine import simulate_bankrolls
from blackjack_course.game import Rules
from blackjack_course.widgets.bankroll_paths import model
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
    assert summary.plan.changes_text() == "then mimic, 100 rounds, 2 seats, 5% slips"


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


def test_a_run_in_pieces_agrees_with_one_in_one_piece(monkeypatch):
    plan = Plan(betting="martingale", rounds=100)
    whole = complete(simulate_plan(plan, CUT_CARD, seed=1))
    monkeypatch.setattr(model, "PIECE", 15_000)
    assert [done for done, _ in simulate_plan(plan, CUT_CARD, seed=1)][-2:] == [857, 1000]
    cut = complete(simulate_plan(plan, CUT_CARD, seed=1))
    assert (cut.edge_margin, cut.mean_margin) == pytest.approx(
        (whole.edge_margin, whole.mean_margin), rel=0.2
    )
    assert abs(cut.edge - whole.edge) < 3 * whole.edge_margin and abs(cut.ruin - whole.ruin) < 0.08
    assert len(cut.paths) == 30


def test_after_stop_no_figures_stand_under_other_settings():
    shown = Shown(widgets.bankroll_paths, seed=1)
    shown.set("Rounds", 10_000, wait=False)
    shown.press("betting", "martingale", wait=False)
    shown.press("stop")
    assert "Stopped" in shown.text and "Chance of ruin" not in shown.text
    assert "Double the bet after a loss" in shown.text and "Flat the first settings" in shown.text
    shown.set("Rounds", 20)
    assert "Chance of ruin" in shown.text and "Martingale 20 rounds" in shown.text
    assert "Stopped" not in shown.text and "10,000 rounds" not in shown.text
