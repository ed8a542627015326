"""An endless loop is stopped, with threads or without, and the line that loops is blamed."""

import sys
import threading

import pytest

from blackjack_course.checks import Case, Checker
from support.checking import verdict_on

HELPER = "def count(n):\n    while n:\n        n -= 1\n    return n\n"
LOOPS = {
    "around a right helper": HELPER + "def f():\n    while 1 > 0:\n        count(300)",
    "on one line": "def f():\n    while 1 > 0: pass",
    "that swallows errors": "def f():\n    while 1 > 0:\n        try:\n            int(input())\n"
    "        except:\n            print('again')",
}


@pytest.fixture(params=["threads", "no threads"], autouse=True)
def threads(request, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    if request.param == "no threads":
        monkeypatch.setattr(threading.Thread, "start", refuse)


def verdict(code, seconds):
    check = Checker()
    check.exercise("f", seconds=seconds)(lambda: [Case((), 0)])
    return verdict_on(code, "f", check)


@pytest.mark.sweep
@pytest.mark.parametrize("loop", LOOPS)
def test_the_line_that_loops_is_blamed(loop):
    tracer = sys.gettrace()
    said = verdict(LOOPS[loop], 0.3)
    assert "still running" in said.detail and "in f: while 1 > 0" in said.detail
    assert not said.general and sys.gettrace() is tracer


def test_code_that_ends_is_left_alone():
    assert verdict(HELPER + "def f():\n    return count(5000)", 3).status == "passed"
