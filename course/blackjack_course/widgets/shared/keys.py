"""Single-key shortcuts, which work while the keyboard's focus is on a button in the same frame."""

from collections.abc import Callable, Iterable

import anywidget
import traitlets

from blackjack_course.widgets.shared.rendering import asset


class Keys(anywidget.AnyWidget):
    """Calls `handler(key, action, value)`, with the action and value of the button that has the focus."""

    _esm = asset("keys.js")

    letters = traitlets.Unicode().tag(sync=True)

    def __init__(self, letters: Iterable[str], handler: Callable[[str, str, str], object]) -> None:
        super().__init__(letters="".join(letters), layout={"display": "none"})
        self.on_msg(
            lambda keys, message, buffers: handler(message["key"], message["action"], message["value"])
        )
