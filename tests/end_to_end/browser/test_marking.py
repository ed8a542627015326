"""The page that `blackjack-teach mark` opens, worked by keyboard alone."""

import pytest
from playwright.sync_api import expect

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
