"""The grader's side of starting workers."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

import psutil

from blackjack_course import mode
from blackjack_grader.sandbox import wire
from blackjack_grader.sandbox.scratch import remove_tree

# The rest of the environment stays behind: it may hold the instructor's tokens.
_INHERITED = (
    "PATH HOME USERPROFILE SYSTEMROOT LOCALAPPDATA APPDATA TEMP LANG LD_LIBRARY_PATH PYTHONPATH PYTHONUSERBASE "
    "MPLCONFIGDIR XDG_CACHE_HOME OPENBLAS_CORETYPE"
)
_FIXED = {
    mode.VARIABLE: "autograde",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}

# Every Linux has this account, and it owns no files.
UNPRIVILEGED_USER = "nobody"


class GraderFault(Exception):
    """Something of ours went wrong. It must never become a student's zero."""


def describe_gaps(gaps: Sequence[str]) -> str:
    return f"On this machine student code cannot be kept from {'; or from '.join(gaps)}."


@dataclass(frozen=True)
class WorkerProcess:
    """A running worker, and the pipes to it. `child` is what we started: the worker, or a launcher of it."""

    process: psutil.Process
    requests: IO[bytes]
    replies: IO[bytes]
    child: subprocess.Popen[bytes] | None = None

    def kill(self) -> None:
        with suppress(psutil.Error):
            # Only an unconfined worker can have children, and only a fresh one is worth searching for them.
            for process in [*(self.process.children(recursive=True) if self.child else []), self.process]:
                process.kill()
        if self.child:
            self.child.kill()
            self.child.wait()

    def close(self) -> None:
        self.kill()
        for pipe in (self.requests, self.replies):
            with suppress(OSError):
                pipe.close()


class ForkServer:
    """Hands out workers that have `modules` imported and cannot read `secrets`. Safe to share between threads.

    With `unprivileged`, which needs root, they run as another user, whom the files' own permissions keep out.
    """

    def __init__(
        self,
        modules: Sequence[str],
        secrets: Sequence[Path],
        *,
        sources: Sequence[str] = (),
        fork: bool = sys.platform == "linux",
        confine: bool = True,
        unprivileged: bool = False,
    ) -> None:
        self._account = _unprivileged_account() if unprivileged else {}
        self.folder = Path(tempfile.mkdtemp(prefix="blackjack-"))
        self._remove_folder = weakref.finalize(self, remove_tree, self.folder)
        self._environment = {
            name: os.environ[name] for name in _INHERITED.split() if name in os.environ
        } | _FIXED
        if unprivileged:
            # The folder stays ours, or a worker could put a link in the place of a file that we open.
            self.folder.chmod(0o711)
            (home := self.folder / "home").mkdir()
            self._hand_over(home)
            self._environment |= dict.fromkeys(("HOME", "MPLCONFIGDIR", "XDG_CACHE_HOME"), str(home))
        self._settings = {
            "modules": modules,
            "secrets": list(map(str, secrets)),
            "sources": sources,
            "confine": confine,
        }
        self._fork, self._lock, self._closed = fork, threading.Lock(), False
        self._parent: subprocess.Popen[bytes] | None = None
        self._greeted = False
        self.gaps: list[str] = []
        if fork:
            self._start_parent()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._stop_parent()
        self._remove_folder()

    def check_open(self) -> None:
        """Raises if a worker's death may have been our doing, so that it is not held against the student."""
        if self._closed or (self._parent and self._parent.poll() is not None):
            raise GraderFault("The process that starts workers has stopped.")

    def spawn(self, scratch: Path) -> WorkerProcess:
        if self._closed:
            raise GraderFault("Grading was stopped.")
        try:
            self._hand_over(scratch)
            line = self._forked(scratch) if self._fork else self._fresh(scratch)
            try:
                wire.receive(line.replies)
            except BaseException:
                line.close()
                raise
        except (EOFError, OSError, ValueError, psutil.Error) as error:
            said = (self.folder / "log").read_text(errors="replace").strip().splitlines()
            raise GraderFault(
                f"A worker could not be started: {said[-1] if said else repr(error)}"
            ) from error
        return line

    def _hand_over(self, folder: Path) -> None:
        """Only once, before any student code has run there and could have left links."""
        if self._account and folder.stat().st_uid != self._account["user"]:
            for path in (*folder.rglob("*"), folder):
                os.chown(path, self._account["user"], self._account["group"], follow_symlinks=False)

    def _launch(self, settings: dict[str, Any], keep: Sequence[int] = ()) -> subprocess.Popen[bytes]:
        with open(self.folder / "log", "ab") as log:
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", __package__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=self._environment,
                cwd=self.folder,
                pass_fds=keep,
                start_new_session=True,
                **self._account,
            )
        assert child.stdin
        wire.send(child.stdin, self._settings | settings)
        return child

    def _start_parent(self) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._parent = self._launch(
                {"control": theirs.fileno(), "scratch": str(self.folder)}, [theirs.fileno()]
            )
        self._greeted = False

    def _stop_parent(self) -> None:
        if parent := self._parent:
            with parent:
                parent.kill()
            self._control.close()

    def _forked(self, scratch: Path) -> WorkerProcess:
        with self._lock:
            if self._parent and self._parent.poll() is not None:
                self._stop_parent()
                self._start_parent()
            assert self._parent and self._parent.stdout
            if not self._greeted:
                self.gaps, self._greeted = wire.receive(self._parent.stdout)["gaps"], True
            (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
            pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
            try:
                socket.send_fds(self._control, [os.fsencode(scratch)], [their_requests, their_replies])
            finally:
                os.close(their_requests)
                os.close(their_replies)
            return WorkerProcess(psutil.Process(int(self._control.recv(32))), *pipes)

    def _fresh(self, scratch: Path) -> WorkerProcess:
        child = self._launch({"scratch": str(scratch)})
        assert child.stdin and child.stdout
        greeting = wire.receive(child.stdout)
        self.gaps = greeting["gaps"]
        # On Windows a virtual environment's python.exe only launches the real one.
        return WorkerProcess(psutil.Process(greeting["pid"]), child.stdin, child.stdout, child)


def _unprivileged_account() -> dict[str, Any]:
    """As arguments of Popen."""
    import pwd

    if os.geteuid() != 0:
        raise GraderFault(f"Only root can run student code as the user {UNPRIVILEGED_USER}.")
    account = pwd.getpwnam(UNPRIVILEGED_USER)
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
