import asyncio
import builtins
import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_course import widgets
from blackjack_course.game import RANKS
from blackjack_course.widgets.parts.axes import Axis, fit
from blackjack_course.widgets.parts.cards import PIPS, SUITS, card, with_suits
from blackjack_course.widgets.parts.pages import dollars, percent, render
from blackjack_course.widgets.parts.plot import Bars, Level, Line, plot
from blackjack_course.widgets.parts.student import StudentFunction, Trouble
from blackjack_course.widgets.parts.view import View
from support.lab import leaves_loopback


def notice_of(function, *args, **options):
    with pytest.raises(Trouble) as caught:
        StudentFunction(function, "advise", **options)(*args)
    return caught.value.notice


def test_importing_a_widgets_module_does_not_hide_the_widget():
    from blackjack_course.widgets.advice_tool import advice_tool

    assert widgets.advice_tool is advice_tool
    assert {"advice_tool", "show_cards"} <= set(dir(widgets))
    assert all(getattr(widgets, name).__name__ == name for name in dir(widgets))


def test_a_misspelt_widget_lists_the_real_ones():
    with pytest.raises(AttributeError, match="advice_tool"):
        _ = widgets.advise_tool


def test_the_first_lessons_widgets_import_nothing_heavy():
    program = """
import sys
from blackjack_course import game, widgets
widgets.show_cards(["A"])
widgets.play_a_hand()
widgets.advice_tool(lambda total, upcard: "Hit")
widgets.decision_grid(lambda total, upcard: "Hit")
widgets.hand_builder(game.hand_total)
widgets.dealer_steps(lambda cards: cards[:2])
widgets.table_stages, widgets.settling_estimate
print({"numpy", "matplotlib", "pandas", "numba", "blackjack_course.engine"} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.splitlines()[-1] == "set()"


def test_every_card_is_well_formed_and_has_its_pips():
    for rank in RANKS:
        for suit in SUITS:
            svg = ElementTree.fromstring(card(rank, suit))
            assert svg.get("aria-label").endswith(f" of {suit}")
            if rank in PIPS:
                assert len(svg.findall("path")) == len(set(PIPS[rank])) == int(rank)


def test_a_deck_is_drawn_as_52_different_cards():
    assert len(set(with_suits(RANKS * 4))) == 52


@given(st.lists(st.sampled_from(RANKS), min_size=1))
def test_cards_keep_their_suits_as_the_hand_grows(ranks):
    assert with_suits(ranks)[:-1] == with_suits(ranks[:-1])


def test_money_and_percentages_have_no_negative_zero():
    assert [dollars(-0.001), dollars(-1234.5), dollars(2, signed=True)] == ["$0.00", "−$1,234.50", "+$2.00"]
    assert [percent(-0.00001), percent(-0.0123)] == ["0.0%", "−1.2%"]


def test_an_unwritten_helper_is_named():
    def card_value(rank):
        raise NotImplementedError

    notice = notice_of(lambda: card_value("A"))
    assert (notice.kind, notice.headline) == ("unwritten", "This is waiting for your card_value.")


def test_a_crash_shows_the_students_line_and_none_of_ours():
    def advise(total):
        return total / 0

    notice = notice_of(advise, 16)
    assert notice.headline == "advise(16) stopped with an error."
    assert "return total / 0" in notice.detail
    assert "blackjack_course" not in notice.detail
    assert "run this widget's cell again" in notice.hint


def test_printing_in_place_of_returning_is_explained(capsys):
    assert 'It printed "Hit"' in notice_of(lambda: print("Hit")).hint
    assert capsys.readouterr().out == ""


def test_input_is_refused_even_in_a_loop_that_asks_again():
    def advise():
        while True:
            try:
                return int(input())
            except Exception:
                continue

    assert notice_of(advise).headline == "advise should not call input()."


def test_an_endless_loop_is_stopped():
    def advise():
        while True:
            pass

    assert "still running" in notice_of(advise, seconds=0.05).headline


def test_exit_and_a_result_in_place_of_a_function_are_notices():
    assert "SystemExit" in notice_of(lambda: sys.exit()).detail
    assert 'was given "Hit"' in notice_of("Hit").headline


def test_the_function_cannot_change_the_widgets_cards():
    cards = ["A", "6"]
    assert StudentFunction(lambda hand: hand.pop(), "f")(cards) == "6"
    assert cards == ["A", "6"]


def test_a_cell_that_runs_meanwhile_keeps_its_output(capsys):
    before = sys.stdout, builtins.input
    started, printed = threading.Event(), threading.Event()

    def slow():
        print("from the widget")
        started.set()
        return printed.wait(60)

    student = StudentFunction(slow, "slow", seconds=60)
    handler = threading.Thread(target=student)
    handler.start()
    started.wait(60)
    print("from the cell")
    printed.set()
    handler.join()
    assert (capsys.readouterr().out, student.printed) == ("from the cell\n", "from the widget")
    assert (sys.stdout, builtins.input) == before


def test_a_students_text_stays_text():
    notice = notice_of(lambda: "<img src=x>", accepts=lambda value: False)
    page = render("notice.html", notice=notice)
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page


def test_progress_goes_away_even_after_an_error():
    view = View("notice.html", lambda: {"notice": None})
    with pytest.raises(ZeroDivisionError), view.working("Dealing"):
        assert "Dealing" in view.progress
        raise ZeroDivisionError
    assert view.progress == ""


@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=5), st.booleans())
def test_an_axis_takes_in_its_values_in_order(values, log):
    values = sorted(max(abs(value), 1e-6) if log else value for value in values)
    scale = fit(Axis("x", log=log), values, 0, 500)
    slack = 1e-6 * (scale.high - scale.low)
    assert scale.low - slack <= values[0] and values[-1] <= scale.high + slack
    places = [scale(value) for value in values]
    assert places == sorted(places) and places[0] >= 0 and places[-1] <= 500
    assert len(scale.ticks) >= 2


def test_a_chart_puts_marks_where_its_axes_say():
    marks = [Bars([0, 1], [5, 10], "<b>"), Line([0, 1], [0, 10]), Level(5, "exact")]
    figure = ElementTree.fromstring(
        plot("Title", Axis("Decks", categories=["one", "two"]), Axis("Edge", low=0, high=10), marks)
    )
    short, tall = (float(bar.get("height")) for bar in figure.find("svg").iter("rect"))
    ends = [float(point.split(",")[1]) for point in figure.find(".//polyline").get("points").split()]
    assert tall == 2 * short == ends[0] - ends[1]
    assert {"Title", "Decks", "Edge", "one", "<b>", "exact"} <= {text.strip() for text in figure.itertext()}


def test_the_harness_tells_loopback_from_elsewhere():
    assert not any(map(leaves_loopback, ["http://127.0.0.1:1/lab", "ws://localhost:1/", "data:,x", "blob:x"]))
    assert all(map(leaves_loopback, ["https://fonts.invalid/a.css", "http://127.0.0.1.invalid/"]))


def test_browser_tests_leave_asyncio_usable():
    assert asyncio.run(asyncio.sleep(0, "done")) == "done"
