"""Limits what one cell shows. Each piece is a message to the page, and a flood of them freezes it."""

import time
from collections import deque
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from pyodide_kernel import stdout_stream
from pyodide_kernel.display import LiteDisplayPublisher, LiteStream

MOST_WRITES = 2_000  # print("a") makes two: the text, and the end of the line.
MOST_CHARACTERS = 100_000
MOST_DISPLAYS = 200
LAST_WRITES, LONGEST_LAST_WRITE = 40, 200
# What the page needs to draw, in seconds. A cell that redraws its output waits for it.
SECONDS_A_WRITE, SECONDS_A_DISPLAY = 0.002, 0.02

TOO_MUCH = (
    "\n[This cell has shown too much, so the rest is hidden. If it does not end, press the stop button ■.]\n"
)
THE_END = "[Its last lines were:]\n"

_write, _publish, _clear = LiteStream.write, LiteDisplayPublisher.publish, LiteDisplayPublisher.clear_output


def install() -> None:
    shell: Any = InteractiveShell.instance()
    limit = OutputLimit(shell)
    shell.events.register("pre_run_cell", lambda _: limit.reset())
    shell.events.register("post_run_cell", lambda _: limit.finish())
    LiteStream.write = lambda stream, text: limit.write(stream, text)
    shell.display_pub.publish, shell.display_pub.clear_output = limit.publish, limit.clear


class OutputLimit:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.reset()

    def reset(self) -> None:
        self._writes = self._characters = self._displays = 0
        self._warned = False
        self._last: deque[str] = deque(maxlen=LAST_WRITES)

    def write(self, stream: Any, text: str) -> int:
        room = MOST_CHARACTERS - self._characters if self._writes < MOST_WRITES else 0
        if shown := text[:room]:
            self._writes += 1
            self._characters += len(shown)
            _write(stream, shown)
        if len(text) > room:
            self._last.append(text[max(room, len(text) - LONGEST_LAST_WRITE) :])
            self._hide()
        return len(text)

    def publish(self, *args: Any, update: bool = False, **options: Any) -> None:
        if update:
            time.sleep(SECONDS_A_DISPLAY)
        elif self._displays == MOST_DISPLAYS:
            return self._hide()
        else:
            self._displays += 1
        _publish(self._shell.display_pub, *args, update=update, **options)

    def clear(self, wait: bool = False) -> None:
        time.sleep(self._writes * SECONDS_A_WRITE + max(self._displays, 1) * SECONDS_A_DISPLAY)
        self.reset()
        _clear(self._shell.display_pub, wait)

    def finish(self) -> None:
        if self._last:
            last = "".join(self._last)
            self._note(THE_END + (last.partition("\n")[2] or last))  # The first line may lack its start.
        self.reset()

    def _hide(self) -> None:
        # IPython keeps all that is printed, which would fill the memory.
        self._shell.history_manager.outputs.clear()
        if not self._warned:
            self._warned = True
            self._note(TOO_MUCH)

    def _note(self, text: str) -> None:
        _write(stdout_stream, text)
