import threading

import pytest

from blackjack_course.widgets.shared.view import View


def test_a_control_waits_for_the_first_calculation():
    view, order = View("notice.html", lambda: {"notice": None}), []
    control = threading.Thread(target=view.act, args=(order.append, "control"))

    def first():
        control.start()
        control.join(0.1)
        order.append("first")

    view.act(first)
    control.join()
    assert order == ["first", "control"]


def test_progress_goes_away_even_after_an_error():
    view = View("notice.html", lambda: {"notice": None})
    with pytest.raises(ZeroDivisionError), view.working("Dealing"):
        assert "Dealing" in view.progress
        raise ZeroDivisionError
    assert view.progress == ""
