import threading

import pytest

from blackjack_course.errors import InputError
from blackjack_course.widgets.shared import view as views
from blackjack_course.widgets.shared.view import View, controls
from support.views import send


@pytest.fixture
def view(monkeypatch):
    """A view that is on the page, and does one piece of a job in each turn."""
    monkeypatch.setattr(views, "TURN_SECONDS", 0)
    view = View("notice.html", lambda: {"notice": None})
    controls(view)
    return view


def job(done, name, error=None):
    for piece in (1, 2):
        done.append(f"{name}{piece}")
        yield piece, 2
        if error:
            raise error


def test_a_control_on_another_thread_waits(view):
    order = []
    control = threading.Thread(target=view.act, args=(order.append, "control"))

    def first():
        control.start()
        control.join(0.1)
        order.append("first")

    view.act(first)
    control.join()
    assert order == ["first", "control"]


def test_progress_goes_away_even_after_an_error(view):
    with pytest.raises(ZeroDivisionError), view.working("Dealing"):
        assert "Dealing" in view.progress
        raise ZeroDivisionError
    assert view.progress == ""


def test_only_the_latest_job_runs_and_only_once_for_each_turn(view):
    done, turns = [], []
    for name in "abc":
        view.act(view.start, "Dealing", job(done, name))
        turns.append(view.turn)
    # Two pages may show one view, and then both ask.
    for turn in turns + turns:
        send(view, turn=turn)
    assert done == ["c1"] and "50%" in view.progress
    while view.progress:
        send(view, turn=view.turn)
    assert done == ["c1", "c2"]


def test_stop_ends_a_job(view):
    done = []
    view.act(view.start, "Dealing", job(done, "a"))
    send(view, turn=view.turn)
    send(view, action="stop", value="")
    send(view, turn=view.turn)
    assert (done, view.progress) == (["a1"], "")


@pytest.mark.parametrize(("error", "said"), [(KeyboardInterrupt(), False), (InputError("Too many."), True)])
def test_an_interrupt_or_bad_input_ends_a_job(view, error, said):
    view.act(view.start, "Dealing", job([], "a", error))
    for _ in range(2):
        send(view, turn=view.turn)
    assert view.progress == "" and ("Too many." in view.notice) == said
