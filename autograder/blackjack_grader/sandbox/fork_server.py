"""The grader's side of starting workers."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

import psutil

from blackjack_course import mode
from blackjack_grader.sandbox import wire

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


class GraderFault(Exception):
    """Something of ours went wrong. It must never become a student's zero."""


def describe_gaps(gaps: Sequence[str]) -> str:
    return f"On this machine student code cannot be kept from {'; or from '.join(gaps)}."


@dataclass(frozen=True)
class WorkerProcess:
    """A running worker, and the pipes to it."""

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
            self.child.wait()

    def close(self) -> None:
        self.kill()
        for pipe in (self.requests, self.replies):
            with suppress(OSError):
                pipe.close()


class ForkServer:
    """Hands out workers that have `modules` imported and cannot read `secrets`. Safe to share between threads."""

    def __init__(
        self,
        modules: Sequence[str],
        secrets: Sequence[Path],
        *,
        sources: Sequence[str] = (),
        fork: bool = sys.platform == "linux",
        confine: bool = True,
    ) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="blackjack-", ignore_cleanup_errors=True)
        self.folder = Path(self._folder.name)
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
        with suppress(RecursionError):
            self._folder.cleanup()

    def check_open(self) -> None:
        """Raises if a worker's death may have been our doing, so that it is not held against the student."""
        if self._closed or (self._parent and self._parent.poll() is not None):
            raise GraderFault("The process that starts workers has stopped.")

    def spawn(self, scratch: Path) -> WorkerProcess:
        if self._closed:
            raise GraderFault("Grading was stopped.")
        try:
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

    def _launch(self, settings: dict[str, Any], keep: Sequence[int] = ()) -> subprocess.Popen[bytes]:
        inherited = {name: os.environ[name] for name in _INHERITED.split() if name in os.environ}
        with open(self.folder / "log", "ab") as log:
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", __package__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=inherited | _FIXED,
                cwd=self.folder,
                pass_fds=keep,
                start_new_session=True,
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
        self.gaps = wire.receive(child.stdout)["gaps"]
        return WorkerProcess(psutil.Process(child.pid), child.stdin, child.stdout, child)
