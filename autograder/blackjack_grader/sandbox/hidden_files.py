"""Inside the worker: keeps a student's code from the files that only hidden tests use.

A test may hand such a file's name to an answer, so data can be opened while a test runs. A module never can.
"""

import errno
import os
import sys
import traceback
from collections.abc import Collection
from typing import Any

_FILE_EVENTS = {"open": 1, "os.remove": 1, "os.truncate": 1, "os.rename": 2, "os.link": 2, "os.symlink": 2}


class HiddenFiles:
    """`names` are paths from the worker's folder, and `own` the file names of the student's cells."""

    def __init__(self, names: Collection[str] = (), own: Collection[str] = ()) -> None:
        self.is_testing = False
        self._paths, self._own = {os.path.normcase(os.path.abspath(name)) for name in names}, own
        if names:
            sys.addaudithook(self._look)

    def _look(self, event: str, args: tuple[Any, ...]) -> None:
        for path in args[: _FILE_EVENTS.get(event, 0)]:
            if (
                isinstance(path, int)
                or os.path.normcase(os.path.abspath(os.fsdecode(path))) not in self._paths
            ):
                continue
            if self.is_testing and not os.fsdecode(path).endswith(".py"):
                continue
            if any(frame.f_code.co_filename in self._own for frame, _ in traceback.walk_stack(None)):
                raise PermissionError(errno.EACCES, "This file belongs to the hidden tests", path)
