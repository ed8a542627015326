"""Python's own functions, and those of our dependencies, that reach outside without telling an audit hook."""

import _imp
import errno
import functools
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

# By module. A module that has copied a function from another is listed too.
_REFUSED = {
    "_cffi_backend": "FFI load_library",
    "_dbm": "open",
    "_gdbm": "open",
    "_posixshmem": "shm_open shm_unlink",
    "_posixsubprocess": "fork_exec",
    "_tkinter": "create",
    "os": "mkfifo mknod",
    "posix": "mkfifo mknod",
    "readline": "append_history_file read_history_file read_init_file write_history_file",
    "subprocess": "_fork_exec",
    "zmq.backend.cython._zmq": "Context",
}
_SQLITE_MODULES = ("_sqlite3", "sqlite3", "sqlite3.dbapi2")
_SQLITE_OK, _SQLITE_DENY, _SQLITE_ATTACH = 0, 1, 24


def refused(what: str, path: Any = None) -> PermissionError:
    """The same error as the system's layers give, so that a library which can do without carries on."""
    return PermissionError(errno.EACCES, f"During grading, code may not {what}", *([path] if path else []))


@functools.cache
def refusal(what: str) -> Any:
    """Raises when it is called. It is a class, since it may stand in for one that a library extends."""

    class Refusal:
        def __new__(cls, *args: Any, **options: Any) -> NoReturn:
            raise refused(what)

    return Refusal


def guard_functions(may_write: Callable[[Any], bool]) -> None:
    """In the modules that are loaded now, and in each native module that is loaded later."""
    for name in (*_REFUSED, *_SQLITE_MODULES):
        if module := sys.modules.get(name):
            _guard(module)
    execute, access = _imp.exec_dynamic, os.access

    def execute_and_guard(module: ModuleType) -> int:
        status = execute(module)
        _guard(module)
        return status

    def honest_access(path: Any, mode: int, **options: Any) -> bool:
        # Told that it may write in a folder that refuses it, Windows' tempfile tries new names for hours.
        return access(path, mode, **options) and (not mode & os.W_OK or may_write(path))

    # Python calls them alike for a module that is built in, and for one that is a file of its own.
    _imp.exec_dynamic = _imp.exec_builtin = execute_and_guard
    os.access = honest_access


def _guard(module: ModuleType) -> None:
    name = getattr(module, "__name__", "")
    for function in _REFUSED.get(name, "").split():
        if hasattr(module, function):
            setattr(module, function, refusal(f"use {name}.{function}"))
    if name in _SQLITE_MODULES:
        module.connect = _without_attach(module.connect)  # type: ignore[attr-defined]


def _without_attach(connect: Callable[..., Any]) -> Callable[..., Any]:
    """SQL's ATTACH and VACUUM INTO open any file that they name."""

    def authorise(action: int, file: str | None, *details: Any) -> int:
        return _SQLITE_DENY if action == _SQLITE_ATTACH and file not in ("", ":memory:") else _SQLITE_OK

    @functools.wraps(connect)
    def guarded(*args: Any, **options: Any) -> Any:
        connection = connect(*args, **options)
        connection.set_authorizer(authorise)
        return connection

    return guarded
