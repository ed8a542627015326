"""The grader's side of starting workers."""

import itertools
import os
import socket
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

import psutil

from blackjack_course import mode
from blackjack_course.errors import InputError
from blackjack_grader.sandbox import wire
from blackjack_grader.sandbox.confinement import canary
from blackjack_grader.sandbox.confinement.layers import SYSTEM_LAYERS
from blackjack_grader.sandbox.confinement.memory import memory_limit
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

# What nearly any notebook may need.
ALWAYS_WARM = ("numpy.random", "IPython.core.inputtransformer2", "blackjack_course.widgets")
# Every Linux has this account, and it owns no files.
UNPRIVILEGED_USER = "nobody"
# A canary needs far less than a second, unless a layer makes it hang.
CANARY_SECONDS = 60


class GraderFault(Exception):
    """Something of ours went wrong. It must never become a student's zero."""


class NotConfined(GraderFault, InputError):
    """The canary got through. No student's code may run, so this stops the whole run."""


def describe_gaps(gaps: Sequence[str]) -> str:
    return (
        f"On this machine only Python's audit hook keeps student code from {' and '.join(gaps)}. "
        "An expert could get past it: see Confinement in the manual."
    )


@dataclass(frozen=True)
class WorkerProcess:
    """A running worker, and the pipes to it. `child` is what we started: the worker, or a launcher of it."""

    process: psutil.Process
    requests: IO[bytes]
    replies: IO[bytes]
    child: subprocess.Popen[bytes] | None = None

    def kill(self) -> None:
        with suppress(psutil.Error):
            self.process.kill()
        if self.child:
            self.child.kill()
            self.child.wait()

    def close(self) -> None:
        self.kill()
        for pipe in (self.requests, self.replies):
            with suppress(OSError):
                pipe.close()


class ForkServer:
    """Hands out workers that have `modules` imported and cannot read `secrets`. Threads and forks may share it.

    Before the first one, a canary finds which of the system's `layers` work here, and `gaps` says what they leave
    to the audit hook.

    With `unprivileged`, which needs root, they run as another user, whom the files' own permissions keep out.
    """

    def __init__(
        self,
        modules: Sequence[str],
        secrets: Sequence[Path],
        *,
        fork: bool = sys.platform == "linux",
        system_layers: bool = True,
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
        self._settings: dict[str, Any] = {
            "modules": list(modules),
            "secrets": list(map(str, secrets)),
            "sources": [],
            "memory": memory_limit(),
        }
        self._fork, self._lock, self._closed = fork, threading.Lock(), False
        self._parent: subprocess.Popen[bytes] | None = None
        self._greeted = False
        self._canary_lock = threading.Lock()
        self._escapes: list[str] | None = None
        self.layers = tuple(SYSTEM_LAYERS) if system_layers else ()
        self.gaps: list[str] = []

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
        if self._closed or (self._parent and self._has_parent_ended()):
            raise GraderFault("The process that starts workers has stopped.")

    def add(self, modules: Sequence[str], secrets: Sequence[Path], sources: Sequence[str]) -> None:
        """What was not yet known when it began to warm up. Only before the first worker."""
        self._settings["modules"] += modules
        self._settings["secrets"] += map(str, secrets)
        self._settings["sources"] += sources

    def warm_up(self) -> None:
        """Starts the warm parent now, without waiting for it. Otherwise the first worker starts it."""
        with self._lock:
            if self._fork and not self._parent:
                self._start_parent()

    def share(self) -> None:
        """Before the grader forks: does what must happen only once. If that fails, each `spawn` will say why."""
        with suppress(GraderFault):
            self._run_canary_once()

    def _run_canary_once(self) -> None:
        if self._closed:
            raise GraderFault("Grading was stopped.")
        with self._canary_lock, self._explaining_failure():
            if self._escapes is None:
                self._try_layers()
        if self._escapes:
            raise NotConfined(
                "Grading stopped, since nothing on this machine kept a trial worker from "
                f"{' and '.join(self._escapes)}. No student's code was run: see Confinement in the manual."
            )

    def spawn(self, scratch: Path) -> WorkerProcess:
        self._run_canary_once()
        with self._explaining_failure():
            return self._confined(scratch)

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError, ValueError, psutil.Error) as error:
            said = (self.folder / "log").read_text(errors="replace").strip().splitlines()
            raise GraderFault(
                f"A worker could not be started: {said[-1] if said else repr(error)}"
            ) from error

    def _confined(self, scratch: Path) -> WorkerProcess:
        line = self._start(scratch)
        try:
            wire.send(line.requests, {"scratch": str(scratch), "layers": self.layers})
            wire.receive(line.replies)
        except BaseException:
            line.close()
            raise
        return line

    def _try_layers(self) -> None:
        """Keeps as many layers as a canary survives. One may fail to load, or kill the process that asks."""
        with canary.targets(self.folder, self._settings["secrets"]) as targets:
            for count in range(len(self.layers), -1, -1):
                for layers in itertools.combinations(self.layers, count):
                    if report := self._run_canary(layers, targets):
                        self.layers, self.gaps, self._escapes = layers, report["gaps"], report["escapes"]
                        return
        raise EOFError

    def _run_canary(self, layers: Sequence[str], targets: dict[str, Any]) -> dict[str, Any] | None:
        scratch = Path(tempfile.mkdtemp(dir=self.folder))
        (scratch / canary.GIVEN_FILE).touch()
        line = self._start(scratch, modules=canary.MODULES, sources=())
        timer = threading.Timer(CANARY_SECONDS, line.kill)
        timer.start()
        try:
            wire.send(line.requests, {"scratch": str(scratch), "layers": layers, "targets": targets})
            return wire.receive(line.replies)
        except EOFError:
            return None
        finally:
            timer.cancel()
            line.close()
            remove_tree(scratch)

    def _start(self, scratch: Path, **fresh_settings: Any) -> WorkerProcess:
        """A process that waits to be told how to confine itself."""
        self._hand_over(scratch)
        return self._forked() if self._fork else self._fresh(fresh_settings)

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
                {"control": theirs.fileno(), "folder": str(self.folder)}, [theirs.fileno()]
            )
        self._greeted = False

    def _stop_parent(self) -> None:
        if parent := self._parent:
            with suppress(BrokenPipeError), parent:
                parent.kill()
            self._control.close()

    def _forked(self) -> WorkerProcess:
        self.warm_up()
        with self._lock:
            if self._has_parent_ended():
                self._stop_parent()
                self._start_parent()
            assert self._parent and self._parent.stdin and self._parent.stdout
            if not self._greeted:
                wire.send(self._parent.stdin, self._settings)
                wire.receive(self._parent.stdout)
                self._greeted = True
            (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
            pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
            try:
                socket.send_fds(self._control, [b"fork"], [their_requests, their_replies])
            finally:
                os.close(their_requests)
                os.close(their_replies)
        return WorkerProcess(psutil.Process(wire.receive(pipes[1])["pid"]), *pipes)

    def _has_parent_ended(self) -> bool:
        """It never writes to the socket. Unlike `poll`, this also works in a fork of the grader."""
        try:
            return not self._control.recv(1, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return False
        except OSError:
            return True

    def _fresh(self, settings: dict[str, Any]) -> WorkerProcess:
        child = self._launch(settings)
        assert child.stdin and child.stdout
        wire.send(child.stdin, {})
        greeting = wire.receive(child.stdout)
        # On Windows a virtual environment's python.exe only launches the real one.
        return WorkerProcess(psutil.Process(greeting["pid"]), child.stdin, child.stdout, child)


def _unprivileged_account() -> dict[str, Any]:
    """As arguments of Popen."""
    import pwd

    if os.geteuid() != 0:
        raise GraderFault(f"Only root can run student code as the user {UNPRIVILEGED_USER}.")
    account = pwd.getpwnam(UNPRIVILEGED_USER)
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
