"""The warm parent. It imports the libraries once, never the reference, and forks a worker for each request.

Where forking is not safe it is started afresh for each submission, and becomes the worker itself.
"""

# ruff: noqa: SIM115 (the pipes stay open for as long as the process lives)

import gc
import importlib
import os
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from typing import IO, NoReturn

from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.sandbox import cells, module_snapshot, seeding, statements, wire, worker
from blackjack_grader.sandbox.confinement import canary
from blackjack_grader.sandbox.confinement.layers import Confinement
from blackjack_grader.sandbox.confinement.policy import policy_for
from blackjack_grader.sandbox.scratch import remove_tree

# Where libraries keep their settings, caches and temporary files.
_OWN_FOLDERS = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP")


def warm_up(modules: list[str]) -> None:
    for module in modules:
        importlib.import_module(module)


def prepare(sources: list[str]) -> None:
    """Does once what each worker would otherwise do for itself."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.bar(["fonts and ticks load on first use"], [1])
        pyplot.tight_layout()
        if pandas := sys.modules.get("pandas"):
            pandas.DataFrame([{"a": 1, "b": 2}]).groupby("a").sum().plot.bar()
        worker.as_png(pyplot.gcf())
        pyplot.close("all")
    for index, source in enumerate(sources):
        with suppress(SyntaxError):
            statements.split(source, cells.filename(index), 0)
    seeding.load()
    worker.rehearse()
    module_snapshot.remember()


def become_worker(confinement: Confinement, requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    """The first request names the scratch folder and the layers, and for a canary its targets."""
    orders = wire.receive(requests)
    scratch = orders["scratch"]
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(_OWN_FOLDERS, scratch))
    tempfile.tempdir = scratch
    nowhere = os.open(os.devnull, os.O_RDWR)
    confinement.apply_layers(orders["layers"], scratch)
    if "targets" in orders:
        wire.send(replies, canary.report(orders["targets"], lambda: confinement.apply_audit_hook(scratch)))
        os._exit(0)
    confinement.apply_audit_hook(scratch)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    worker.serve(requests, replies)


def fork_workers(confinement: Confinement, control: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    # The collector would write to every shared page, and each worker would have to copy it.
    gc.freeze()
    while True:
        _, pipes, _, _ = socket.recv_fds(control, 16, 2)
        if not pipes:
            return
        if os.fork() == 0:
            try:
                control.close()
                requests, replies = open(pipes[0], "rb"), open(pipes[1], "wb")
                wire.send(replies, {"pid": os.getpid()})
                become_worker(confinement, requests, replies)
            except BaseException as error:
                print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
            finally:
                os._exit(1)
        for pipe in pipes:
            os.close(pipe)


def main() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    os.dup2(2, 1)
    settings = wire.receive(requests)
    try:
        # The first message may come before the grader knows the lesson.
        warm_up(settings["modules"])
        settings |= wire.receive(requests)
        warm_up(settings["modules"])
        prepare(settings["sources"])
        confinement = Confinement(policy_for(settings["secrets"], settings["memory"]))
        sys.modules[SECRET_PACKAGE] = None  # type: ignore[assignment]
        worker.cell_watch.start()
        wire.send(replies, {"pid": os.getpid()})
        if "control" not in settings:
            become_worker(confinement, requests, replies)
        requests.close()
        replies.close()
        fork_workers(confinement, socket.socket(fileno=settings["control"]))
    except (ConnectionError, EOFError):
        pass
    if "control" in settings:
        # The grader may have been killed, and then nobody else would tidy up.
        remove_tree(settings["folder"])
    os._exit(0)


if __name__ == "__main__":
    main()
