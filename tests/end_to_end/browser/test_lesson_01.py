"""A student works lesson 01 in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from support.grading import ROOT

pytestmark = pytest.mark.browser

TYPED = [
    "def advise(total, upcard):",
    'return "Hit" if total <= 11 or total <= 16 and upcard >= 7 or total == 12 and upcard <= 3 else "Stand"',
]


def test_typing_an_answer_and_moving_the_advice_widget(lab):
    with lab.notebook(ROOT / "release" / "01-advisor" / "advisor.ipynb") as notebook:
        check, tool = notebook.find('check("advise")'), notebook.find("widgets.advice_tool")
        expect(notebook.cell(check)).to_contain_text("not written yet")
        expect(notebook.widget("advice_tool")).to_contain_text("waiting for your advise")

        keyboard = notebook.page.keyboard
        notebook.cell(notebook.find("def advise")).locator(".cm-content").click()
        keyboard.press("ControlOrMeta+a")
        keyboard.type("\n".join(TYPED))
        keyboard.press("Shift+Enter")
        expect(notebook.run_cell(check)).to_contain_text(re.compile(r"all \d+ checks pass"))

        notebook.run_cell(tool)
        widget = notebook.widget("advice_tool")
        expect(widget.locator(".bj-banner")).to_contain_text("Hit")
        widget.get_by_role("slider").first.press("ArrowRight")
        expect(widget.locator(".bj-banner")).to_contain_text("Stand")
        assert notebook.errors() == []


def test_a_slip_is_placed_on_its_line_and_its_trace_unfolds(lab):
    answer = """def low_total(cards):
    total = 0
    for index in range(len(cards) - 1):
        if cards[index] == "A":
            total += 1
        else:
            total += card_value(cards[index])
    return total"""
    imports = "from blackjack_course.checks.hands import check\nfrom blackjack_course.game import card_value"
    with lab.notebook([imports, answer, 'check("low_total")']) as notebook:
        said = notebook.cell(2)
        expect(said).to_contain_text("line 3, for index in range(len(cards) - 1):, the range stops one short")
        expect(said.get_by_text("returns 0")).to_be_hidden()
        said.get_by_text("line by line").click()
        expect(said.get_by_text("returns 0")).to_be_visible()
        assert notebook.errors() == []
