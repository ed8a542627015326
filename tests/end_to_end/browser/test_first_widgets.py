"""The widgets of lessons 00 to 04, worked from the keyboard in real JupyterLab."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.lab import button, stat

pytestmark = pytest.mark.browser

SET_UP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from support.widget_answers import *
from blackjack_course import game, widgets
"""
WIDGETS = {
    "play_a_hand": "seed=1",
    "advice_tool": "advise",
    "decision_grid": "stands_on_16",
    "hand_builder": "aces_always_high, game.is_soft, game.is_natural",
    "dealer_steps": "dealer_turn, seed=3",
    "settling_estimate": "seeded_bust_rate(1)",
    "table_stages": "card_values, running_sums, ignores_aces, unwritten, final_results, seed=1",
}
CELLS = [
    SET_UP,
    'widgets.show_cards(["A", "10", "Q"])',
    *(f"widgets.{name}({arguments})" for name, arguments in WIDGETS.items()),
    "# spare",
    "# last",
]
SPARE = len(CELLS) - 2


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.notebook(CELLS) as notebook:
        yield notebook
        assert notebook.errors() == []


def test_show_cards(notebook):
    cards = notebook.cell(1).locator(".jp-OutputArea").get_by_role("img")
    expect(cards).to_have_count(3)
    expect(cards.last).to_have_accessible_name(re.compile("queen of"))


def test_play_a_hand_moves_the_focus_from_a_button_that_becomes_disabled(notebook):
    widget = notebook.widget("play_a_hand")
    expect(widget.get_by_role("img", name="face-down card")).to_be_visible()
    button(widget, "Stand").press("Enter")
    expect(widget.get_by_role("status")).to_have_text(re.compile("You win|You lose|A tie"))
    expect(button(widget, "Stand")).to_be_disabled()
    expect(button(widget, "Deal again")).to_be_focused()
    notebook.page.keyboard.press("Space")
    expect(widget.get_by_role("status")).to_contain_text("Hit or stand?")
    expect(button(widget, "Hit")).to_be_focused()


def test_advice_tool(notebook):
    widget = notebook.widget("advice_tool")
    expect(widget.get_by_role("status")).to_have_text("You should: Hit")
    slider = widget.get_by_role("slider").first
    slider.press("ArrowUp")
    expect(widget.get_by_role("status")).to_have_text("You should: Stand")
    expect(widget).to_contain_text('advise(17, 10) returned "Stand"')
    expect(slider).to_be_focused()
    expect(slider).to_have_accessible_name("Your total")


def test_decision_grid(notebook):
    widget = notebook.widget("decision_grid")
    expect(widget).to_contain_text("5 cells differ from advisor.")
    button(widget, "15 against 9: Hit").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        notebook.page.keyboard.press(key)
    expect(widget).to_contain_text("16 against 10: you say Stand, advisor says Hit.")
    notebook.page.keyboard.press("Tab")
    expect(button(widget, "What does it cost?")).to_be_focused()
    notebook.page.keyboard.press("Enter")
    expect(stat(widget, "The differences cost")).to_have_text("$0.59")


def test_hand_builder(notebook):
    widget = notebook.widget("hand_builder")
    expect(stat(widget, "Your is_soft")).to_have_text("True")
    button(widget, "Add K").press("Enter")
    expect(stat(widget, "Your hand_total")).to_have_text("27")
    expect(widget).to_contain_text("hand_total should give 17 for this hand.")
    button(widget, "A K").click()
    expect(stat(widget, "Your is_natural")).to_have_text("True")


def test_dealer_steps(notebook):
    widget = notebook.widget("dealer_steps")
    button(widget, "An ace drops to 1").press("Enter")
    button(widget, "Next card").press("Enter")
    expect(widget).to_contain_text("Soft 16: your dealer draws.")
    button(widget, "Play to the end").press("Enter")
    expect(widget).to_contain_text("followed the rule at every step")


def test_settling_estimate(notebook):
    widget = notebook.widget("settling_estimate")
    expect(stat(widget, "Hands dealt")).to_have_text("100")
    button(widget, "Deal up to 10,000 hands").press("Enter")
    expect(stat(widget, "Hands dealt")).to_have_text("10,000")
    expect(stat(widget, "Exact")).to_have_text("28.36%")
    expect(
        widget.get_by_role("img", name=re.compile(r"After 10,000 hands the estimate is 2[789]"))
    ).to_be_visible()
    expect(widget.get_by_role("progressbar")).to_have_count(0)


def test_table_stages(notebook):
    widget = notebook.widget("table_stages")
    expect(widget).to_contain_text("168 of 1,000 rows are not right yet.")
    first = widget.locator(".bj-cards th").inner_text()
    button(widget, "Next wrong row").press("Enter")
    expect(widget.locator(".bj-cards th")).not_to_have_text(first)
    expect(widget.locator('[data-stage="best_totals"]')).to_contain_text("should be")
    expect(widget).to_contain_text("A number with a line through it")
    button(widget, "4 Reached, not written").press("Enter")
    expect(widget).to_contain_text("is waiting for your")


@pytest.mark.parametrize(("theme", "light_text"), [("dark", True), ("light", False)])
def test_every_widget_fits_the_pane_and_follows_the_theme(notebook, theme, light_text):
    notebook.set_theme(theme)
    for name in WIDGETS:
        widget = notebook.widget(name)
        colour = widget.locator(".bj-heading strong").evaluate("text => getComputedStyle(text).color")
        assert (int(re.search(r"\d+", colour)[0]) > 128) == light_text, name
        assert notebook.overflow(widget) == 0, name


def test_keys_in_a_widget_are_not_commands_but_shift_enter_is(notebook):
    cell = notebook.run_cell(SPARE, "widgets.play_a_hand(seed=1)")
    button(cell, "Hit").focus()
    for key in ("d", "d", "ArrowDown"):
        notebook.page.keyboard.press(key)
    expect(button(cell, "Hit")).to_be_focused()
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(len(CELLS))
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.cell(SPARE + 1)).to_have_class(re.compile("jp-mod-active"))


def test_an_endless_loop_behind_a_slider_is_stopped_and_shown(notebook):
    source = """def advise(total, upcard):
    while total == 17: pass
    return "Hit"
widgets.advice_tool(advise)"""
    cell = notebook.run_cell(SPARE, source)
    cell.get_by_role("slider").first.press("ArrowRight")
    output = cell.locator(".bj")
    expect(output).to_contain_text("advise(17, 10) was still running after 2 seconds")
    expect(output).to_contain_text("at line 2 of the cell, in advise: while total == 17: pass")
    cell.get_by_role("slider").first.press("ArrowLeft")
    expect(output).to_contain_text("You should: Hit")
