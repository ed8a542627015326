"""axe finds no fault in any widget, or in what the checks show, in either theme."""

import shutil
from pathlib import Path

import pytest

from support.axe import violations
from support.lab import THEMES
from support.widget_answers import ARGUMENTS

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SET_UP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from support.widget_answers import *
from blackjack_course import widgets
from blackjack_course.checks.advisor import check
"""
WITH_MISTAKES = {
    "decision_grid": "stands_on_16",
    "hand_builder": "aces_always_high",
    "table_stages": "card_values, running_sums, ignores_aces, unwritten, final_results",
}
CHECKS = 'zone = lambda total: "Safe"\ncheck("zone")\ncheck.hint()\ncheck.progress()\ncard_value("K")'


def test_axe_finds_nothing(lab):
    if not shutil.which("npm"):
        pytest.skip("axe comes from npm")
    calls = {name: WITH_MISTAKES.get(name, f"*ARGUMENTS[{name!r}]") for name in ARGUMENTS}
    widgets = (f"widgets.{name}({arguments})" for name, arguments in calls.items())
    with lab.notebook([SET_UP, CHECKS, 'widgets.show_cards(["A", "10"])', *widgets]) as notebook:
        parts = {name: notebook.widget(name) for name in calls}
        parts |= {index: notebook.cell(index).locator(".jp-OutputArea") for index in (1, 2)}
        found = []
        for theme in THEMES:
            notebook.set_theme(theme)
            found += [f"{name}, {theme}: {line}" for name, part in parts.items() for line in violations(part)]
    assert not found, "\n".join(found)
