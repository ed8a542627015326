"""A widget on the page: a frame, ipywidgets controls, and views that redraw from a template."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display
from markupsafe import escape

from blackjack_course.errors import InputError
from blackjack_course.widgets.shared.rendering import asset, render
from blackjack_course.widgets.shared.student import Notice, StudentCodeError

PROGRESS_SECONDS = 0.1
CALCULATING = "Working through every possible round…"
STARTING = "Starting the simulator. The first time takes longer…"


def _notice_page(error: StudentCodeError | InputError) -> str:
    notice = error.notice if isinstance(error, StudentCodeError) else Notice("wrong", str(error))
    return str(render("notice.html", notice=notice))


class View(anywidget.AnyWidget):
    """Shows `template` filled in with `context()`, and does so afresh after every action.

    The page is patched in place, so focus and scrolling survive. Buttons belong in the template, because
    an ipywidgets button drops the keyboard's focus when it is disabled. The stylesheet named like the
    template, if there is one, comes too.
    """

    _esm = asset("view.js")
    _css = asset("cards.css") + asset("look.css") + asset("plot.css") + asset("play_values.css")

    html = traitlets.Unicode().tag(sync=True)
    notice = traitlets.Unicode().tag(sync=True)
    progress = traitlets.Unicode().tag(sync=True)
    stylesheet = traitlets.Unicode().tag(sync=True)

    def __init__(self, template: str, context: Callable[[], Mapping[str, Any]] = dict) -> None:
        super().__init__(stylesheet=asset(template.replace(".html", ".css")))
        self._template, self._context = template, context
        self._actions: dict[str, Callable[..., object]] = {}
        # JupyterLab may serve a control on a second thread while the widget's cell is still on its first
        # calculation, whose late result would then replace the newer one.
        self._turn = threading.RLock()
        self.on_msg(lambda view, message, buffers: self.press(message["action"], message["value"]))
        self.refresh()

    def on(self, action: str, handler: Callable[..., object]) -> None:
        """Call `handler` when a button of this action is pressed, with the button's value if it has one."""
        self._actions[action] = handler

    def watch(self, *controls: ipywidgets.ValueWidget, then: Callable[[], object] = lambda: None) -> None:
        """Call `then` and redraw whenever one of `controls` changes."""
        for control in controls:
            control.observe(lambda change: self.act(then), names="value")

    def press(self, action: str, value: str = "") -> None:
        # A quick second press can set out before the page learns that its button is disabled or gone.
        button = f'data-action="{escape(action)}" data-value="{escape(value)}" aria-disabled="false"'
        if button in self.html:
            self.act(self._actions[action], *([value] if value else []))

    def act(self, handler: Callable[..., object], *args: Any) -> None:
        """Call `handler` and redraw. A student's fault or bad input becomes a notice under the view."""
        notice = ""
        with self._turn:
            try:
                handler(*args)
            except (StudentCodeError, InputError) as error:
                notice = _notice_page(error)
            self.refresh(notice)

    def refresh(self, notice: str = "") -> None:
        try:
            html = str(render(self._template, **self._context()))
        except (StudentCodeError, InputError) as error:
            html = _notice_page(error)
        with self.hold_sync():
            self.html, self.notice = html, notice

    @contextmanager
    def working(self, label: str) -> Iterator[Callable[[float, float], None]]:
        """Show a progress bar during the block, which may call what it is given with `(done, total)`."""
        last = time.monotonic()

        def report(done: float, total: float) -> None:
            nonlocal last
            if time.monotonic() - last >= PROGRESS_SECONDS:
                last = time.monotonic()
                self.progress = str(render("progress.html", label=label, done=done, total=total))

        self.progress = str(render("progress.html", label=label, done=0, total=0))
        try:
            yield report
        finally:
            self.progress = ""


def controls(*children: ipywidgets.Widget) -> ipywidgets.Box:
    """A row of ipywidgets controls that wraps in a narrow pane."""
    return ipywidgets.Box(children).add_class("bj-controls")


def show(name: str, title: str, question: str, *children: ipywidgets.Widget) -> None:
    """Display `children` under a heading, in a frame with the classes `bj` and `bj-NAME`."""
    heading = View("heading.html", lambda: {"title": title, "question": question})
    display(_Frame([heading, *children], title).add_class("bj").add_class(f"bj-{name}"))


class _Frame(ipywidgets.VBox):
    def __init__(self, children: list[ipywidgets.Widget], title: str) -> None:
        self._title = title
        super().__init__(children)

    def __repr__(self) -> str:
        """What a saved notebook shows in the widget's place."""
        return f"{self._title}: run this cell to see the widget."
