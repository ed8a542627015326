"""The page that `blackjack-teach mark` opens, worked by keyboard alone."""

import pytest
from playwright.sync_api import expect

from blackjack_grader.model import stored
from support.instructor import given_by_hand
from support.marking import MarkingLab, unmarked  # noqa: F401

pytestmark = pytest.mark.browser

# Holds back all that the page sends to the kernel, until `letGo` is called.
HOLD = """() => {
    const send = WebSocket.prototype.send, held = [];
    WebSocket.prototype.send = function (message) { held.push([this, message]) };
    window.letGo = () => {
        WebSocket.prototype.send = send;
        for (const [socket, message] of held) socket.send(message);
    };
}"""


def test_a_class_is_marked_by_keyboard_and_a_failed_save_is_loud(chromium, unmarked):  # noqa: F811
    with MarkingLab(unmarked.root, "01") as server, chromium.new_page() as page:
        assert page.request.get(f"{server.url}/api/contents").status == 403
        frame = server.start_marking(page)
        mark, alarm, keys = frame.locator('[name="mark"]'), frame.locator(".bj-alarm:visible"), page.keyboard

        def moves_on(typed):
            before = frame.locator(".bj-panel").get_attribute("data-seen")
            keys.type(typed)
            expect(frame.locator(".bj-panel")).not_to_have_attribute("data-seen", before)

        # Letters in a comment are not keys of the page, or of JupyterLab.
        moves_on("13cadd 2 full hands\n\n")
        moves_on("2q\n")
        keys.type("m70\n")
        expect(alarm).to_contain_text("out of range")
        moves_on("m7\n")

        page.evaluate(HOLD)
        keys.type("a")
        expect(alarm).to_contain_text("NOT SAVED YET")
        page.evaluate("letGo()")
        expect(alarm).to_have_count(0)
        expect(mark).to_have_value("10")
        keys.type("u")
        expect(mark).to_have_value("")
        moves_on("0f\n")
        moves_on("a\n")
        expect(frame).to_contain_text("6 of 6 marked")
        moves_on("v")
        expect(mark).to_have_value("0")
        expect(frame).not_to_contain_text("Sample")
        keys.type("n")
        expect(frame.locator(".bj-work > h3")).to_contain_text("Sample")

    marks, comments = given_by_hand(unmarked)
    given = sorted((mark, comments.get(place, "")) for place, (mark, _, _) in marks.items())
    assert given == [(0, ""), (2, "add 2 full hands"), (7, ""), (8, "add 2 full hands"), (10, "")]


def test_keys_that_are_typed_ahead_keep_their_meaning_and_two_tabs_agree(chromium, unmarked):  # noqa: F811
    with MarkingLab(unmarked.root, "01") as server, chromium.new_page() as page:
        frame = server.start_marking(page)
        keys, unused = page.keyboard, frame.locator(".bj-unused")
        expect(page.locator('[data-id="nbgrader-create_assignemnt"]')).to_have_count(1)

        # The comment is begun before its answer is drawn, and finished after.
        page.evaluate(HOLD)
        keys.type("1\nca fair answer\n2\nm4\ncan unfinx")
        keys.press("Backspace")
        page.evaluate("letGo()")
        expect(frame.locator('[name="comment"]:focus')).to_have_value("an unfin")
        keys.type("ished one\n3")
        expect(frame.locator('[name="mark"]')).to_have_value("3")

        # What follows a failure was meant for another answer.
        page.evaluate(HOLD)
        keys.type("m70\nacnot for this one\n")
        page.evaluate("letGo()")
        expect(unused).to_have_count(2)
        expect(unused.last).to_have_value("not for this one")
        keys.type("x")
        expect(unused).to_have_count(0)

        # A second tab shows the same widget, once the notebook has been saved.
        keys.press("Control+s")
        saved = unmarked.root / stored.FOLDER / "mark-01-advisor.ipynb"
        for _ in range(600):
            if "widget-view" in saved.read_text("utf-8"):
                break
            page.wait_for_timeout(50)
        with chromium.new_page() as other:
            other.goto(server.link(""))
            second = other.locator(".bj-marking[tabindex]")
            for view, key, mark in ((second, "1", "8"), (frame, "2", "10"), (second, "1", "5")):
                view.press(key)
                expect(view.locator('[name="mark"]')).to_have_value(mark)

    marks, comments = given_by_hand(unmarked)
    given = sorted((mark, comments.get(place, "")) for place, (mark, _, _) in marks.items())
    assert given == [(2, "a fair answer"), (4, ""), (5, ""), (5, "an unfinished one")]
