"""Lesson 03's ready-made chart and table."""

import matplotlib.pyplot as plt
import pytest

from blackjack_course.errors import InputError
from blackjack_course.given.dealer import draw_bust_rates, print_stand_and_hit


def test_the_chart_has_a_bar_for_each_rate(monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: None)
    draw_bust_rates({5: 0.4, 11: 0.125}, trials=1300)
    axes = plt.gca()
    plt.close()
    assert [(bar.get_center()[0], bar.get_height()) for bar in axes.patches] == [(5, 40), (11, 12.5)]
    assert "1,300 hands" in axes.get_title()


@pytest.mark.parametrize("rates", [None, {}, {"K": 0.2}, {1: 0.2}, {5: 42.0}, {5: None}])
def test_wrong_rates_get_one_line_that_names_the_exercise(rates):
    with pytest.raises(InputError, match="bust_rate_by_upcard"):
        draw_bust_rates(rates, trials=100)


def test_the_table_shows_that_12_stands_only_against_4_5_and_6(capsys):
    print_stand_and_hit(["9", "3"])
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:]]
    assert len(rows) == 10
    assert [upcard for upcard, stand, hit in rows if float(stand) > float(hit)] == ["4", "5", "6"]
