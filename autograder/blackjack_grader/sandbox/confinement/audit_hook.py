"""The layer that works everywhere: Python tells a hook what it is about to do, and the hook may refuse.

It lives in the student's own process, so an expert can take it apart. Native code does not ask it.
"""

import ctypes
import errno
import functools
import os
import socket
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from types import FrameType
from typing import Any
from urllib.parse import unquote

from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.sandbox.confinement import unaudited
from blackjack_grader.sandbox.confinement.policy import Policy

_REFUSED = {
    "start or signal a process": """
        os.exec os.fork os.forkpty os.kill os.killpg os.posix_spawn os.spawn os.startfile os.system pty.spawn
        subprocess.Popen sys.remote_exec cpython.PyInterpreterState_New
        _winapi.CreateProcess _winapi.OpenProcess _winapi.TerminateProcess
    """,
    "make a link": "os.link os.symlink _winapi.CreateJunction",
    "change the system": """
        resource.prlimit resource.setrlimit socket.sethostname syslog.syslog
        _winapi.CreateFile _winapi.CreateNamedPipe winreg.CreateKey winreg.DeleteKey
        winreg.DeleteValue winreg.LoadKey winreg.SaveKey winreg.SetValue
    """,
    "load native code": "sqlite3.enable_load_extension sqlite3.load_extension",
}
_NETWORK = "__new__ bind connect getaddrinfo gethostbyaddr gethostbyname getnameinfo sendmsg sendto"
_CTYPES = """
    PyObj_FromPtr addressof cdata cdata/buffer dlsym dlsym/handle memoryview_at string_at wstring_at
"""
_SOCKET_PAIR = socket.socketpair.__code__
_CAST = ctypes._cast_addr  # type: ignore[attr-defined]
_CTYPES_FOLDER = os.path.dirname(ctypes.__file__)
# The first argument of each is the path that changes.
_CHANGES = "chflags chmod chown mkdir remove removexattr rmdir setxattr utime"
_WRITING_FLAGS = (
    os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC | getattr(os, "O_TEMPORARY", 0)
)


def prepare(policy: Policy) -> Callable[[str], None]:
    """What it returns installs the hook for good: Python has no way to remove one."""
    guard = _Guard(policy)
    checks: dict[str, Callable[..., None]] = {
        **{event: unaudited.refusal(what) for what, events in _REFUSED.items() for event in events.split()},
        **{f"socket.{event}": _use_socket for event in _NETWORK.split()},
        **{f"ctypes.{event}": guard.use_ctypes for event in _CTYPES.split()},
        **{f"os.{event}": guard.change for event in _CHANGES.split()},
        "open": guard.open,
        "os.listdir": guard.read,
        "os.scandir": guard.read,
        "os.chdir": guard.enter,
        "os.truncate": lambda path, length: guard.open(path, "w", 0),
        "os.rename": guard.rename,
        "_winapi.CopyFile2": guard.copy,
        "winreg.ConnectRegistry": lambda computer, key: _use_socket() if computer else None,
        "sqlite3.connect": guard.connect,
        "import": lambda name, file, *search: guard.load(file) if file else None,
        "os.add_dll_directory": guard.load,
        "ctypes.dlopen": guard.load_by_ctypes,
        # Since Python 3.14 a cast is such a call, and NumPy makes those from native code, which has no frame.
        "ctypes.call_function": lambda address, args: None if address == _CAST else guard.use_ctypes(),
    }

    def hook(event: str, args: tuple[Any, ...]) -> None:
        # This runs at every id() and sys._getframe(), so it must be quick to let an event pass.
        if event in checks:
            checks[event](*args)

    def install(scratch: str) -> None:
        guard.keep_to(scratch)
        unaudited.guard_functions(guard.is_in_scratch)
        sys.addaudithook(hook)

    return install


class _Guard:
    """Events do not say which folder a relative path starts from. So the working folder and every open folder
    are kept inside the scratch folder, where there are no links, and such a path can leave it only by `..`.
    """

    def __init__(self, policy: Policy) -> None:
        self._rules = [(_comparable(str(path)), allowed) for path, allowed in reversed(policy.rules)]
        self._is_library_code = functools.cache(lambda file: os.path.isabs(file) and self._is_library(file))

    def keep_to(self, scratch: str) -> None:
        self._top = os.path.realpath(scratch)
        self._scratch = _comparable(self._top)

    def is_in_scratch(self, path: Any) -> bool:
        name = os.fsdecode(path)
        # On Windows a plain name may be a device, or be on another drive.
        if os.name == "posix" and not name.startswith("/") and not _goes_up(name):
            return True
        return _comparable(os.path.realpath(name)).startswith(self._scratch)

    def _is_library(self, path: Any) -> bool:
        real = _comparable(os.path.realpath(os.fsdecode(path)))
        if real.startswith(self._scratch) or f"{os.sep}{SECRET_PACKAGE}{os.sep}" in real:
            return False
        return next((allowed for folder, allowed in self._rules if real.startswith(folder)), False)

    def open(self, path: Any, mode: str | None, flags: int) -> None:
        if isinstance(path, int) or os.fsdecode(path) == os.devnull:
            return
        # Only os.open gives no mode, and only it can open a folder or start from one.
        if mode is None and (os.path.isdir(path) or _goes_up(path)):
            self.change(path)
        elif flags & _WRITING_FLAGS or set(mode or "") & set("wax+"):
            self._write(path)
        else:
            self.read(path)

    def read(self, path: Any) -> None:
        if path is None or isinstance(path, int) or self.is_in_scratch(path) or self._is_library(path):
            return
        # Libraries look for their settings here and there, and expect this error where there are none.
        if not os.path.exists(path):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        raise unaudited.refused("read outside its own folder", path)

    def _write(self, path: Any) -> None:
        if not self.is_in_scratch(path):
            raise unaudited.refused("write outside its own folder", path)

    def change(self, path: Any, *details: Any) -> None:
        # An open file may be a library's.
        if isinstance(path, int):
            raise unaudited.refused("change an open file's mode or times")
        if _goes_up(path):
            # It may start from an open folder, and none of those is higher than this.
            self._write(os.path.join(self._top, os.fsdecode(path)))
        self._write(path)

    def enter(self, path: Any) -> None:
        if not isinstance(path, int) and not self.is_in_scratch(path):
            raise unaudited.refused("leave its own folder", path)

    def rename(self, source: Any, target: Any, *folders: int) -> None:
        self.change(source)
        self.change(target)

    def copy(self, source: Any, target: Any, flags: int) -> None:
        self.read(source)
        self._write(target)

    def connect(self, database: Any) -> None:
        name = os.fsdecode(database)
        path = unquote(name.removeprefix("file:").partition("?")[0]) if name.startswith("file:") else name
        if path not in ("", ":memory:"):
            # Only the caller knows whether it is a URI.
            self._write(path)
            self._write(name)

    def load(self, path: Any) -> None:
        if not self._is_library(path):
            raise unaudited.refused("load native code from outside the libraries", path)

    def load_by_ctypes(self, name: Any) -> None:
        self.use_ctypes()
        # The system looks for a bare name among its own libraries.
        if name and os.path.dirname(name):
            self.load(name)

    def use_ctypes(self, *details: Any) -> None:
        """NumPy, Numba and our own time limit use ctypes, so it matters who calls it."""
        files = (frame.f_code.co_filename for frame in _callers())
        caller = next((file for file in files if not file.startswith((_CTYPES_FOLDER, __file__))), "")
        if not caller.startswith("<frozen importlib") and not self._is_library_code(caller):
            raise unaudited.refused("use ctypes")


def _use_socket(*details: Any) -> None:
    """asyncio wakes itself through a pair of sockets, which on Windows are joined over the loopback address."""
    # The deepest that it goes: this function, the hook, socket.__init__, socket.accept, socketpair.
    if not any(frame.f_code is _SOCKET_PAIR for frame in islice(_callers(), 5)):
        raise unaudited.refused("use the network")


def _callers() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame
        frame = frame.f_back


def _goes_up(path: Any) -> bool:
    return ".." in os.fsdecode(path).split("/")


def _comparable(path: str) -> str:
    """Most disks on macOS and Windows ignore case."""
    return os.path.join(path, "").casefold()
