"""The widgets of lessons 05 and 07, in JupyterLab, on the lessons' own solutions."""

import pytest
from playwright.sync_api import expect

from support.worked import worked_code

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def notebook(lab):
    cells = [
        worked_code("05-game") + "\nwidgets.game_table(Game, seed=1)",
        worked_code("07-noise") + "\nwidgets.hundred_intervals(edge_interval, seed=1)",
    ]
    with lab.notebook(cells) as notebook:
        yield notebook


def test_a_round_on_the_students_game(notebook):
    widget = notebook.widget("game_table")
    widget.get_by_role("combobox").select_option(label="Dealer ahead on 16")
    expect(widget.get_by_role("group", name="You")).to_contain_text("14")
    widget.get_by_role("button", name="Stand").press("Enter")
    expect(widget.get_by_role("group", name="Dealer")).to_contain_text("25, bust")
    expect(widget.get_by_role("status")).to_have_text("You win 1 bet.")
    assert notebook.overflow(widget) == 0 and notebook.errors() == []


def test_more_rounds_narrow_the_intervals(notebook):
    widget = notebook.widget("hundred_intervals")
    margin = widget.locator('[data-stat="Margin"] strong')
    expect(margin).to_have_text("±6.1", timeout=90_000)
    widget.get_by_role("button", name="10,000 rounds in each").press("Enter")
    expect(margin).to_have_text("±1.9")
    widget.get_by_role("button", name="Another hundred").press("Enter")
    expect(widget.locator('[data-stat="Misses so far"]')).to_contain_text("of 200")
    assert notebook.overflow(widget) == 0 and notebook.errors() == []
