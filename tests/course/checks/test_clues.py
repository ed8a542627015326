"""The diagnoses that serve every exercise name a slip only when a failing case shows it."""

import pytest

from blackjack_course.checks import Case, Checker, Hint, Problem
from support.checking import verdict_on

CARDS = (["K", "10"],)


def said(code, args, expected, **options):
    check = Checker()
    check.exercise("f", **options)(lambda: [Case(args, expected)])
    return verdict_on(code, "f", check)


@pytest.mark.parametrize(
    ("code", "args", "expected", "words"),
    [
        ("def f(c):\n    t = 0\n    for x in c:\n        t =+ 10\n    return t", CARDS, 20, "`+=`"),
        ("def f(t):\n    t =- 10\n    return t", (25,), 15, "`-=`"),
        ("def f(r):\n    return r == ['J', 'Q']", ("J",), True, "use `in`"),
        ("def f(r):\n    return r in range(2, 11)", ("7",), True, "a range holds numbers"),
        ("def f(c):\n    return c[1] == 10", CARDS, True, "text never equals a number"),
        ("def f(u):\n    return bool(u == 4 or 5)", (9,), False, "whole comparison"),
        ("def f(u):\n    return u == (4 or 5)", (5,), True, "is just `a`"),
        ("def f(x):\n    return x ** 1/2", (9,), 3, "square root"),
        ("def f(x):\n    return x ^ 2", (3,), 9, "a power is written"),
        ("def f(t):\n    if t.isdigit:\n        return 1\n    return 0", ("a",), 0, "`isdigit()`"),
        ("def f(t):\n    return t.strip", ("a ",), "a", "`strip()`"),
        ("def g():\n    return 0\ndef f():\n    return 1 if g else 0", (), 0, "`g(...)`"),
        ("def f(t):\n    t.strip()\n    return t", ("a ",), "a", "keep the result"),
        ("def f(c):\n    c = c.append('2')\n    return c", ([],), ["2"], "gives back None"),
        ("def f(c):\n    for x in c:\n        return 10", CARDS, 20, "first pass"),
        (
            "seen = [1]\ndef f(x):\n    seen.append(x)\n    return seen",
            (2,),
            [2],
            "from one call to the next",
        ),
        ("n = 1\ndef f():\n    global n\n    n = n + 1\n    return n", (), 1, "from one call to the next"),
        ("def f(x, seen=[1]):\n    seen.append(x)\n    return seen", (2,), [2], "from one call to the next"),
        ("def g():\n    return 1\ndef f():\n    return g == 1", (), True, "`g(...)`"),
        ("def g():\n    return 1\ndef f():\n    total = g\n    return total + 1", (), 2, "Where you set it"),
        ("def g():\n    return 1\ndef f():\n    g = g()\n    return g", (), 1, "hides the function"),
        ("def f():\n    return sqrt(4)", (), 2, "`math.sqrt`"),
        ("def f():\n    return np.sqrt(4)", (), 2, "`import numpy as np`"),
        ("def f(t):\n    return t =< 4", (1,), True, "write `<=`"),
        ("def f(t):\n    if t:\n        pass\n    else t > 1:\n        pass", (1,), True, "`elif`"),
        ("def f():\n    return Hit", (), "Hit", 'needs quotes: "Hit"'),
        ("def f():\n    return true", (), True, "`True`"),
        ("def f(total):\n    return totl", (1,), 1, "Did you mean `total`?"),
        ("def f():\n    import no_such_library", (), 1, "the library `no_such_library`"),
        ("def f():\n    return round(1 / 3, 2)", (), 1 / 3, "it is rounded"),
        (
            "class P:\n    def __init__(self):\n        self.total = 0\n    def total(self):\n        return 1\n"
            "def f():\n    return P().total()",
            (),
            1,
            "hides the method",
        ),
    ],
)
def test_a_slip_is_named(code, args, expected, words):
    verdict = said(code, args, expected)
    assert words in verdict.hint and "\n  Hint: " in str(verdict)


@pytest.mark.parametrize(
    "code",
    [
        "def f(c):\n    value = +1\n    return value",
        "def f(c):\n    return c == ['A', 'K']",
        "def f(c):\n    return len(c) in range(5)",
        "def f(c):\n    if not c:\n        return c == 4 or 5\n    return 0",
        "def f(c):\n    for x in c:\n        if x == 'K':\n            continue\n        return 0",
        "def f(c):\n    try:\n        int(c[1])\n    except ValueError:\n        pass\n    return 0",
        "def f(c):\n    text = c[0]\n    text.strip()\n    return 0",
        "known = {}\ndef f(c):\n    known[1] = 2\n    return 0",
        "n = 5\ndef f(c):\n    n = 0\n    n += 1\n    return n",
        "def f(c):\n    c.append('2')\n    pop = c.pop\n    return len(pop())",
    ],
)
def test_innocent_code_is_not_accused(code):
    verdict = said(code, CARDS, 20, hints=[Hint("read the table.")])
    assert str(verdict).endswith("\n  Things to check: read the table.")


def test_evidence_comes_before_advice():
    hints = [
        Hint("advice"),
        Hint("no evidence", lambda miss: miss.got == 2),
        Hint("named", lambda miss: miss.got == 1),
    ]
    assert said("def f():\n    return 1", (), 0, hints=hints).hint == "named"
    guess = said("def f():\n    return 1", (), lambda got: Problem("is off.", "guess", general=True))
    assert (guess.hint, guess.general) == ("guess", True)


def test_a_hint_can_read_the_students_helpers():
    hints = [Hint("found", lambda miss: "return 41" in miss.source)]
    assert said("def g():\n    return 41\ndef f():\n    return g()", (), 42, hints=hints).hint == "found"
