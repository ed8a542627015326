import builtins
import sys
import threading

import pytest

from blackjack_course.widgets.shared.rendering import render
from blackjack_course.widgets.shared.student import StudentCodeError, StudentFunction


def notice_of(function, *args, **options):
    with pytest.raises(StudentCodeError) as caught:
        StudentFunction(function, "advise", **options)(*args)
    return caught.value.notice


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


def test_input_is_refused_as_in_a_check():
    assert "input() was called" in notice_of(lambda: input()).detail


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


def test_the_line_that_loops_is_blamed_and_not_its_helper():
    def add_up():
        return sum(number for number in range(2000))

    def advise():
        while add_up():
            pass

    assert "in advise" in notice_of(advise, seconds=0.3).detail
