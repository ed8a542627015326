"""axe finds no fault in the widgets, the checks, the marking page or the reports, in light or dark colours."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.editing import SLIP
from support.grading import hand_in, solved
from support.instructor import teach
from support.lab import THEMES
from support.marking import session_at, unmarked  # noqa: F401
from support.term import WRITTEN
from support.widget_answers import ARGUMENTS

pytestmark = [
    pytest.mark.browser,
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("npm"), reason="axe comes from npm"),
]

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


def test_widgets_and_checks(lab):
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


def test_the_marking_page(lab, unmarked):  # noqa: F811
    cells = [f"%cd {unmarked.root}", "from blackjack_grader.marking.page import mark\nmark('01')"]
    with lab.notebook(cells, width=1100) as notebook:
        frame = notebook.page.locator(".bj-marking")
        frame.locator(".bj-work > h3").click()
        notebook.page.keyboard.type("1cA comment.\n")
        expect(frame.locator('[name="mark"]')).to_have_value("5")
        for theme in THEMES:
            notebook.set_theme(theme)
            assert not violations(frame), theme


def test_feedback_the_report_and_an_assistants_page(chromium, unmarked):  # noqa: F811
    hand_in(unmarked, "g", solved(advise=SLIP, **{WRITTEN.name: "Because $1 < 2$."}))
    teach(unmarked, "grade 01")
    session = session_at(unmarked, "g")
    session.toggle(0)
    session.set_comment("Say more.")
    for line in ("grade 01", "report 01", "mark 01 --sheets . --markers Ann"):
        teach(unmarked, line)
    feedback = [f"feedback/{student}/01-advisor/advisor.html" for student in "ag"]
    with chromium.new_page() as page:
        for path in (*feedback, "reports/01-advisor.html", "Ann.html"):
            page.goto((unmarked.root / path).as_uri())
            page.locator("details").evaluate_all("all => all.forEach(one => { one.open = true })")
            for colours in THEMES:
                page.emulate_media(color_scheme=colours)
                assert not violations(page.locator("html")), (path, colours)
