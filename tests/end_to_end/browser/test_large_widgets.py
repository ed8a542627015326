"""The widgets that run on the engine, worked by mouse and keyboard in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from blackjack_course.engine import house_edge, play_values, textbook
from blackjack_course.game import Rules, read_chart
from support.lab import button, stat

pytestmark = pytest.mark.browser

SET_UP = """
from blackjack_course import widgets
from blackjack_course.widgets.shared import view

def timid(total, upcard):
    return "Hit" if total <= 11 or (total == 12 and upcard >= 7) else "Stand"

def unwritten(total, upcard):
    raise NotImplementedError
"""
WIDGETS = {
    "casino_table": "seed=1311",
    "card_advice": "",
    "chart_editor": "",
    "strategy_comparison": '{"basic": "basic", "timid": timid, "unwritten": unwritten}, seed=1',
    "bankroll_paths": "seed=1",
}
CELLS = [SET_UP, *(f"widgets.{name}({arguments})" for name, arguments in WIDGETS.items()), "# last"]
LAST = len(CELLS) - 1


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.notebook(CELLS) as notebook:
        yield notebook
        assert notebook.errors() == []
        # A shortcut that reached JupyterLab would have added or deleted a cell.
        expect(notebook.page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(len(CELLS))


def type_keys(notebook, keys):
    for key in keys.split():
        notebook.page.keyboard.press(key)


def test_splitting_and_doubling_with_the_coach(notebook):
    table = notebook.widget("casino_table")
    banner = table.locator(".bj-banner")
    expect(banner).to_have_text("You have two 8s against 6. What will you do?")
    button(table, "Value of each play").click()
    expect(table.locator(".bj-best")).to_contain_text("Split")
    expect(table.locator(".bj-best")).to_contain_text(f"{play_values(['8', '8'], 6)['Split']:+.4f}")
    type_keys(notebook, "p c")
    expect(table.locator(".bj-notice")).to_contain_text("Split with two 8s against 6 was the best play.")
    expect(stat(table, "Bankroll")).to_have_text("$180")
    button(table, "Hit").focus()
    type_keys(notebook, "ArrowRight ArrowRight Enter")
    values = play_values(["8", "J"], 6, after_split=True)
    cost = 10 * (values["Stand"] - values["Double"])
    expect(table.locator(".bj-notice")).to_contain_text(f"cost ${cost:.2f} on average. Stand was best.")
    type_keys(notebook, "s")
    expect(banner).to_have_text("Each hand is settled alone. You lose $30.")
    expect(stat(table, "Bankroll")).to_have_text("$170")
    button(table, "$25").press("Space")
    type_keys(notebook, "n")
    expect(table.get_by_role("group", name="Bet", exact=True).first).to_contain_text("$25")


def test_advice_for_two_different_16s(notebook):
    advice = notebook.widget("card_advice")
    banner = advice.locator(".bj-banner")
    expect(banner).to_have_text("Hit is best. It beats Stand by 0.0063 bets.")
    button(advice, "Clear").click()
    button(advice, "Add 4").focus()
    type_keys(notebook, "Enter ArrowRight Enter ArrowRight ArrowRight Enter")
    expect(banner).to_contain_text("Stand is best.")
    button(advice, "Dealer shows 6").click()
    advice.get_by_label("Decks").select_option("1")
    value = play_values(["4", "5", "7"], 6, Rules(decks=1))["Stand"]
    expect(advice.locator(".bj-best")).to_contain_text(f"−{-value:.4f}")


def test_editing_saving_and_loading_a_chart(notebook):
    editor, file = notebook.widget("chart_editor"), notebook.path.parent / "mine.csv"
    edge, notice = stat(editor, "Exact house edge"), editor.locator(".bj-notice")
    expect(edge).to_have_text(f"{house_edge('textbook'):.4%}")
    button(editor, "hard 16 against 10: Hit").click()
    first = textbook().with_code("hard 16", 10, "S")
    expect(edge).to_have_text(f"{house_edge(first):.4%}")
    type_keys(notebook, "ArrowUp ArrowLeft d d")
    second = first.with_code("hard 15", 9, "Ds")
    expect(edge).to_have_text(f"{house_edge(second):.4%}")
    expect(button(editor, "hard 15 against 9: Double, else stand; the textbook says Hit")).to_be_focused()
    expect(editor.locator(".bj-step")).to_have_text("Hard 15 against 9: Hit → Double, else stand.")
    type_keys(notebook, "Tab")
    expect(button(editor, "The next play")).to_be_focused()

    editor.get_by_label("File").fill(file.name)
    type_keys(notebook, "Tab Enter")
    expect(notice).to_contain_text("Saved mine.csv.")
    type_keys(notebook, "u u Enter")
    expect(notice).to_contain_text("mine.csv already exists")
    assert read_chart(file) == second
    button(editor, "Keep both").click()
    expect(editor.get_by_label("File")).to_have_value("mine-2.csv")
    assert (read_chart(file), read_chart(file.with_stem("mine-2"))) == (second, first)

    editor.get_by_label("File").fill(file.name)
    button(editor, "Load").click()
    expect(edge).to_have_text(f"{house_edge(second):.4%}")
    editor.get_by_label("A natural pays").press("ArrowUp")
    editor.get_by_label("Dealer hits soft 17").press("Space")
    expect(edge).to_have_text(f"{house_edge(second, Rules(payout=1.2, hit_soft_17=True)):.4%}")


def test_more_rounds_rank_the_students_strategy(notebook):
    comparison = notebook.widget("strategy_comparison")
    expect(comparison.locator(".bj-notice")).to_contain_text("This is waiting for your unwritten.")
    expect(comparison.locator('[data-strategy="timid"]')).to_contain_text(f"{house_edge('conservative'):.2%}")
    expect(stat(comparison, "Can you rank them?")).to_have_text("Not yet")
    for rounds in ("100,000", "1,000,000"):
        comparison.get_by_role("slider").press("ArrowRight")
        expect(comparison.locator("figcaption")).to_contain_text(f"after {rounds} rounds")
    expect(stat(comparison, "Can you rank them?")).to_have_text("Yes")
    expect(comparison.locator('[data-strategy="basic"]')).to_contain_text("±0.19")
    intervals = comparison.locator('[data-mark="Intervals"]')
    expect(intervals).to_have_count(2)
    button(comparison, "timid").click()
    # Playwright waits for an attribute, but fails at once while the locator still finds two elements.
    expect(intervals).to_have_count(1)
    expect(intervals).to_have_attribute("data-label", "timid")


def test_a_long_run_can_be_stopped_and_the_latest_settings_win(notebook):
    comparison = notebook.widget("strategy_comparison")
    caption, slider = comparison.locator("figcaption"), comparison.get_by_role("slider")
    # One piece in each turn, so that the run is long on any machine.
    notebook.run_cell(LAST, "usual, view.TURN_SECONDS = view.TURN_SECONDS, 0")
    slider.press("End")
    expect(comparison.locator(".bj-progress")).to_contain_text("Playing 1,000,000,000 rounds")
    expect(caption).to_be_hidden()
    button(comparison, "Stop").press("Enter")
    expect(comparison).to_contain_text("Stopped, so there are no figures for these settings.")
    expect(comparison.locator("progress")).to_have_count(0)
    expect(comparison).to_be_focused()
    button(comparison, "Deal again").click()
    expect(button(comparison, "Stop")).to_be_visible()
    slider.press("Home")
    notebook.run_cell(LAST, "view.TURN_SECONDS = usual")
    expect(caption).to_contain_text("after 1,000 rounds")
    expect(caption).to_be_visible()
    expect(comparison.locator("progress")).to_have_count(0)


def test_the_martingale_ruins_and_slips_cost(notebook):
    paths = notebook.widget("bankroll_paths")
    expect(stat(paths, "Chance of ruin")).to_have_text(re.compile(r"^[0-2]\.\d%$"))
    expect(paths.locator("polyline")).to_have_count(30)
    button(paths, "Flat").focus()
    type_keys(notebook, "ArrowRight Enter")
    expect(stat(paths, "Chance of ruin")).to_have_text(re.compile(r"^(7[89]|8\d)\.\d%$"))
    button(paths, "Count-led").click()
    seats, slips = paths.get_by_role("slider").all()
    seats.press("ArrowRight")
    slips.press("End")
    expect(paths.locator(".bj-runs tr").nth(1)).to_contain_text("Count-led 2 seats, 10% slips")
    expect(paths.locator(".bj-verdict")).to_contain_text("The house has the advantage")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_each_fits_a_narrow_pane_and_takes_the_themes_colours(notebook, theme):
    notebook.set_theme(theme)
    for name in WIDGETS:
        widget = notebook.widget(name)
        assert notebook.overflow(widget) == 0, name
        expect(widget).to_have_css(
            "background-color", "rgb(17, 17, 17)" if theme == "dark" else "rgb(255, 255, 255)"
        )
