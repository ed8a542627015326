"""A probe for programs that ask questions."""

import builtins
import io
import sys
from collections import deque
from collections.abc import Callable
from typing import Any, NoReturn

from blackjack_course.checks.authoring.stand_ins import patch_globals

MOST_KEPT = 2000
MOST_LINES = 20


class _OutOfAnswers(BaseException):
    pass


class _Screen(io.TextIOBase):
    """Keeps the end of what is printed and, however much else there is, the lines that hold certain words."""

    encoding = "utf-8"

    def __init__(self, words: str) -> None:
        self.end, self._words, self._open_line = "", words.lower(), ""
        self._lines: deque[str] = deque(maxlen=MOST_LINES)

    def write(self, text: str) -> int:
        self.end = (self.end + text)[-MOST_KEPT:]
        lines, _, rest = (self._open_line + text).rpartition("\n")
        if self._words and self._words in lines.lower():
            for line in lines.split("\n"):
                self._keep(line)
        self._open_line = rest[-MOST_KEPT:]
        return len(text)

    def found(self) -> list[str]:
        self._keep(self._open_line)
        self._open_line = ""
        return list(self._lines)

    def _keep(self, line: str) -> None:
        start = line.lower().find(self._words)
        if self._words and start >= 0:
            self._lines.append(line[start : start + MOST_KEPT])


def _leave(code: object = None) -> NoReturn:
    raise SystemExit(code)


def converse(program: Callable[[], Any], typed: list[str], looking_for: str = "") -> dict[str, Any]:
    """Run `program`, typing these lines for it. `asked` exceeds their number if it wanted more.

    `found` holds each printed line from `looking_for` onwards, whatever its capitals.
    """
    screen, returned = _Screen(looking_for), None
    prompts: list[str] = []

    def answer(prompt: object = "") -> str:
        prompts.append(str(prompt)[:MOST_KEPT])
        if len(prompts) > len(typed):
            raise _OutOfAnswers
        return typed[len(prompts) - 1]

    # A notebook's own exit() would shut its kernel down.
    with patch_globals(program, exit=_leave, quit=_leave):
        before = builtins.input, sys.stdout, sys.stderr
        builtins.input, sys.stdout, sys.stderr = answer, screen, screen
        try:
            returned = program()
        except _OutOfAnswers:
            pass
        except SystemExit as stop:
            if isinstance(stop.code, str):
                print(stop.code)
        finally:
            builtins.input, sys.stdout, sys.stderr = before
    return {
        "printed": screen.end,
        "found": screen.found(),
        "asked": len(prompts),
        "prompts": prompts,
        "returned": returned,
    }
