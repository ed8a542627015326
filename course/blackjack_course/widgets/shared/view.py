"""A widget on the page: a frame, ipywidgets controls, and views that redraw from a template."""

import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display
from markupsafe import escape

from blackjack_course.errors import InputError
from blackjack_course.widgets.shared.jobs import Job, complete
from blackjack_course.widgets.shared.outdated import watch_answers
from blackjack_course.widgets.shared.rendering import asset, render
from blackjack_course.widgets.shared.student import Notice, StudentCodeError, notice_for

# A job gives the kernel back this often, so that Stop, the controls and other cells get their turn.
TURN_SECONDS = 0.2
CALCULATING = "Working through every possible round…"
STARTING = "Starting the simulator. The first time takes longer…"


def _notice_page(error: StudentCodeError | InputError) -> str:
    return str(render("notice.html", notice=notice_for(error)))


class View(anywidget.AnyWidget):
    """Shows `template` filled in with `context()`, and again after every action.

    The page is patched in place, so focus and scrolling survive. Buttons belong in the template, because
    an ipywidgets button drops the keyboard's focus when it is disabled. The stylesheet named like the
    template, if there is one, comes too.

    Nothing is sent until the view is put in a frame. Do its first calculation before `show`: then it
    arrives whole, in one message.
    """

    _esm = asset("view.js")
    _css = asset("cards.css") + asset("look.css") + asset("plot.css") + asset("play_values.css")

    html = traitlets.Unicode().tag(sync=True)
    notice = traitlets.Unicode().tag(sync=True)
    progress = traitlets.Unicode().tag(sync=True)
    stylesheet = traitlets.Unicode().tag(sync=True)
    shortcuts = traitlets.Unicode().tag(sync=True)
    # Counts the redraws, so that the page knows when a press has been answered.
    revision = traitlets.Int().tag(sync=True)
    # While there is a job, the page answers each new number by asking for that turn.
    turn = traitlets.Int().tag(sync=True)

    def __init__(self, template: str, context: Callable[[], Mapping[str, Any]] = dict) -> None:
        self._framed = False
        super().__init__(stylesheet=asset(template.replace(".html", ".css")))
        self._template, self._context = template, context
        self._actions: dict[str, Callable[..., object]] = {"stop": self._stop}
        self._job: Job[object] | None = None
        self._job_label, self._stopped = "", False
        # JupyterLab can be set to serve controls on a second thread.
        self._lock = threading.RLock()
        self.on_msg(lambda view, message, buffers: self._receive(message))
        self.refresh()

    def open(self) -> None:
        if self._framed:
            super().open()

    @property
    def model_id(self) -> str:
        """ipywidgets asks for this when the view is put in a box or displayed."""
        if not self._framed:
            self._framed = True
            self.open()
        return super().model_id

    def on(self, action: str, handler: Callable[..., object]) -> None:
        """Call `handler` when a button of this action is pressed, with the button's value if it has one."""
        self._actions[action] = handler

    def on_keys(self, letters: Iterable[str], handler: Callable[[str, str, str], object]) -> None:
        """Call `handler(key, action, value)` for these keys, while the keyboard's focus is in the frame.

        The action and value are those of the button that has the focus, or empty.
        """
        self.shortcuts, self._on_key = "".join(letters), handler

    def watch(self, *controls: ipywidgets.ValueWidget, then: Callable[[], object] = lambda: None) -> None:
        """Call `then` and redraw whenever one of `controls` changes."""
        for control in controls:
            control.observe(lambda change: self.act(then), names="value")

    def press(self, action: str, value: str = "") -> None:
        # A quick second press can set out before the page learns that its button is disabled or gone.
        button = f'data-action="{escape(action)}" data-value="{escape(value)}" aria-disabled="false"'
        if button in self.html or button in self.progress:
            self.act(self._actions[action], *([value] if value else []))

    def act(self, handler: Callable[..., object], *args: Any) -> None:
        """Call `handler` and redraw. A student's fault or bad input becomes a notice under the view."""
        notice = ""
        with self._lock:
            try:
                handler(*args)
            except (StudentCodeError, InputError) as error:
                notice = _notice_page(error)
            finally:
                self.refresh(notice)

    def refresh(self, notice: str = "") -> None:
        try:
            html = self.fill(self._template, {"stopped": self._stopped, **self._context()})
        except (StudentCodeError, InputError) as error:
            html = _notice_page(error)
        with self.hold_sync():
            self.html, self.notice = html, notice
            self.revision += 1
            if not self._job:
                self.progress = ""

    def fill(self, template: str, context: Mapping[str, Any]) -> str:
        """A view whose templates are in another package overrides this."""
        return str(render(template, **context))

    @contextmanager
    def working(self, label: str) -> Iterator[None]:
        """Say what is going on during a calculation that is short, or that cannot be cut into pieces."""
        if not self._framed:
            with _waiting_line(label):
                yield
            return
        self.progress = str(render("progress.html", label=label, done=0, total=0, can_stop=False))
        try:
            yield
        finally:
            self.progress = ""

    def start(self, label: str, job: Job[object]) -> None:
        """From a handler, begin `job` in place of any other. It gets a progress bar and a Stop button.

        Meanwhile the template's `bj-figures` are hidden. If the job does not reach its end, the template is
        given `stopped`. Before the view is shown, the whole job is done at once.
        """
        self._stopped = False
        if not self._framed:
            with _waiting_line(label):
                complete(job)
            return
        self._job, self._job_label = job, label
        self._ask_for_turn(0, 0)

    def _ask_for_turn(self, done: int, total: int) -> None:
        page = render("progress.html", label=self._job_label, done=done, total=total, can_stop=True)
        with self.hold_sync():
            self.progress = str(page)
            self.turn += 1

    def _take_turn(self, job: Job[object]) -> None:
        end = time.monotonic() + TURN_SECONDS
        try:
            for done, total in job:
                if time.monotonic() >= end:
                    self._ask_for_turn(done, total)
                    return
        except BaseException as error:
            self._stop()
            self.refresh(_notice_page(error) if isinstance(error, StudentCodeError | InputError) else "")
            if not isinstance(error, StudentCodeError | InputError | KeyboardInterrupt):
                raise
        else:
            self._job = None
            self.refresh()

    def _stop(self) -> None:
        self._job, self._stopped = None, True

    def _receive(self, message: Mapping[str, Any]) -> None:
        with self._lock:
            if "turn" in message:
                # A request for an earlier turn is for settings that have changed since.
                if self._job and message["turn"] == self.turn:
                    self._take_turn(self._job)
            elif "key" in message:
                self._on_key(message["key"], message["action"], message["value"])
            else:
                self.press(message["action"], message["value"])


@contextmanager
def _waiting_line(label: str) -> Iterator[None]:
    """A line under the cell, for as long as there is no widget to show."""
    line = uuid.uuid4().hex
    display({"text/html": str(render("waiting.html", label=label))}, raw=True, display_id=line)
    try:
        yield
    finally:
        display({"text/html": str(render("waiting.html", label=""))}, raw=True, display_id=line, update=True)


def controls(*children: ipywidgets.Widget) -> ipywidgets.Box:
    """A row of ipywidgets controls that wraps in a narrow pane."""
    return ipywidgets.Box(children, _dom_classes=["bj-controls"])


def show(
    name: str, title: str, question: str, *children: ipywidgets.Widget, answers: Sequence[Any] = ()
) -> None:
    """Display `children` under a heading, in a frame with the classes `bj` and `bj-NAME`.

    While any of the student's `answers` is out of date, a notice stands in place of the children.
    """
    heading = View("heading.html", lambda: {"title": title, "question": question})
    frame = _Frame([heading, *children], _dom_classes=["bj", f"bj-{name}"])

    def mark(notice: Notice | None) -> None:
        heading.notice = str(render("notice.html", notice=notice)) if notice else ""
        (frame.add_class if notice else frame.remove_class)("bj-outdated")

    watch_answers(name, answers, mark)
    display({"text/html": str(render("placeholder.html", title=title))}, raw=True)
    display(frame)


class _Frame(ipywidgets.VBox):
    def __repr__(self) -> str:
        # Where widgets cannot be drawn, the placeholder has said all there is to say.
        return ""
