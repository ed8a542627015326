import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

ANSWERS = """\
from blackjack_course import widgets

def should_split(value, upcard):
    return value in (8, 11)

def settle_split(hands, dealer):
    return 3
"""


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.notebook(
        [ANSWERS, "widgets.split_explorer(should_split, None, settle_split, seed=1)"]
    ) as notebook:
        yield notebook


def test_choosing_a_pair_and_dealing_a_split_from_the_keyboard(notebook):
    widget = notebook.widget("split_explorer")
    verdict = widget.locator('[data-part="verdict"]')
    expect(widget.locator('[data-stat="Split"] strong')).to_have_text("+0.406")
    expect(verdict).to_contain_text("✓ Your rule splits")

    widget.get_by_role("button", name="8, 8 against 6").press("ArrowDown")
    notebook.page.keyboard.press("Enter")
    expect(verdict).to_contain_text("✗ Your rule does not split")
    expect(widget.get_by_role("combobox").first).to_have_value("9, 9")

    widget.get_by_role("combobox").last.select_option("7")
    expect(verdict).to_contain_text(re.compile("worse.*✓ Your rule does not split", re.DOTALL))

    widget.get_by_role("button", name="Deal a split").press("Enter")
    expect(widget.get_by_role("group", name="Hand 2")).to_be_visible()
    expect(widget).to_contain_text("settle_split says +3")
    assert notebook.overflow(widget) == 0 and notebook.errors() == []
