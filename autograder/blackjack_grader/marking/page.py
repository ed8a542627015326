"""The marking page: a widget, in a notebook of one cell."""

from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import ipywidgets
import traitlets

from blackjack_course.errors import InputError
from blackjack_course.widgets.shared.view import View, show
from blackjack_grader.marking.rendering import asset, render
from blackjack_grader.marking.session import FILTERS, MarkingSession, paragraphs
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

    # The id of the last message, and whether it was carried out. It is set after the panes are drawn.
    reply = traitlets.Dict().tag(sync=True)


class Page:
    def __init__(self, session: MarkingSession) -> None:
        self.session, self.failure, self.news = session, "", ""
        self._typing_failed = False
        self.work = Pane("work.html", lambda: {"session": session})
        self.bar, self.panel = (Pane(name, self._context) for name in ("bar.html", "panel.html"))
        self._anywhere: dict[str, Callable[[str], object]] = {
            "confirm": lambda _: session.confirm(),
            "skip": lambda _: session.skip(),
            "back": lambda _: session.back(),
            "undo": lambda _: session.undo(),
            "names": lambda _: session.toggle_names(),
            "filter": session.set_filter,
            "question": session.choose_question,
        }
        self._on_an_answer: dict[str, Callable[[str], object]] = {
            "item": lambda place: session.toggle(int(place)),
            "all": lambda _: session.tick_all(),
            "none": lambda _: session.tick_none(),
            "reuse": lambda place: session.toggle_comment(int(place)),
            "flag": lambda _: session.toggle_flag(),
        }

    def receive(self, message: Mapping[str, Any]) -> bool:
        """Returns whether it was carried out. If not, the browser sets aside the keys that were typed after it.

        `seen` is the answer that was on the screen, and `typed` what its boxes held that was not saved yet.
        """
        action, typed = message["action"], message["typed"]
        # Another tab may have moved on to the next answer.
        if message["seen"] != self._seen:
            return False
        # A quick marker's next key would otherwise wipe the failure away unread.
        if self.failure and action != "dismiss" and not (typed and self._typing_failed):
            return False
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
        return not (self.failure or self.news)

    def _act(self, action: str, value: str, typed: Mapping[str, str]) -> None:
        session, items = self.session, self.session.question.rubric.items
        session.follow_source()
        if session.answer and "comment" in typed:
            session.set_comment(typed["comment"])
        if session.answer and "mark" in typed:
            session.set_mark(typed["mark"])
        self._typing_failed = False
        if session.question.rubric.items != items:
            if action in self._on_an_answer:
                raise InputError("The rubric has changed. Look at its items, and try again.")
            self.news = NEW_RUBRIC
        elif handler := self._anywhere.get(action) or (session.answer and self._on_an_answer.get(action)):
            handler(value)

    @property
    def _seen(self) -> str:
        return self.session.answer.id if self.session.answer else ""

    def _context(self) -> dict[str, Any]:
        answer = self.session.answer
        return {
            "session": self.session,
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
    page, keyboard = Page(MarkingSession(course, course.lesson(lesson))), Keyboard()

    def receive(widget: Keyboard, message: Mapping[str, Any], buffers: object) -> None:
        keyboard.reply = {"id": message["id"], "done": page.receive(message)}

    keyboard.on_msg(receive)
    panes = ipywidgets.Box([page.work, page.panel], _dom_classes=["bj-panes"])
    show("marking", f"Marking {page.session.lesson.name}", "", page.bar, panes, keyboard)
