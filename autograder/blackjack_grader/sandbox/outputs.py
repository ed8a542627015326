"""Inside the worker: takes what a cell shows, in the place of Jupyter's front end."""

import base64
import io
import logging
import re
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher

from blackjack_course.checks.running.calls import CappedOutput
from blackjack_grader.sandbox import wire
from blackjack_grader.sandbox.last_values import as_number


@dataclass
class Output:
    """What one cell showed. `pictures` are in base64, and `value` is its last value if that is a number.

    `stderr` is the last line there that is no warning, and `forbidden` a line that confinement refused.
    """

    printed: CappedOutput = field(default_factory=lambda: CappedOutput(wire.LONGEST_TEXT))
    pictures: list[str] = field(default_factory=list)
    value: float | bool | None = None
    error: str = ""
    stderr: str = ""
    forbidden: str = ""

    def show(self, bundle: dict[str, Any]) -> None:
        picture = bundle.get("image/png") or bundle.get("image/jpeg")
        if picture is None:
            self.printed.write(f"{bundle.get('text/plain', '')}\n")
        elif len(self.pictures) < wire.MOST_PICTURES:
            self.pictures.append(picture if isinstance(picture, str) else base64.b64encode(picture).decode())


class Publisher(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, *args: Any, **options: Any) -> None:
        self.shell.output.show(data)

    def clear_output(self, wait: bool = False) -> None:
        self.shell.output.printed.text, self.shell.output.pictures = "", []


class LastValue(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        pass

    def compute_format_data(self, result: Any) -> Any:
        bundle, metadata = super().compute_format_data(result)
        self.shell.output.value = as_number(result, bundle.get("text/plain", ""))
        return bundle, metadata

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.output.show(format_dict)

    def finish_displayhook(self) -> None:
        self._is_active = False


class _Stdout(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, current: Callable[[], Output]) -> None:
        self._current = current

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        return self._current().printed.write(text)


class _Stderr(_Stdout):
    """Each flush ends one of Jupyter's outputs, and nbgrader's IgnorePattern drops an output as a whole."""

    def __init__(self, current: Callable[[], Output], ignored: str) -> None:
        super().__init__(current)
        self._ignored, self._text = ignored, ""

    def write(self, text: str) -> int:
        self._text = (self._text + text)[-10 * wire.LONGEST_TEXT :]
        return super().write(text)

    def flush(self) -> None:
        text, self._text = self._text, ""
        if text and not (self._ignored and re.search(self._ignored, text)):
            self._current().stderr = text.strip().rpartition("\n")[2] or self._current().stderr or repr(text)


def take_streams(current: Callable[[], Output], ignored_stderr: str) -> Callable[[], None]:
    """Returns the flush for the end of a cell. Warnings are raised and logged as ever, and only not shown."""
    stderr = _Stderr(current, ignored_stderr)
    sys.stdout, sys.stderr = _Stdout(current), stderr
    show_warning, emit = warnings.showwarning, logging.StreamHandler.emit

    def show_unless_here(*args: Any, **options: Any) -> None:
        if sys.stderr is not stderr:
            show_warning(*args, **options)

    def emit_unless_warning(handler: Any, record: logging.LogRecord) -> None:
        if handler.stream is not stderr or record.levelno > logging.WARNING:
            emit(handler, record)

    warnings.showwarning = show_unless_here
    logging.StreamHandler.emit = emit_unless_warning  # type: ignore[method-assign, assignment]
    return stderr.flush
