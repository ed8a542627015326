"""Operates a widget without a browser."""

import html
import re
from unittest import mock

from blackjack_course.widgets.shared import view as views


class Shown:
    """Calls a widget, and holds what it displayed."""

    def __init__(self, widget, *args, **options):
        with mock.patch.object(views, "display") as display:
            assert widget(*args, **options) is None
        self.parts = list(_walk(display.call_args.args[0]))
        self.views = [part for part in self.parts if isinstance(part, views.View)]

    @property
    def html(self):
        return "".join(view.html + view.notice for view in self.views)

    @property
    def text(self):
        """The words on show, without those in cards and charts."""
        words = re.sub(r"<svg.*?</svg>|<[^>]+>", " ", self.html, flags=re.DOTALL)
        return " ".join(html.unescape(words).split())

    def press(self, action, value="", *, wait=True):
        for view in self.views:
            view.press(action, str(value))
        if wait:
            self.wait()

    def set(self, description, value, *, wait=True):
        self.control(description).value = value
        if wait:
            self.wait()

    def control(self, description):
        (control,) = (part for part in self.parts if getattr(part, "description", "") == description)
        return control

    def key(self, key, action="", value=""):
        for view in self.views:
            if key in view.shortcuts:
                send(view, key=key, action=action, value=value)

    @property
    def busy(self):
        return any(view.progress for view in self.views)

    def give_turn(self):
        for view in self.views:
            send(view, turn=view.turn)

    def wait(self):
        """Ask for turns, as the page does, until no job is left."""
        while self.busy:
            self.give_turn()


def send(view, **message):
    """A message from the page."""
    view._handle_custom_msg(message, [])


def _walk(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _walk(child)
