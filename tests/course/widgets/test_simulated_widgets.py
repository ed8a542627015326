"""The comparison of strategies, and the bankroll paths."""

import threading
from dataclasses import replace

import pytest

from blackjack_course import mode, widgets
from blackjack_course.engine import house_edge, simulate_bankrolls
from blackjack_course.errors import InputError
from blackjack_course.game import Rules, named_chart
from blackjack_course.widgets.large.contest import DECKS, Contest, Estimate, run_contest
from blackjack_course.widgets.large.entrants import enter
from blackjack_course.widgets.large.evenings import Plan, play_evening
from blackjack_course.widgets.large.view import EngineView
from support.views import Shown
from support.widget_answers import advise, stands_on_16, unwritten

CUT_CARD = Rules(penetration=0.75)


def crashes(total, upcard):
    return total / 0


def prints(total, upcard):
    print("Hit")


def test_intervals_have_the_right_width_and_the_exact_values_are_for_their_shoes():
    reports = []
    contest = run_contest(
        {"mine": "basic"}, rounds=100_000, split=True, seed=1, progress=lambda *done: reports.append(done)
    )
    assert reports[-1] == (500_000, 500_000)
    for decks, estimate in zip(DECKS, contest.estimates["mine"], strict=True):
        assert estimate.exact == house_edge("basic", Rules(decks=decks), split=True)
        # A round's result has a standard deviation of about one bet.
        assert estimate.margin == pytest.approx(1.96 / 100_000**0.5, rel=0.05)
        assert abs(estimate.edge - estimate.exact) < 2.5 * estimate.margin


def test_the_verdicts_count_overlaps():
    low = [Estimate(edge, 1, 0) for edge in (0, 0, 0, 3, 3)]
    high = [Estimate(4, 1, 4)] * 5
    contest = Contest(1000, {"low": low, "high": high})
    assert (contest.shoes_ranked(), contest.deck_effects_seen()) == (3, 1)
    assert sum(cell.misses for cell in contest.cells) == 2


def test_a_students_functions_become_their_charts():
    def soft_hitter(total, upcard, soft):
        return "Hit" if soft and total < 18 else advise(total, upcard)

    entrants = enter({"advisor": advise, "soft": soft_hitter, "book": "textbook"})
    assert entrants.strategies["advisor"] == named_chart("advisor") and not entrants.notices
    assert [entrants.strategies["soft"].code(row, 6) for row in ("soft 17", "hard 17")] == ["H", "S"]
    assert entrants.strategies["book"] == "textbook"


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (unwritten, "second: This is waiting for your unwritten."),
        (crashes, "ZeroDivisionError"),
        (prints, "print only shows a value"),
        (lambda total: "Hit", "stopped with an error"),
        (None, "no brackets"),
        ("Hit", "second: No strategy or file is called 'Hit'"),
        ("optimal", "use textbook"),
    ],
)
def test_a_broken_strategy_is_explained_and_the_others_still_run(strategy, message):
    shown = Shown(widgets.strategy_comparison, {"first": advise, "second": strategy})
    assert message in shown.text and f"{house_edge('advisor'):.2%}" in shown.text
    assert 'data-strategy="first"' in shown.html and 'data-strategy="second"' not in shown.html


def test_with_nothing_written_the_courses_strategies_stand_in():
    shown = Shown(widgets.strategy_comparison, {"basic": unwritten})
    assert "Until one of yours works" in shown.text and "course's conservative" in shown.text


def test_a_function_unlike_its_name_is_pointed_out():
    (notice,) = enter({"advisor": stands_on_16}).notices
    assert "first with hard 16 against 7" in notice.headline


def test_more_rounds_rank_the_strategies_and_a_label_stays_text():
    label = '<i>"mine"</i>'
    shown = Shown(widgets.strategy_comparison, {label: "basic", "bold": "aggressive"}, seed=1)
    shown.set("Rounds", 1000)
    assert "Can you rank them? Not yet" in shown.text
    shown.set("Rounds", 1_000_000)
    assert "Can you rank them? Yes" in shown.text
    shown.press("only", label)
    assert shown.html.count('data-mark="Intervals"') == 1 and "<i>" not in shown.html
    shown.press("only")
    assert shown.html.count('data-mark="Intervals"') == 2


def test_an_evening_reports_the_simulators_figures():
    options = {"betting": "martingale", "rounds": 100, "seats": 2, "slip_rate": 0.05, "switch_to": "mimic"}
    evening = play_evening(Plan(**options), CUT_CARD, seed=1)
    run = simulate_bankrolls("textbook", CUT_CARD, seed=1, **options)
    assert (evening.ruin, evening.edge) == (run.ruin, run.house_edge)
    assert evening.ahead == (run.final > 100).mean()
    assert evening.mean_result == pytest.approx(run.final.mean() - 100)
    low, high = evening.ruin_interval
    assert high - low == pytest.approx(2 * 1.96 * (run.ruin * (1 - run.ruin) / 1000) ** 0.5, rel=0.01)
    assert [money[-1] for _, money in evening.paths] == run.final[:30].tolist()
    assert {rounds[-1] < 100 for rounds, _ in evening.paths} == {True, False}
    assert all(money[0] == 100 and min(money[:-1]) >= 1 for _, money in evening.paths)
    assert evening.plan.unusual() == "then mimic, 100 rounds, 2 seats, 5% slips"


def test_luck_is_never_called_an_advantage_for_bets_that_ignore_the_cards():
    def verdict(betting, edge, rules=CUT_CARD):
        evening = play_evening(Plan(betting=betting, rounds=20), rules, seed=1)
        return replace(evening, edge=edge, edge_margin=0.01).verdict

    assert verdict("martingale", 0.02).startswith("The house has")
    assert verdict("martingale", -0.02).startswith("The house keeps")
    assert verdict("count", -0.02, Rules()).startswith("The house keeps")
    assert verdict("count", -0.005).startswith("Too close")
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


def test_a_control_waits_for_the_first_calculation():
    view, order = EngineView("notice.html", lambda: {"notice": None}), []
    control = threading.Thread(target=view.act, args=(order.append, "control"))

    def first():
        control.start()
        control.join(0.1)
        order.append("first")

    view.act(first)
    control.join()
    assert order == ["first", "control"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("strategy_comparison", {"strategies": advise}, "as a dict"),
        ("strategy_comparison", {"strategies": dict.fromkeys("abcdefg", "basic")}, "6 or fewer"),
        ("bankroll_paths", {"betting": "double"}, "flat, martingale or count"),
    ],
)
def test_bad_arguments_are_named(name, options, message):
    with pytest.raises(InputError, match=message):
        getattr(widgets, name)(**options)


@pytest.mark.parametrize(
    "name", ["casino_table", "card_advice", "chart_editor", "strategy_comparison", "bankroll_paths"]
)
def test_nothing_is_shown_under_a_grader(name, monkeypatch, capsys):
    monkeypatch.setattr(mode, "unattended", lambda: True)
    assert getattr(widgets, name)() is None
    assert capsys.readouterr().out == ""
