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
NEW_RUBRIC = "The rubric has changed. Ticked marks have followed it, or are flagged if it has a new item."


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
        self._typing_failed = False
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
        action, typed = message["action"], message["typed"]
        # A key that set out before the next answer was drawn is not meant for that one.
        if message["seen"] != self._seen:
            return
        # A quick marker's next key would otherwise wipe the failure away unread.
        if self.failure and action != "dismiss" and not (typed and self._typing_failed):
            return
        self.failure, self.news, self._typing_failed = "", "", bool(typed)
        try:
            self._act(action, message["value"], typed)
        except InputError as error:
            self.failure = str(error)
        except Exception as error:
            # Raised from here, it would only reach JupyterLab's log.
            self.failure = f"{type(error).__name__}: {error}"
        for pane in (self.work, self.bar, self.panel):
            pane.refresh()

    def _act(self, action: str, value: str, typed: Mapping[str, str]) -> None:
        desk, items = self.desk, self.desk.question.rubric.items
        desk.follow_source()
        if desk.answer and "comment" in typed:
            desk.set_comment(typed["comment"])
        if desk.answer and "mark" in typed:
            desk.set_mark(typed["mark"])
        self._typing_failed = False
        if desk.question.rubric.items != items:
            if action in self._on_an_answer:
                raise InputError("The rubric has changed. Look at its items, and try again.")
            self.news = NEW_RUBRIC
        elif handler := self._anywhere.get(action) or (desk.answer and self._on_an_answer.get(action)):
            handler(value)

    @property
    def _seen(self) -> str:
        return self.desk.answer.id if self.desk.answer else ""

    def _context(self) -> dict[str, Any]:
        answer = self.desk.answer
        return {
            "desk": self.desk,
            "seen": self._seen,
            "failure": self.failure and f"{self.failure[0].upper()}{self.failure[1:].removesuffix('.')}.",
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
