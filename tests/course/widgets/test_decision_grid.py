from unittest import mock

import pytest

from blackjack_course import engine, widgets
from blackjack_course.widgets.decision_grid.model import Grid, Place
from blackjack_course.widgets.shared.jobs import complete
from support import widget_answers as answers
from support.views import Shown


def test_the_grid_marks_and_prices_just_the_cells_that_differ():
    grid = Grid(answers.stands_on_16, "advisor")
    assert [cell.place for cell in grid.mistakes] == [Place(16, upcard, False) for upcard in range(7, 12)]
    complete(grid.price())
    assert grid.edges == pytest.approx(
        (engine.house_edge(answers.stands_on_16), engine.house_edge("advisor"))
    )
    one = engine.house_edge(lambda *cell: "Stand" if cell == (16, 7) else answers.advise(*cell))
    assert grid.prices[Place(16, 7, False)] == pytest.approx(one - grid.edges[1])


def test_a_difference_that_helps_is_called_a_saving():
    def better(total, upcard, *, soft=False):
        return "Hit" if (total, upcard, soft) == (17, 7, True) else answers.advise(total, upcard)

    shown = Shown(widgets.decision_grid, better)
    shown.press("price")
    assert "1 cell differs" in shown.text
    assert "soft 17 against 7 Hit Stand saves $" in shown.text


def test_many_mistakes_are_priced_one_by_one_when_chosen():
    shown = Shown(widgets.decision_grid, lambda total, upcard: "Stand")
    shown.press("price")
    assert "Choose a marked cell" in shown.text
    shown.press("choose", 70)
    assert "11 against 2: you say Stand, advisor says Hit. This alone costs $" in shown.text


def test_a_function_of_the_total_alone_is_priced_fairly_against_the_textbook():
    grid = Grid(answers.advise, "textbook")
    complete(grid.price())
    assert grid.cells[Place(11, 6, False)].intended == "Double"
    assert grid.edges[0] == pytest.approx(engine.house_edge("advisor"))


def test_a_gap_in_the_function_shows_where_it_is_and_cannot_be_priced():
    shown = Shown(widgets.decision_grid, lambda total, upcard: None if total == 12 else "Hit")
    shown.press("price")
    assert shown.html.count(": no answer") == 10
    assert "strategy(12, 2) returned None" in shown.text and "You lose" not in shown.text


def test_the_grid_waits_for_an_endless_loop_only_once():
    from blackjack_course.checks.running.watchdog import TooSlow

    endless = mock.Mock(side_effect=TooSlow)
    assert len(Grid(endless, "advisor").unanswered) == 180
    assert endless.call_count == 1
