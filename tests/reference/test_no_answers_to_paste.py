"""No function in the checks, the widgets or the given code is an exercise's answer."""

import copy
import importlib
import inspect
import pkgutil
from contextlib import suppress
from functools import cache

import pytest

from blackjack_course import checks, given, mode, widgets
from blackjack_course.checks.diagnosis.judging import _problem
from blackjack_course.checks.running.watchdog import TooSlow, time_limit
from support.checking import exercises, visible_cases
from support.grading import ADVISOR, each_lesson
from support.worked import worked


@cache
def functions():
    names = [
        module.name
        for package in (checks, given, widgets)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        if not {"authoring", "diagnosis", "notebook", "running", "shared"} & set(module.name.split("."))
    ]
    members = [(name, member) for name in names for member in vars(importlib.import_module(name)).values()]
    return [member for name, member in members if inspect.isfunction(member) and member.__module__ == name]


def answers(function, cases):
    with suppress(Exception, TooSlow):
        inspect.signature(function).bind(*cases[0].args)
        with time_limit(0.1):
            return not any(_problem(case, function(*copy.deepcopy(case.args))) for case in cases)
    return False


# Every function gets arguments that were meant for another, and pandas warns of some of them.
@pytest.mark.filterwarnings("ignore:Constructing a DataFrame from a list of sequences")
@each_lesson
def test_no_answer_can_be_pasted(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(mode.VARIABLE, "autograde")
    found = []
    for name in exercises(lesson):
        # Without arguments a call would only build some lesson's cases.
        if cases := [case for case in visible_cases(lesson, name) if case.args and not case.probe]:
            found += [(name, each.__module__, each.__name__) for each in functions() if answers(each, cases)]
    assert found == []


def test_the_search_would_find_one():
    assert answers(worked("01-advisor")["advise"], visible_cases(ADVISOR, "advise"))
