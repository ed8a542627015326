"""What every widget's frame does in JupyterLab: the keyboard, double clicks, and the end of its kernel."""

import json

import pytest
from playwright.sync_api import expect

from support.lab import PANEL, button, stat

pytestmark = pytest.mark.browser

# The table opens with two 8s against a 6.
CELLS = ["from blackjack_course import widgets\nwidgets.casino_table(seed=1311)", "# below", "# last"]
LINE = "A table to play at. Run this cell to see the widget."


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.notebook(CELLS) as notebook:
        yield notebook


def fresh_table(notebook):
    notebook.run_cell(0)
    table = notebook.widget("casino_table")
    expect(table.locator(".bj-banner")).to_contain_text("two 8s against 6")
    return table


@pytest.mark.parametrize("part", [".bj-motto", ".bj-heading", '[data-stat="Bankroll"]'])
def test_a_click_anywhere_gives_the_table_the_keys(notebook, part):
    table = fresh_table(notebook)
    hint = button(table, "Double").locator("kbd")
    expect(hint).to_be_hidden()
    expect(table.get_by_text("Click the table to use keys.")).to_be_visible()
    table.locator(part).click()
    expect(hint).to_be_visible()
    for key in "dd":
        notebook.page.keyboard.press(key)
    expect(stat(table, "Won or lost")).not_to_have_text("$0")
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(len(CELLS))
    notebook.cell(1).locator(".cm-content").click()
    expect(hint).to_be_hidden()


@pytest.mark.parametrize("answered_between", [False, True])
def test_a_double_click_on_stand_stands_one_hand(notebook, answered_between):
    table = fresh_table(notebook)
    banner, stand = table.locator(".bj-banner"), button(table, "Stand")
    button(table, "Split").click()
    expect(banner).to_contain_text("Hand 1 has")
    if answered_between:
        stand.click()
        expect(banner).to_contain_text("Hand 2 has")
        notebook.page.mouse.down(click_count=2)
        notebook.page.mouse.up(click_count=2)
    else:
        stand.evaluate("button => { button.click(); button.click() }")
    # The kernel answers in order, so this answer comes after that to any second Stand.
    button(table, "Value of each play").click()
    expect(table.locator(".bj-best")).to_be_visible()
    expect(banner).to_contain_text("Hand 2 has")


def test_without_its_kernel_a_widget_says_to_run_the_cell(notebook):
    table = fresh_table(notebook)
    page, line = notebook.page, notebook.page.get_by_text(LINE)
    expect(line).to_be_hidden()
    notebook.command("docmanager:save")
    assert "widget-view" in json.dumps(json.loads(notebook.path.read_text(encoding="utf-8"))["cells"][0])

    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
    expect(line).to_be_visible()
    expect(table).to_be_hidden()

    page.reload()
    error = page.get_by_text("Error displaying widget: model not found")
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    expect(line).to_be_visible()

    expect(fresh_table(notebook)).to_be_visible()
    expect(line).to_be_hidden()
