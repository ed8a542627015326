"""`make docs` finds every link's target, and its site can be searched with no server and no network."""

import pytest
from playwright.sync_api import expect

from support.grading import command
from support.lab import chromium, stays_on_loopback  # noqa: F401
from support.paths import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A link to a missing page, heading or picture is a warning, and so is a page that the README does not list."""
    out = tmp_path_factory.mktemp("manual")
    command("sphinx-build", "--quiet", "--fail-on-warning", "--conf-dir", "docs", ".", out, cwd=ROOT)
    return out


def test_the_reference_is_filled_in(site):
    assert "--no-hold-unmarked" in (site / "docs/commands.html").read_text("utf-8")
    api = (site / "docs/api.html").read_text("utf-8")
    for name in ("game.Rules", "engine.simulate", "widgets.casino_table", "checks.Case"):
        assert f'id="blackjack_course.{name}"' in api


@pytest.mark.browser
def test_the_search_finds_a_page(site, chromium):  # noqa: F811
    with chromium.new_page() as page:
        page.goto((site / "index.html").as_uri())
        page.get_by_placeholder("Search").fill("late penalty")
        page.keyboard.press("Enter")
        page.locator("#search-results").get_by_role("link", name="Set deadlines").first.click()
        expect(page.locator("h1")).to_contain_text("Set deadlines and late penalties")
