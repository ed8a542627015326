"""The marking page: a widget, in a notebook of one cell."""

from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import ipywidgets
import traitlets

from blackjack_course.errors import InputError
from blackjack_course.widgets.shared.view import View, show
from blackjack_grader.marking.desk import FILTERS, Desk, paragraphs
from blackjack_grader.marking.rendering import asset, render
from blackjack_grader.model.course import Course

COMMENT_KEYS = "QWERTY"


class Pane(View):
    def fill(self, template: str, context: Mapping[str, Any]) -> str:
        return render(template, **context)


class Keyboard(anywidget.AnyWidget):
    """Sends the page's keys, clicks and typing, and raises an alarm if one is not answered."""

    _esm = asset("keyboard.js")
    _css = asset("marking.css")

    answered = traitlets.Int().tag(sync=True)


class Page:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.failure, self.news = desk, "", ""
        self.work = Pane("work.html", lambda: {"desk": desk})
        self.bar, self.panel = (Pane(name, self._context) for name in ("bar.html", "panel.html"))
        self._anywhere: dict[str, Callable[[str], object]] = {
            "confirm": lambda _: desk.confirm(),
            "skip": lambda _: desk.skip(),
            "back": lambda _: desk.back(),
            "undo": lambda _: desk.undo(),
            "names": lambda _: desk.toggle_names(),
            "filter": desk.set_filter,
            "question": desk.choose_question,
        }
        self._on_an_answer: dict[str, Callable[[str], object]] = {
            "item": lambda place: desk.toggle(int(place)),
            "all": lambda _: desk.tick_all(),
            "none": lambda _: desk.tick_none(),
            "reuse": lambda place: desk.toggle_comment(int(place)),
            "flag": lambda _: desk.toggle_flag(),
        }

    def receive(self, message: Mapping[str, Any]) -> None:
        """`seen` is the answer that was on the screen, and `typed` what its boxes held that was not saved yet."""
        # A key that set out before the next answer was drawn is not meant for that one.
        if message["seen"] != self._seen:
            return
        self.failure = self.news = ""
        try:
            self._act(message["action"], message["value"], message["typed"])
        except InputError as error:
            self.failure = str(error)
        except Exception as error:
            # Raised from here, it would only reach JupyterLab's log.
            self.failure = f"{type(error).__name__}: {error}"
        for pane in (self.work, self.bar, self.panel):
            pane.refresh()

    def _act(self, action: str, value: str, typed: Mapping[str, str]) -> None:
        desk = self.desk
        items = desk.question.rubric.items
        if desk.follow_source() and desk.question.rubric.items != items:
            self.news = "The rubric has changed, and the ticked marks have followed it."
            if action == "item":
                raise InputError("The rubric has changed. Look at its items, and try again.")
        if desk.answer:
            if "comment" in typed:
                desk.set_comment(typed["comment"])
            if "mark" in typed:
                desk.set_mark(typed["mark"])
        if handler := self._anywhere.get(action) or (desk.answer and self._on_an_answer.get(action)):
            handler(value)

    @property
    def _seen(self) -> str:
        return self.desk.answer.id if self.desk.answer else ""

    def _context(self) -> dict[str, Any]:
        answer = self.desk.answer
        return {
            "desk": self.desk,
            "seen": self._seen,
            "failure": self.failure[:1].upper() + self.failure[1:],
            "news": self.news,
            "filters": FILTERS,
            "comment_keys": COMMENT_KEYS,
            "in_comment": paragraphs(answer.given.comment) if answer else [],
        }


def mark(lesson: str) -> None:
    """Show the marking page of a lesson, in a notebook that lies anywhere in the course folder."""
    course = Course.open()
    page, keyboard = Page(Desk(course, course.lesson(lesson))), Keyboard()

    def receive(widget: Keyboard, message: Mapping[str, Any], buffers: object) -> None:
        page.receive(message)
        keyboard.answered = message["number"]

    keyboard.on_msg(receive)
    panes = ipywidgets.Box([page.work, page.panel], _dom_classes=["bj-panes"])
    show("marking", f"Marking {page.desk.lesson.name}", "", page.bar, panes, keyboard)
