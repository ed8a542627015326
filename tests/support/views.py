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

    def press(self, action, value=""):
        for view in self.views:
            view.press(action, str(value))

    def set(self, description, value):
        (control,) = (part for part in self.parts if getattr(part, "description", "") == description)
        control.value = value


def _walk(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _walk(child)
