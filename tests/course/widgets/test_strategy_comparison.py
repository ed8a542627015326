import pytest

from blackjack_course import widgets
from blackjack_course.engine import house_edge
from blackjack_course.game import Rules, named_chart
from blackjack_course.widgets.shared.jobs import complete
from blackjack_course.widgets.strategy_comparison.lineup import line_up
from blackjack_course.widgets.strategy_comparison.model import DECKS, Comparison, Estimate, run_comparison
from support.views import Shown
from support.widget_answers import advise, stands_on_16, unwritten


def crashes(total, upcard):
    return total / 0


def prints(total, upcard):
    print("Hit")


def test_intervals_have_the_right_width_and_the_exact_values_are_for_their_shoes():
    comparison = complete(run_comparison({"mine": "basic"}, rounds=100_000, split=True, seed=1))
    for decks, estimate in zip(DECKS, comparison.estimates["mine"], strict=True):
        assert estimate.exact == house_edge("basic", Rules(decks=decks), split=True)
        # A round's result has a standard deviation of about one bet.
        assert estimate.margin == pytest.approx(1.96 / 100_000**0.5, rel=0.05)
        assert abs(estimate.edge - estimate.exact) < 2.5 * estimate.margin


def test_the_verdicts_count_overlaps():
    low = [Estimate(edge, 1, 0) for edge in (0, 0, 0, 3, 3)]
    high = [Estimate(4, 1, 4)] * 5
    comparison = Comparison(1000, {"low": low, "high": high})
    assert (comparison.shoes_ranked(), comparison.deck_effects_seen()) == (3, 1)
    assert sum(cell.misses for cell in comparison.cells) == 2


def test_a_students_functions_become_their_charts():
    def soft_hitter(total, upcard, soft):
        return "Hit" if soft and total < 18 else advise(total, upcard)

    lineup = line_up({"advisor": advise, "soft": soft_hitter, "book": "textbook"})
    assert lineup.strategies["advisor"] == named_chart("advisor") and not lineup.notices
    assert [lineup.strategies["soft"].code(row, 6) for row in ("soft 17", "hard 17")] == ["H", "S"]
    assert lineup.strategies["book"] == "textbook"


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
    (notice,) = line_up({"advisor": stands_on_16}).notices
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
