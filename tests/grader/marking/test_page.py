"""What the marking page draws, and which of the browser's messages it acts on."""

from blackjack_grader.marking import page as marking
from support.instructor import given_by_hand
from support.marking import go_to, session_at, set_item_points
from support.pages import PNG_URI, Page


def send(page, action, value="", seen=None, **typed):
    return page.receive(
        {"action": action, "value": value, "seen": seen or page.session.answer.id, "typed": typed}
    )


def test_it_shows_the_students_chart_and_text_but_no_name_until_asked(unmarked):
    page = marking.Page(session_at(unmarked, "a"))
    assert Page(page.work.html).pictures == [PNG_URI] and "A model answer" in page.panel.html
    go_to(page.session, "c")
    send(page, "save", comment="</textarea><script>")
    shown = Page(page.work.html)
    assert "<script>alert(1)</script>" in shown.text and not shown.dangers
    assert "script" not in Page(page.panel.html).tags
    assert "Sample" not in page.work.html + page.bar.html + page.panel.html
    send(page, "names")
    assert "Sample C (c)" in page.work.html


def test_a_key_from_a_tab_that_shows_the_last_answer_does_not_reach_the_next(unmarked):
    page = marking.Page(session_at(unmarked))
    first = page.session.answer.id
    assert send(page, "confirm") and not send(page, "item", "0", seen=first)
    assert given_by_hand(unmarked) == ({}, {})


def test_a_failed_save_stops_the_page_until_it_is_read(unmarked):
    page, gradebook = marking.Page(session_at(unmarked, "a")), unmarked.root / "gradebook.db"
    whole = gradebook.read_bytes()
    gradebook.write_bytes(b"damaged" * 1000)
    send(page, "item", "0")
    gradebook.write_bytes(whole)
    for action in ("item", "confirm"):
        send(page, action, "1")
    send(page, "save", comment="Typed without looking.")
    assert "NOT SAVED" in page.bar.html and "Saved" not in page.panel.html
    assert page.session.answer.student == "a" and given_by_hand(unmarked) == ({}, {})
    send(page, "dismiss")
    send(page, "item", "0")
    assert "NOT SAVED" not in page.bar.html and "Saved" in page.panel.html


def test_a_mistyped_mark_holds_the_answer_until_it_is_typed_again(unmarked):
    page = marking.Page(session_at(unmarked, "a"))
    send(page, "confirm", mark="70")
    assert "out of range" in page.bar.html and page.session.answer.student == "a"
    send(page, "confirm", mark="7")
    assert "NOT SAVED" not in page.bar.html and page.session.answer.student != "a"


def test_a_number_key_is_not_applied_to_a_rubric_that_the_marker_has_not_seen(unmarked):
    page = marking.Page(session_at(unmarked, "a"))
    send(page, "item", "0")
    set_item_points(unmarked, 6, 1, 3)
    send(page, "item", "1")
    assert "The rubric has changed" in page.bar.html and page.session.answer.given.mark == 6
